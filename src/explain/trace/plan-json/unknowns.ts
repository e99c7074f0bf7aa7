import { coreOf, hasMark, Mark, type Term } from "../../../language/evaluate/term.ts";
import type { ResourceInstance } from "../../../language/module-tree.ts";
import type { Reach } from "../../../language/walk.ts";
import type { Link } from "../../../model/link.ts";
import type { Path } from "../../../model/path.ts";
import { type Reason, reasonFrom } from "../../reasons/reason.ts";
import type { Tracing } from "../../reasons/tracing.ts";
import { hasNoOldValue } from "../matching.ts";
import { HiddenLocals } from "./hidden-locals.ts";

// Where an unknown in plan JSON comes from, when no old value ties it to anything.

/** An unknown part of an instance's values, with the bag of references that sets it. */
export interface UnknownPart {
  resource: ResourceInstance;
  path: Path;
  term: Term;
  /** It has an old value, so sources that have one too were found by matching, or are not sources. */
  wasMatched: boolean;
}

export function hiddenBy(tracing: Tracing, resource: ResourceInstance, term: Term): Link["hiddenBy"] {
  if (!resource.declaration) return "no-configuration";
  if (!hasMark(term, Mark.hidden)) return "expression";
  return tracing.everything.walk(term).origins.some(({ origin }) => origin.kind === "hidden")
    ? "local"
    : "dynamic-block";
}

const blockOf = (resources: ResourceInstance[] | undefined): string | undefined => resources?.[0]?.block;

function guessed(tracing: Tracing, { resource, path, term }: UnknownPart, reach: Reach): Reason {
  return { ...reasonFrom(reach, "unknown", resource, path, "inferred"), hiddenBy: hiddenBy(tracing, resource, term) };
}

const visibleUnknowns = (tracing: Tracing, term: Term): Reach[] =>
  tracing.pending.walk(term).reaches.filter((reach) => reach.effect === "unknown");

function hiddenUnknowns(tracing: Tracing, { resource, term, wasMatched }: UnknownPart): Reach[] {
  if (!hasMark(term, Mark.hidden)) return [];
  const locals = HiddenLocals.of(tracing);
  const unmatchable = wasMatched ? locals.unknownsBehind(resource, term, hasNoOldValue) : [];
  return (unmatchable.length > 0 ? unmatchable : locals.unknownsBehind(resource, term, () => true)).map(
    ({ reach }) => reach,
  );
}

/** The references that can have made a value unknown. */
export function guessUnknown(tracing: Tracing, part: UnknownPart): Reason[] {
  const { resource, path, term, wasMatched } = part;
  const visible = visibleUnknowns(tracing, term);
  const unmatchable = visible.filter(hasNoOldValue);
  const likeliest = wasMatched && unmatchable.length > 0 ? unmatchable : visible;
  const isSure = (reach: Reach): boolean =>
    likeliest.length === 1 &&
    reach.path.length > 0 &&
    (!wasMatched || hasNoOldValue(reach)) &&
    (!hasMark(term, Mark.hidden) || coreOf(term).from.length === 1);
  return (likeliest.length > 0 ? likeliest : hiddenUnknowns(tracing, part)).map((reach) =>
    isSure(reach) ? reasonFrom(reach, "unknown", resource, path) : guessed(tracing, part, reach),
  );
}

/** A deferred read has no old value to match, so a match on something else does not rule it out. */
export function unmatchedReads(tracing: Tracing, part: UnknownPart, found: Reason[]): Reason[] {
  const linked = new Set(found.map(({ source }) => blockOf(source?.resources)));
  return visibleUnknowns(tracing, part.term)
    .filter(({ resources }) => resources[0]?.instance.mode === "data" && !linked.has(blockOf(resources)))
    .map((reach) => ({ ...guessed(tracing, part, reach), hiddenBy: "expression" }));
}

/**
 * What the locals beside the references found so far may add, where there is good reason to think so. With
 * `needsMore`, those references are too few for all that is unknown.
 */
export function guessBehindLocals(tracing: Tracing, part: UnknownPart, found: Reason[], needsMore: boolean): Reason[] {
  const { resource, term, wasMatched } = part;
  if (!hasMark(term, Mark.hidden) || !resource.declaration) return [];
  const linked = new Set(found.map(({ source }) => blockOf(source?.resources)));
  const isNew = ({ resources }: Reach): boolean => !linked.has(blockOf(resources));
  return HiddenLocals.of(tracing)
    .unknownsBehind(resource, term, (reach) => !needsMore || isNew(reach))
    .filter(({ reach, isSupported }) => isSupported && isNew(reach) && (!wasMatched || hasNoOldValue(reach)))
    .map(({ reach }) => guessed(tracing, part, reach));
}
