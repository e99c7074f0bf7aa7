// Checks by prediction the edits that seem to change nothing.

import type { Edit } from "../../language/edits/edit.ts";
import { groupBy } from "../../model/collections.ts";
import type { Comparison } from "../../predict/compare.ts";
import { isAllClear } from "./claims.ts";
import type { IdleEdit } from "./idle.ts";
import type { Proof } from "./proof.ts";

function refuted({ edit, address }: IdleEdit, found: Comparison): IdleEdit {
  if (found.kind !== "differs") return { edit, reason: found.kind === "fails" ? "needed" : "unsettled" };
  if (found.output !== undefined) return { edit, reason: "output", argument: found.output };
  return {
    edit,
    reason: found.argument ? "together" : "needed",
    address: found.address ?? address,
    argument: found.argument,
  };
}

/**
 * Undoes them all together, and then each alone, since two can cancel. One that cannot be undone alone, as when another
 * refers to it, goes by what they do together.
 */
export function checkedIdle({ claims, trials, edits }: Proof, candidates: IdleEdit[]): IdleEdit[] {
  if (candidates.length === 0) return [];
  const bySteps = groupBy(edits.all(), (edit) => trials.stepOf(edit));
  const undo = (some: IdleEdit[]): Set<Edit> =>
    new Set(some.flatMap(({ edit }) => bySteps.get(trials.stepOf(edit)) ?? edit));
  const together = claims.samePlanWithout(undo(candidates), true);
  const alone = candidates.map((one) => (candidates.length === 1 ? together : claims.samePlanWithout(undo([one]))));
  const isOpen = (at: number): boolean => {
    const found = alone[at];
    return !!found && !isAllClear(found) && found.kind !== "differs";
  };
  const innocent = candidates.filter((_, at) => alone[at] && (isAllClear(alone[at]) || alone[at].kind === "fails"));
  const needsAnotherTry =
    !isAllClear(together) &&
    innocent.length < candidates.length &&
    innocent.some((one) => isOpen(candidates.indexOf(one)));
  const rest = needsAnotherTry ? claims.samePlanWithout(undo(innocent), true) : together;
  return candidates.map((one, at) => {
    const found = (isOpen(at) && (isAllClear(together) || innocent.includes(one)) ? rest : alone[at]) ?? rest;
    const isOwn = found === alone[at] || (!isAllClear(found) && found.kind === "differs" && found.output !== undefined);
    return isAllClear(found)
      ? { ...one, clear: found }
      : refuted(one, isOwn ? found : { kind: innocent.includes(one) ? "fails" : "unsure" });
  });
}
