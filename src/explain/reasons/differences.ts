import { agrees } from "../../language/agreement.ts";
import { findChild, isUnknown, shapeOf } from "../../language/evaluate/access.ts";
import type { Evaluator } from "../../language/evaluate/evaluator.ts";
import { coreOf, HOLE, hasMark, list, Mark, plain, sameWay, type Term } from "../../language/evaluate/term.ts";
import { parseStructure, parseYamlStructure } from "../../language/structure.ts";
import { groupBy } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import {
  childOf,
  hasUnknown,
  isFields,
  sameValue,
  scalarText,
  sortedKeys,
  Unknown,
  type Value,
} from "../../model/value.ts";

/** One place in an instance's values, with the part of the configuration that sets it. */
export interface AttributeDiff {
  path: Path;
  /** Missing where no argument sets it. */
  term?: Term;
  /** The same part of the configuration, evaluated with other values or in another revision. */
  termIn(evaluator: Evaluator): Term | undefined;
  old: Value | undefined;
  now: Value | undefined;
  /** The plan says only "unknown" here, so `now` is whyplan's own evaluation. */
  workedOut?: boolean;
  /** The strings of JSON or YAML that it lies in, the outermost first. */
  encodedIn?: AttributeDiff[];
}

export interface Comparison {
  differing: AttributeDiff[];
  same: AttributeDiff[];
}

/** An argument, and the diffs in it that differ. */
export interface ComparedArgument {
  whole: AttributeDiff;
  differing: AttributeDiff[];
}

const MAX_PAIRED_ITEMS = 200;

/** A nested block is a list in the syntax and an object in some schemas, and the reverse in JSON syntax. */
export function alignedTerm(term: Term | undefined, sample: Value | undefined): Term | undefined {
  if (term && Array.isArray(term.value) && term.value.length === 1 && isFields(sample)) return findChild(term, 0);
  return term && isFields(term.value) && Array.isArray(sample) ? list([term]) : term;
}

/** An argument given as null is not set; a key that a map no longer has is decided by the map's keys. */
function termAt(term: Term | undefined, key: string): Term | undefined {
  const core = term && coreOf(term);
  const found = term && findChild(term, key);
  if (core?.kind === "object" && core.isBlock) return found;
  return found ?? (term && shapeOf(term));
}

function fieldDiffs(diff: AttributeDiff): AttributeDiff[] {
  const { term, old, now, path, termIn } = diff;
  return sortedKeys(old, now).map((key) => ({
    path: [...path, key],
    term: termAt(term, key),
    termIn: (evaluator) => termAt(alignedTerm(termIn(evaluator), now), key),
    old: childOf(old, key),
    now: childOf(now, key),
    workedOut: diff.workedOut,
    encodedIn: diff.encodedIn,
  }));
}

/** The positions of the items that the other list lacks. */
export function unmatched(items: Value[], others: Value[]): number[] {
  const available = groupBy(others, (item) => JSON.stringify(item));
  return items.flatMap((item, index) => (available.get(JSON.stringify(item))?.pop() === undefined ? [index] : []));
}

function likeness(a: Value | undefined, b: Value | undefined): number {
  return Object.keys(a ?? {}).filter((key) => sameValue(childOf(a, key), childOf(b, key))).length;
}

export function takeMostLike(item: Value | undefined, candidates: Value[]): Value | undefined {
  const scores = candidates.map((candidate) => likeness(item, candidate));
  return candidates.splice(scores.indexOf(Math.max(...scores)), 1)[0];
}

/** Which of a term's items gave the planned item at `index`: the provider may have reordered a set. */
function termPosition(term: Term | undefined, item: Value | undefined, index: number): number {
  if (!term || !Array.isArray(term.value) || agrees(term.value[index], item) !== "no") return index;
  return term.value.findIndex((candidate) => agrees(candidate, item) !== "no");
}

/** Pairs the objects that changed inside a list. Any other change to a list counts as one. */
function itemDiffs(diff: AttributeDiff, old: Value[], now: Value[]): AttributeDiff[] | undefined {
  if (now.length !== old.length || now.length > MAX_PAIRED_ITEMS || !now.every(isFields)) return undefined;
  const come = new Set(unmatched(now, old));
  const gone = unmatched(old, now).map((index) => old[index] ?? null);
  const positions = now.map((item, index) => termPosition(diff.term, item, index));
  if (come.size === 0 || positions.includes(-1)) return undefined;
  return positions.map((position, index) => ({
    path: [...diff.path, index],
    term: diff.term && findChild(diff.term, position),
    termIn: (evaluator) => {
      const whole = alignedTerm(diff.termIn(evaluator), now);
      return whole && findChild(whole, position);
    },
    old: come.has(index) ? takeMostLike(now[index], gone) : now[index],
    now: now[index],
    workedOut: diff.workedOut,
    encodedIn: diff.encodedIn,
  }));
}

