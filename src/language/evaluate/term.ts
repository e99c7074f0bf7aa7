import { groupBy } from "../../model/collections.ts";
import type { Place } from "../../model/expression.ts";
import type { Path } from "../../model/path.ts";
import { type Fields, hasUnknown, scalarText, setField, UNKNOWN, Unknown, type Value } from "../../model/value.ts";
import type { ResourceInstance } from "../module-tree.ts";
import type { Origin } from "./origin.ts";
import type { Type } from "./types/type.ts";

/** Stands in a string for a part that is not known. It is a noncharacter, so real text does not hold it. */
export const HOLE = "\uFDD0";

/** What a term touches, at any depth. */
export const Mark = {
  /** An instance that changes. */
  pending: 1,
  sensitive: 2,
  /** Something that Terraform can evaluate and whyplan cannot. */
  gaveUp: 4,
  /** A bag of references, which may name more than is really read. */
  loose: 8,
  /** A local that plan JSON does not define. */
  hidden: 16,
  /** A function that gives a new value on every plan. */
  everChanging: 32,
  /** A step without a known result, which may end in an error that `try` would catch. */
  mayFail: 64,
  /** A value that a prediction only guesses. */
  unsure: 128,
} as const;

export interface Hop {
  name: string;
  place?: Place;
}

interface Common {
  /** With `Unknown` for missing parts, and `HOLE` for missing parts of strings. */
  value: Value;
  known: boolean;
  marks: number;
  /** Of the value, to bound the work that a few lines of source can ask for. */
  size: number;
  depth: number;
  /** What decides a scalar, or which members a collection has. */
  from: readonly Term[];
  origin?: Origin;
  /** Set where the value alone does not show the type. Read it with `typeOf`. */
  type?: Type;
  /** The precision of a number that was computed. */
  bits?: number;
}

export interface Reading {
  resource: ResourceInstance;
  path: Path;
  /** Only the keys or the length count. */
  shapeOnly?: boolean;
  /** A data source's argument that the result repeats. */
  repeated?: Term;
  /** The object may have attributes beside those of its value. */
  isOpen?: boolean;
  deeper(step: string | number): Term;
}

export type Core = Common &
  (
    | { kind: "plain"; shapeOnly?: boolean }
    | { kind: "gap"; failed: boolean }
    | ({ kind: "read" } & Reading)
    /** The instances that a block or module call gains or loses. */
    | { kind: "members"; blocks: ResourceInstance[][] }
    | { kind: "object"; fields: Map<string, Term>; isBlock: boolean }
    | { kind: "list"; items: Term[]; isSet: boolean }
    | { kind: "text"; parts: Term[]; joined?: { list: Term; separator: string } }
    | { kind: "encoded"; inner: Term; format: "json" | "yaml" }
  );

/** What a value met on its way, which also holds for each of its parts. */
export interface Passage {
  hop?: Hop;
  /** What chose this value over another: a condition or a key. */
  control?: Term;
  /** The list that it was picked from by position, which matters only if nothing else explains a change. */
  position?: Term;
  /** False after `nonsensitive`. The value is still the secret, so it keeps its mark. */
  sensitive?: boolean;
  /** The data source that repeated it. */
  through?: ResourceInstance;
}

/** A value together with how it came about. */
export type Term = Core | (Common & { kind: "via"; inner: Term; core: Core; passage: Passage });

const MAX_SIZE = 2_000_000;
const MAX_DEPTH = 150;
const NONE: readonly Term[] = [];
const blockValues = new WeakSet<object>();

export const coreOf = (term: Term): Core => (term.kind === "via" ? term.core : term);
export const hasMark = (term: Term, mark: number): boolean => (term.marks & mark) !== 0;
/** Whether evaluation ended in an error, which `try` and `can` catch. */
export const hasFailed = (term: Term): boolean => {
  const core = coreOf(term);
  return core.kind === "gap" && core.failed;
};
/** Whether a value is a block's arguments, beside which the provider may set more. */
export const isBlockValue = (value: object): boolean => blockValues.has(value);

function marksOf(terms: Iterable<Term>): number {
  let marks = 0;
  for (const term of terms) marks |= term.marks;
  return marks;
}

/** Set a term's other fields on the result. Spreading it into a new object is slower. */
function newCore<Kind extends Core["kind"]>(
  kind: Kind,
  value: Value,
  known: boolean,
  from: readonly Term[],
  origin?: Origin,
): Common & { kind: Kind } {
  const size = typeof value === "string" ? 1 + (value.length >> 2) : 1;
  return { kind, value, known, marks: marksOf(from), size, depth: 0, from, origin };
}

export function plain(value: Value, from = NONE, origin?: Origin): Term {
  return newCore("plain", value, !hasUnknown(value), from, origin);
}

