import { hasUnknown, sameValue, scalarText, valueAt } from "../../model/value.ts";
import { isArriving, isPending, lastApplied, type Subject } from "../estate.ts";
import { hasMark, Mark, type Term } from "../evaluate/term.ts";
import { contains, textOf } from "../guess/matching.ts";
import { agrees, isDigestOf } from "./agreement.ts";
import { blame } from "./blame.ts";
import type { Spot } from "./differences.ts";
import { mayBeStoredAs } from "./filled-in.ts";
import { changeKind, named, type Reason, reasonFrom, rootReason } from "./reason.ts";
import { valueStart } from "./starts.ts";
import type { Tracing } from "./tracing.ts";
import type { FoundOrigin, Reach } from "./walk.ts";

/** The reasons that a reader of a data source's result inherits from it. */
export type LookBehind = (reach: Reach, to: Subject, spot: Spot) => Reason[];

export function driftReasons(reach: Reach, to: Subject, spot: Spot): Reason[] {
  return reach.subjects.map((drifted) => {
    const [before, after] = [lastApplied(drifted), drifted.instance.before].map((value) => valueAt(value, reach.path));
    const start = {
      ...valueStart(to, spot, []),
      fallback: named("drift", drifted.instance.address),
      before,
      after,
      heldBy: { subject: drifted, path: reach.path },
    };
    return { ...rootReason(to, spot.path, start, "traced"), route: reach.route };
  });
}

function roots(
  tracing: Tracing,
  subject: Subject,
  spot: Spot,
  term: Term,
  keep: (found: FoundOrigin) => boolean,
): Reason[] {
  return blame(term, spot.old).flatMap(({ term: part, isNew, old }) => {
    const origins = tracing.everything.walk(part).origins.filter(keep);
    const start = {
      ...valueStart(subject, spot, origins, isNew),
      part: { before: isNew ? null : old, after: part.value },
    };
    return origins.length > 0 ? [rootReason(subject, spot.path, start, "traced")] : [];
  });
}

/**
 * An edit beside an upstream change: with the upstream resources as they were, the expression still does not give
 * the old value. That proves nothing if the provider stores the value in another form.
 */
function editsBeside(tracing: Tracing, subject: Subject, spot: Spot, term: Term): Reason[] {
  const earlier = spot.termIn(tracing.before);
  const isNormalised = !spot.workedOut && agrees(term.value, spot.now) === "no";
  if (!earlier || isDigestOf(spot.old, earlier.value) || isNormalised || mayBeStoredAs(earlier.value, spot.old))
    return [];
  return roots(tracing, subject, spot, earlier, ({ origin, role }) => origin.kind === "written" && role !== "position");
}

/** A new resource has no old value to compare with, but the reader's old value may hold this very text. */
function bringsNothingNew({ effect, subjects, path }: Reach, { old }: Spot): boolean {
  const isInOld = (source: Subject): boolean => {
    const text = isArriving(source) && scalarText(valueAt(source.instance.after, path));
    return !!text && contains(textOf(old), text);
  };
  return effect === "value" && subjects.every(isInOld);
}

function upstreamReasons(tracing: Tracing, reaches: Reach[], subject: Subject, spot: Spot, term: Term): Reason[] {
  const earlier = (): Term | undefined => spot.termIn(tracing.before);
  const madeNoDifference = (): boolean => term.known && !!earlier()?.known && sameValue(earlier()?.value, term.value);
  const all = reaches.filter((reach) => changeKind(reach));
  const real = all.filter((reach) => !bringsNothingNew(reach, spot));
  const changing = real.length > 0 ? real : all;
  if (changing.length === 0 || madeNoDifference()) return [];
  const direct = changing.filter((reach) => reach.role !== "position");
  const shifted = (): boolean => agrees(earlier()?.value, spot.old) === "yes";
  return (direct.length > 0 || !shifted() ? direct : changing).map((reach) => {
    const kind = reach.effect === "unknown" && !spot.workedOut && !hasUnknown(spot.now) ? "value" : changeKind(reach);
    return reasonFrom(reach, kind ?? "value", subject, spot.path);
  });
}

/** Why one value differs, where the source says how it is made. */
export function traceValue(
  tracing: Tracing,
  subject: Subject,
  spot: Spot,
  term: Term,
  lookBehind: LookBehind,
): Reason[] {
  const { reaches, origins } = tracing.everything.walk(term);
  const everChanging = origins.filter(({ origin }) => origin.kind === "function");
  const reasons = [
    ...upstreamReasons(tracing, reaches, subject, spot, term),
    ...reaches.flatMap((reach) => (reach.effect === "drift" ? driftReasons(reach, subject, spot) : [])),
    ...reaches.flatMap((reach) =>
      reach.effect === "data" && reach.role !== "position" ? lookBehind(reach, subject, spot) : [],
    ),
    ...everChanging.map((found) => rootReason(subject, spot.path, valueStart(subject, spot, [found]), "traced")),
  ];
  if (reasons.length > 0) return [...reasons, ...editsBeside(tracing, subject, spot, term)];
  const own = roots(tracing, subject, spot, term, () => true);
  const undecided = spot.workedOut || hasUnknown(spot.now);
  if (own.length > 0 || undecided) return own;
  const unverified = reaches.filter(({ effect, subjects }) => effect === "data" && !subjects.some(isPending));
  const start = valueStart(subject, spot, origins);
  const evidence = hasMark(term, Mark.gaveUp) && unverified.length > 0 ? "inferred" : "traced";
  return [rootReason(subject, spot.path, start, evidence)];
}