function piecesOf(term: Term): Term[] {
  const core = coreOf(term);
  return core.kind === "text" ? core.parts.flatMap((part) => piecesOf(sameWay(term, part))) : [term];
}

/** The list in `"[${jsonencode(a)}, ${jsonencode(b)}]"`, which is how container definitions are often put together. */
function splicedList(term: Term): Term | undefined {
  const pieces = piecesOf(term);
  const isDocument = (piece: Term): boolean => coreOf(piece).kind === "encoded";
  const outline = pieces.map((piece) => (isDocument(piece) ? HOLE : scalarText(piece.value))).join("");
  const documents = pieces.filter(isDocument);
  const isList = documents.length > 0 && outline.replace(/\s/g, "") === `[${documents.map(() => HOLE)}]`;
  return isList ? list(documents.flatMap((document) => decodedTerm(document) ?? [])) : undefined;
}

/** The structure that a string was encoded from, or else the term itself. */
export function decodedTerm(term: Term | undefined): Term | undefined {
  const core = term && coreOf(term);
  if (term && core?.kind === "text") return splicedList(term) ?? term;
  return term && core?.kind === "encoded" ? sameWay(term, core.inner) : term;
}

/** Another revision may write the same document as text. */
function decodedIn(term: Term | undefined, parse: typeof parseStructure): Term | undefined {
  const decoded = decodedTerm(term);
  const structure = term?.known && decoded === term ? parse(term.value) : undefined;
  return term && structure ? plain(structure, [term]) : decoded;
}

/** Looks inside a string that `jsonencode` or `yamlencode` made, or may have made. */
function decodedDiff(diff: AttributeDiff, term: Term): AttributeDiff[] | undefined {
  const core = coreOf(term);
  const inner = decodedTerm(term);
  if (inner === term && !(core.kind === "gap" && hasMark(core, Mark.loose))) return undefined;
  const parse = core.kind === "encoded" && core.format === "yaml" ? parseYamlStructure : parseStructure;
  const [old, now] = [parse(diff.old), diff.workedOut ? inner?.value : parse(diff.now)];
  if (!old || !now || sameValue(old, now)) return undefined;
  return [
    {
      ...diff,
      term: inner,
      termIn: (evaluator) => decodedIn(diff.termIn(evaluator), parse),
      old,
      now,
      encodedIn: [...(diff.encodedIn ?? []), diff],
    },
  ];
}

function innerDiffs(diff: AttributeDiff): AttributeDiff[] | undefined {
  const { term, old, now } = diff;
  if (now instanceof Unknown) {
    const canWorkOut = term && !isUnknown(term) && term.value !== null && !diff.workedOut;
    return canWorkOut ? [{ ...diff, now: alignedTerm(term, old)?.value, workedOut: true }] : undefined;
  }
  if (term && isUnknown(term) && !hasMark(term, Mark.loose)) return undefined;
  if (typeof old === "string") return term && decodedDiff(diff, term);
  if (Array.isArray(old) && Array.isArray(now)) return itemDiffs(diff, old, now);
  return isFields(now) && (isFields(old) || old === null) && Object.keys(now).length > 0 ? fieldDiffs(diff) : undefined;
}

/** Narrows a difference down to the smallest parts that the term and the values both have. */
export function compare(
  start: AttributeDiff,
  lenient: boolean,
  result: Comparison = { differing: [], same: [] },
): Comparison {
  const { old, now, workedOut } = start;
  const term = alignedTerm(start.term, now);
  const diff = term === start.term ? start : { ...start, term };
  const isComparable = (lenient || workedOut) && (workedOut && term ? term.known : !hasUnknown(now));
  const leftToProvider = workedOut && (!term || term.value === null);
  if (leftToProvider || sameValue(old, now) || (isComparable && agrees(now, old) !== "no")) {
    result.same.push(diff);
    return result;
  }
  const inner = innerDiffs(diff);
  if (!inner) result.differing.push(diff);
  for (const part of inner ?? []) compare(part, lenient, result);
  return result;
}

/** Each unknown in a planned value, with the term that sets it. */
export function unknownParts(
  whole: Term | undefined,
  now: Value | undefined,
  path: Path,
): { path: Path; term: Term }[] {
  const term = alignedTerm(whole, now);
  if (!term || !hasUnknown(now)) return [];
  if (now instanceof Unknown) return [{ path, term }];
  const steps = Array.isArray(now) ? [...now.keys()] : sortedKeys(now);
  // An unknown item of a set could be any of the term's.
  const isAmbiguous =
    Array.isArray(now) && now.some((item, index) => item instanceof Unknown && findChild(term, index)?.known !== false);
  if (isAmbiguous || steps.length > MAX_PAIRED_ITEMS) return [{ path, term }];
  return steps.flatMap((step) => {
    const part = childOf(now, step);
    if (!hasUnknown(part)) return [];
    const position = typeof step === "number" ? termPosition(term, part, step) : step;
    return unknownParts(findChild(term, position), part, [...path, step]);
  });
}