/** Stands for a collection's keys or length alone. */
export function shape({ from, origin }: Core): Term {
  return Object.assign(newCore("plain", null, true, from, origin), { shapeOnly: true });
}

export function gap(from: readonly Term[], marks = 0, origin?: Origin): Core {
  const term: Core = Object.assign(newCore("gap", UNKNOWN, false, from, origin), { failed: false });
  term.marks |= marks | Mark.mayFail;
  return term;
}

export const giveUp = (from = NONE): Term => gap(from, Mark.gaveUp);
export const failure = (from = NONE): Term => ({ ...gap(from, Mark.gaveUp), kind: "gap", failed: true });

/** The result of an operation that could not be carried out on these operands. */
export function undecided(operands: readonly Term[]): Term {
  if (operands.some(hasFailed)) return failure(operands);
  return operands.every((operand) => operand.known) ? giveUp(operands) : gap(operands);
}

/** An error in any operand is an error in the result, even in a part that the result leaves out. */
export function mayFailWith(operands: Term[], result: Term): Term {
  if (hasMark(result, Mark.mayFail) || !operands.some((operand) => hasMark(operand, Mark.mayFail))) return result;
  return { ...result, marks: result.marks | Mark.mayFail };
}

export function read(reading: Reading, value: Value, known: boolean, marks: number): Term {
  const term: Term = Object.assign(
    newCore("read", value, known, reading.repeated ? [reading.repeated] : NONE),
    reading,
  );
  term.marks |= marks;
  return term;
}

export function members(resources: ResourceInstance[]): Term[] {
  if (resources.length === 0) return [];
  const blocks = [...groupBy(resources, (resource) => resource.block).values()];
  return [Object.assign(newCore("members", null, true, NONE), { blocks, marks: Mark.pending })];
}

/** Gives a collection or text the totals of its parts, or gives up on one that has grown out of bounds. */
function measured(term: Core, parts: readonly Term[]): Term {
  for (const part of parts) {
    if (hasFailed(part) && !(term.kind === "object" && term.isBlock)) return failure([...parts, ...term.from]);
    term.known &&= part.known;
    term.marks |= part.marks;
    term.size += part.size;
    if (term.kind !== "text") term.depth = Math.max(term.depth, part.depth + 1);
  }
  return term.size > MAX_SIZE || term.depth > MAX_DEPTH ? giveUp([...parts, ...term.from]) : term;
}

export function object(fields: Map<string, Term>, from = NONE, origin?: Origin, isBlock = false): Term {
  const value: Fields = {};
  for (const [key, field] of fields) setField(value, key, field.value);
  if (isBlock) blockValues.add(value);
  return measured(Object.assign(newCore("object", value, true, from, origin), { fields, isBlock }), [
    ...fields.values(),
  ]);
}

export function list(items: Term[], from = NONE, origin?: Origin, isSet = false): Term {
  const value = items.map((item) => item.value);
  return measured(Object.assign(newCore("list", value, true, from, origin), { items, isSet }), items);
}

export function text(parts: Term[], from = NONE, joined?: { list: Term; separator: string }): Term {
  if (parts.some((part) => !(part.value instanceof Unknown) && scalarText(part.value) === undefined))
    return failure(parts);
  const term = measured(Object.assign(newCore("text", "", true, from), { parts, joined }), parts);
  if (term.kind === "text")
    term.value = parts
      .map((part) => scalarText(part.value) ?? HOLE)
      .join("")
      .normalize();
  return term;
}

export function encoded(inner: Term, format: "json" | "yaml", value: string): Term {
  return measured(Object.assign(newCore("encoded", value, true, NONE), { inner, format }), [inner]);
}

export function via(inner: Term, passage: Passage): Term {
  const { value, known, size, depth } = inner;
  const marks = inner.marks | (passage.control?.marks ?? 0) | (passage.sensitive ? Mark.sensitive : 0);
  return { kind: "via", inner, core: coreOf(inner), passage, value, known, marks, size, depth, from: NONE };
}

/** Sends `part` along the way that `whole` has come. */
export function sameWay(whole: Term, part: Term): Term {
  const passages: Passage[] = [];
  for (let at = whole; at.kind === "via"; at = at.inner) passages.push(at.passage);
  return passages.reduceRight(via, part);
}

/** The same value with its type stated. */
export function typed(term: Term, type: Type): Term {
  return hasFailed(term) ? term : sameWay(term, { ...coreOf(term), type });
}

/** The terms that a collection or text is made of. */
export function partsOf(core: Core): readonly Term[] {
  if (core.kind === "object") return [...core.fields.values()];
  if (core.kind === "list") return core.items;
  if (core.kind === "text") return core.parts;
  return core.kind === "encoded" ? [core.inner] : NONE;
}
