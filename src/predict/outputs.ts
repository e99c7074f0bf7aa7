import { asPlanned } from "../language/evaluate/holes.ts";
import { output } from "../language/evaluate/resolve.ts";
import type { PlannedOutput } from "../model/plan.ts";
import { sameValue, type Value } from "../model/value.ts";
import { failureAt } from "./failures.ts";
import { doubtOf, isFailing } from "./given.ts";
import type { Prediction } from "./prediction.ts";

function changeOf(name: string, stored: PlannedOutput | undefined, after: Value, isSensitive: boolean): PlannedOutput {
  const { before = null, sensitiveBefore = [] } = stored ?? {};
  const isSame = sameValue(before, after) && (after === null || sensitiveBefore.length > 0 === isSensitive);
  const action = isSame ? "no-op" : before === null ? "create" : after === null ? "delete" : "update";
  return { name, action, before, after, sensitiveBefore, sensitiveAfter: isSensitive ? [[]] : [] };
}

/** The root module's outputs. One that cannot be worked out is taken to stay as it was planned. */
export function predictOutputs(prediction: Prediction): Map<string, PlannedOutput> {
  const { evaluator, tree, baseline, keptFrom, failures } = prediction;
  const declared = tree.plan.configuration.outputs;
  const current = Array.from(declared, ([name, { sensitive, place }]): PlannedOutput => {
    const kept = keptFrom.find((since) => !since.output(tree.root, name))?.earlier.outputs.get(name);
    if (kept && !kept.doubt) return kept;
    const [term, stored] = [output(evaluator, tree.root, name), baseline.outputs.get(name)];
    if (isFailing(term)) failures.push(failureAt("expression", `output.${name}`, place));
    const doubt = doubtOf(term);
    const after = doubt?.kind === "value" && stored ? stored.after : asPlanned(term.value);
    return { ...changeOf(name, stored, after, sensitive), doubt };
  });
  const gone = [...baseline.outputs.values()].filter(({ name, before }) => !declared.has(name) && before !== null);
  const all = [...current, ...gone.map((one) => changeOf(one.name, one, null, one.sensitiveBefore.length > 0))];
  return new Map(all.map((one) => [one.name, one]));
}
