import { agrees, isDigestOf } from "../../language/agreement.ts";
import { hasMark, Mark, type Term } from "../../language/evaluate/term.ts";
import { isArriving, isPending, lastApplied, type ResourceInstance } from "../../language/module-tree.ts";
import type { FoundOrigin, Reach } from "../../language/walk.ts";
import { hasUnknown, sameValue, scalarText, valueAt } from "../../model/value.ts";
import type { AttributeDiff } from "../reasons/differences.ts";
import { mayBeStoredAs } from "../reasons/filled-in.ts";
import { changeKind, named, type Reason, reasonFrom, rootReason } from "../reasons/reason.ts";
import { valueStart } from "../reasons/starts.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { blame } from "./blame.ts";
import { contains, textOf } from "./matching.ts";

/** The reasons that a reader of a data source's result inherits from it. */
export type LookBehind = (reach: Reach, to: ResourceInstance, diff: AttributeDiff) => Reason[];

export function driftReasons(reach: Reach, to: ResourceInstance, diff: AttributeDiff): Reason[] {
  return reach.resources.map((drifted) => {
    const [before, after] = [lastApplied(drifted), drifted.instance.before].map((value) => valueAt(value, reach.path));
    const start = {
      ...valueStart(to, diff, []),
      fallback: named("drift", drifted.instance.address),
      before,
      after,
      heldBy: { resource: drifted, path: reach.path },
    };
    return { ...rootReason(to, diff.path, start, "traced"), route: reach.route };
  });
}

function roots(
  tracing: Tracing,
  resource: ResourceInstance,
  diff: AttributeDiff,
  term: Term,
  keep: (found: FoundOrigin) => boolean,
): Reason[] {
  return blame(term, diff.old).flatMap(({ term: part, isNew, old }) => {
    const origins = tracing.everything.walk(part).origins.filter(keep);
    const start = {
      ...valueStart(resource, diff, origins, isNew),
      part: { before: isNew ? null : old, after: part.value },
    };
    return origins.length > 0 ? [rootReason(resource, diff.path, start, "traced")] : [];
  });
}

/**
 * An edit beside an upstream change: with the upstream resources as they were, the expression still does not give
 * the old value. That proves nothing if the provider stores the value in another form.
 */
function editsBeside(tracing: Tracing, resource: ResourceInstance, diff: AttributeDiff, term: Term): Reason[] {
  const earlier = diff.termIn(tracing.before);
  const isNormalised = !diff.workedOut && agrees(term.value, diff.now) === "no";
  if (
    !earlier ||
    isDigestOf(diff.old, earlier.value) ||
    isNormalised ||
    mayBeStoredAs(resource, diff.path, earlier.value, diff.old)
  )
    return [];
  return roots(
    tracing,
    resource,
    diff,
    earlier,
    ({ origin, role }) => origin.kind === "written" && role !== "position",
  );
}

/** A new resource has no old value to compare with, but the reader's old value may hold this very text. */
function bringsNothingNew({ effect, resources, path }: Reach, { old }: AttributeDiff): boolean {
  const isInOld = (source: ResourceInstance): boolean => {
    const text = isArriving(source) && scalarText(valueAt(source.instance.after, path));
    return !!text && contains(textOf(old), text);
  };
  return effect === "value" && resources.every(isInOld);
}

function upstreamReasons(
  tracing: Tracing,
  reaches: Reach[],
  resource: ResourceInstance,
  diff: AttributeDiff,
  term: Term,
): Reason[] {
  const earlier = (): Term | undefined => diff.termIn(tracing.before);
  const madeNoDifference = (): boolean => term.known && !!earlier()?.known && sameValue(earlier()?.value, term.value);
  const all = reaches.filter((reach) => changeKind(reach));
  const real = all.filter((reach) => !bringsNothingNew(reach, diff));
  const changing = real.length > 0 ? real : all;
  if (changing.length === 0 || madeNoDifference()) return [];
  const direct = changing.filter((reach) => reach.role !== "position");
  const shifted = (): boolean => agrees(earlier()?.value, diff.old) === "yes";
  return (direct.length > 0 || !shifted() ? direct : changing).map((reach) => {
    const kind = reach.effect === "unknown" && !diff.workedOut && !hasUnknown(diff.now) ? "value" : changeKind(reach);
    return reasonFrom(reach, kind ?? "value", resource, diff.path);
  });
}

/** Why one value differs, where the source says how it is made. */
export function traceValue(
  tracing: Tracing,
  resource: ResourceInstance,
  diff: AttributeDiff,
  term: Term,
  lookBehind: LookBehind,
): Reason[] {
  const { reaches, origins } = tracing.everything.walk(term);
  const everChanging = origins.filter(({ origin }) => origin.kind === "function");
  const reasons = [
    ...upstreamReasons(tracing, reaches, resource, diff, term),
    ...reaches.flatMap((reach) => (reach.effect === "drift" ? driftReasons(reach, resource, diff) : [])),
    ...reaches.flatMap((reach) =>
      reach.effect === "data" && reach.role !== "position" ? lookBehind(reach, resource, diff) : [],
    ),
    ...everChanging.map((found) => rootReason(resource, diff.path, valueStart(resource, diff, [found]), "traced")),
  ];
  if (reasons.length > 0) return [...reasons, ...editsBeside(tracing, resource, diff, term)];
  const own = roots(tracing, resource, diff, term, () => true);
  const undecided = diff.workedOut || hasUnknown(diff.now);
  if (own.length > 0 || undecided) return own;
  const unverified = reaches.filter(({ effect, resources }) => effect === "data" && !resources.some(isPending));
  const start = valueStart(resource, diff, origins);
  const evidence = hasMark(term, Mark.gaveUp) && unverified.length > 0 ? "inferred" : "traced";
  return [rootReason(resource, diff.path, start, evidence)];
}
