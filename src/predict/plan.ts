// Writes a prediction down as an ordinary plan.
import { compareText } from "../model/collections.ts";
import type { Plan, PlannedInstance } from "../model/plan.ts";
import { objectKey } from "../read/identity.ts";
import { sortByAddress } from "../read/order.ts";
import type { Prediction } from "./prediction.ts";
import { type Scenario, totalOf } from "./run.ts";

/** A plan of the scenario's configuration that has no instances yet. */
export function emptyPlan(base: Plan, { configuration, folder, variables, lockFile, targets }: Scenario): Plan {
  const { name, tool, version, workspace, backend, sensitiveResults } = base;
  return {
    ...{ name, tool, version, workspace, backend, sensitiveResults, configuration, folder, lockFile },
    input: "saved-plan",
    mode: "normal",
    errored: false,
    targets: targets ?? [],
    excludes: [],
    variables: variables ?? new Map(),
    ...{ instances: [], outputs: [], checks: [], postponed: [], invocations: [], problems: [] },
    stored: () => undefined,
    previousResult: () => undefined,
  };
}

/** A plan records the values that root variables are given, before they are converted. */
function variablesOf({ evaluator, tree }: Prediction): Plan["variables"] {
  const entries = [...tree.plan.configuration.variables.keys()].flatMap((name) => {
    const expression = evaluator.revision.assignmentOf(name);
    const site = expression && ({ role: "variable", name: ["var", name], module: tree.root.node, expression } as const);
    const term = site && evaluator.evaluateSite(site, tree.root);
    return term ? [[name, term.value] as const] : [];
  });
  return new Map(entries);
}

/** Most instances are in the real plan too, which has them in order already. */
function instancesOf({ baseline, outcomes }: Prediction): PlannedInstance[] {
  const positions = baseline.positions();
  const slots = new Array<PlannedInstance | undefined>(baseline.plan.instances.length);
  const others: PlannedInstance[] = [];
  for (const modules of outcomes.values())
    for (const instance of totalOf(modules).instances) {
      const position = positions.get(objectKey(instance));
      if (position === undefined || slots[position]) others.push(instance);
      else slots[position] = instance;
    }
  const known = slots.filter((instance) => !!instance);
  return others.length > 0 ? sortByAddress([...known, ...others], ({ deposed }) => deposed ?? "") : known;
}

export function planOf(prediction: Prediction): Plan {
  const { baseline, tree, outputs } = prediction;
  const { plan: base } = baseline;
  const isTargeted = !!prediction.scope;
  const failures = prediction.allFailures();
  const sourceOf = ({ movedFrom, address, deposed, action }: PlannedInstance): PlannedInstance | undefined =>
    action === "create" ? undefined : baseline.byStoredKey().get(objectKey({ address: movedFrom ?? address, deposed }));
  const lookUp =
    (find: Plan["stored"]): Plan["stored"] =>
    (instance) => {
      const source = sourceOf(instance);
      return source && find(source);
    };
  return {
    ...tree.plan,
    errored: failures.length > 0,
    complete: !isTargeted && failures.length === 0,
    instances: instancesOf(prediction),
    outputs: [...outputs.values()].sort((a, b) => compareText(a.name, b.name)),
    variables: variablesOf(prediction),
    problems: [],
    stored: lookUp(base.stored),
    previouslyStored:
      base.input === "state" ? lookUp(base.stored) : base.previouslyStored && lookUp(base.previouslyStored),
    previousResult: (address) => (base.input === "state" ? baseline.lastResult(address) : base.previousResult(address)),
    prediction: { from: base.prediction?.from ?? base.input, undecided: prediction.undecided(), failures },
  };
}
