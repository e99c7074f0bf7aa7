import { hasMark, Mark } from "../../language/evaluate/term.ts";
import { isArriving, isLeaving, type ModuleTree, type ResourceInstance } from "../../language/module-tree.ts";
import { remember } from "../../model/collections.ts";
import { isEmpty } from "../../model/value.ts";
import { forcesReplacement } from "../causes/spread.ts";
import { type Naming, named, type Reason } from "../reasons/reason.ts";
import { fitsShown } from "./hidden-parts.ts";

const REPETITIONS = new Map([
  ["delete_because_count_index", "count"],
  ["delete_because_each_key", "for_each"],
]);

/** Why an instance comes or goes, as far as the text alone tells. It states why it destroys, but not why it creates. */
function existence(
  { instance, block }: ResourceInstance,
  hasOlderSiblings: boolean,
): Pick<Reason, "evidence"> & { naming: Naming } {
  const stated = REPETITIONS.get(instance.reason ?? "");
  const isRekeyed = instance.reason === "delete_because_wrong_repetition";
  const repetition = stated ?? (typeof instance.key === "number" ? "count" : "for_each");
  if (stated || isRekeyed || (instance.key !== undefined && hasOlderSiblings && !instance.reason)) {
    const naming = { ...named("keys", repetition), identity: `keys ${block}`, owner: block };
    return { naming, evidence: stated ? "stated" : "inferred" };
  }
  const isStated = instance.reason === "delete_because_no_resource_config";
  return {
    naming: named(instance.action === "create" ? "added" : "removed", block),
    evidence: isStated ? "stated" : "inferred",
  };
}

/** A new object starts without the values that the provider had filled in, which looks like a change of each. */
function isResetByReplacement(reason: Reason, forced: Set<ResourceInstance>): boolean {
  const { to, start } = reason;
  return (
    forced.has(to) &&
    !to.declaration &&
    !!start &&
    reason.into.length > 0 &&
    isEmpty(start.after) &&
    !forcesReplacement(reason)
  );
}

/** The source does not give the value that the text shows, so a variable may have been set in another way. */
function isUnconfirmed({ start }: Reason): boolean {
  const { term, now } = start?.diff ?? {};
  return !!term && (hasMark(term, Mark.gaveUp) || !fitsShown(term.value, now));
}

/** Takes back what tracing concluded from the absence of something, since a printed plan leaves so much out. */
export function withPrintedDoubts(tree: ModuleTree, reasons: Reason[]): Reason[] {
  if (tree.plan.input !== "printed-plan") return reasons;
  const forced = new Set(reasons.filter(forcesReplacement).map(({ to }) => to));
  const older = new Map<string, boolean>();
  const hasOlder = (block: string): boolean =>
    remember(older, block, () => {
      const siblings = tree.byBlock.get(block) ?? [];
      return siblings.some((other) => !isArriving(other)) && siblings.some((other) => !isLeaving(other));
    });
  return reasons.flatMap((reason): Reason | [] => {
    const { to, start } = reason;
    if (isResetByReplacement(reason, forced)) return [];
    const hasSource = to.module.node.configuration.fromSource;
    if (hasSource) return isUnconfirmed(reason) ? { ...reason, evidence: "inferred" } : reason;
    if (!start || !/^(added|removed|first-apply)$/.test(start.fallback.kind)) return reason;
    if (tree.plan.configuration.fromSource && to.instance.reason === "delete_because_no_module") return reason;
    const { naming, evidence } = existence(to, hasOlder(to.block));
    const isWholeModule = start.fallback.name !== to.block && start.fallback.kind !== "first-apply";
    if (isWholeModule)
      return { ...reason, evidence: to.instance.reason === "delete_because_no_module" ? "stated" : "inferred" };
    return { ...reason, evidence, start: { ...start, fallback: naming } };
  });
}
