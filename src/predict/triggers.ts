import { declaredBlockOf } from "../language/evaluate/declared-block.ts";
import type { Evaluator } from "../language/evaluate/evaluator.ts";
import { coreOf, partsOf, type Reading, type Term } from "../language/evaluate/term.ts";
import { isUnsureAt, type ResourceInstance } from "../language/module-tree.ts";
import type { Doubt } from "../model/prediction.ts";
import { sameValue, valueAt } from "../model/value.ts";
import { doubtOf } from "./given.ts";

function readings(term: Term): Reading[] {
  const core = coreOf(term);
  return core.kind === "read" ? [core] : partsOf(core).flatMap(readings);
}

function fires({ resource: { instance }, path }: Reading): boolean {
  if (instance.action !== "update" && instance.action !== "replace") return false;
  return path.length === 0 || !sameValue(valueAt(instance.before, path), valueAt(instance.after, path));
}

const isGuess = ({ resource, path }: Reading): boolean =>
  path.length === 0 ? !!resource.instance.doubt : isUnsureAt(resource, path);

/** Whether `replace_triggered_by` fires. A create or a delete of what it names does not set it off. */
export function triggerOf(evaluator: Evaluator, resource: ResourceInstance): { fires: boolean; doubt?: Doubt } {
  const [block, entries] = [declaredBlockOf(resource), resource.declaration?.replaceTriggeredBy ?? []];
  if (!block || entries.length === 0) return { fires: false };
  const terms = entries.map((entry) =>
    evaluator.evaluateIn(block, resource.instance.key, "replace_triggered_by", entry),
  );
  const all = terms.flatMap(readings);
  if (all.some((reading) => fires(reading) && !isGuess(reading))) return { fires: true };
  const guess = all.find(isGuess);
  const unread = terms.find((term) => coreOf(term).kind === "gap");
  return { fires: all.some(fires), doubt: guess ? { kind: "upstream", from: guess.resource.block } : doubtOf(unread) };
}
