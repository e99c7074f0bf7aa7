import { agrees, takeAgreeing } from "../../language/agreement.ts";
import { child, findChild, shapeOf } from "../../language/evaluate/access.ts";
import { coreOf, isBlockValue, sameWay, type Term } from "../../language/evaluate/term.ts";
import { parseStructure } from "../../language/structure.ts";
import { unique } from "../../model/collections.ts";
import { childOf, isFields, scalarText, type Value } from "../../model/value.ts";
import { alignedTerm, decodedTerm, takeMostLike } from "../reasons/differences.ts";

/** A part of an expression that does not give what the old value has in its place. */
export interface Blamed {
  term: Term;
  /** The old value has nothing in its place. */
  isNew?: boolean;
  /** What the old value has in its place, where that is clear. */
  old?: Value;
}

const MAX_DEPTH = 30;
const MAX_COMPARED_ITEMS = 200;

const exactText = (term: Term | undefined): string | undefined => (term?.known ? scalarText(term.value) : undefined);

/** Strips the parts that match at each end, and blames what is left between. */
function blameText(parts: Term[], old: string, depth: number): Blamed[] {
  let [first, last, rest] = [0, parts.length - 1, old];
  for (
    let head = exactText(parts[first]);
    head !== undefined && rest.startsWith(head);
    head = exactText(parts[++first])
  ) {
    rest = rest.slice(head.length);
  }
  for (
    let tail = exactText(parts[last]);
    last >= first && tail !== undefined && rest.endsWith(tail);
    tail = exactText(parts[--last])
  ) {
    rest = rest.slice(0, rest.length - tail.length);
  }
  const middle = parts.slice(first, last + 1);
  const [only] = middle;
  if (only && middle.length === 1) return blame(only, rest, depth);
  // Nothing is left over when a part has only lost its end or its start, as "v10" does in becoming "v1".
  if (!only)
    return parts
      .slice(Math.max(last, 0), first + 1)
      .sort((a, b) => b.size - a.size)
      .slice(0, 1)
      .map((term) => ({ term }));
  const absent = middle.filter((part) => {
    const pieces = scalarText(part.value)?.split(/\p{Noncharacter_Code_Point}/u) ?? [];
    return pieces.some((piece) => !rest.includes(piece));
  });
  return absent.map((term) => ({ term }));
}

function blameItems(term: Term, items: Value[], old: Value[], depth: number): Blamed[] {
  if (items.length > MAX_COMPARED_ITEMS) return [];
  const left = [...old];
  const strangers = [...items.keys()]
    .filter((index) => !takeAgreeing(left, items[index], "yes"))
    .filter((index) => !takeAgreeing(left, items[index], "maybe"));
  if (strangers.length === 0 || items.length < old.length) return [{ term: shapeOf(term) }];
  if (items.length > old.length) return strangers.map((index) => ({ term: child(term, index), isNew: true }));
  return strangers.flatMap((index) => blame(child(term, index), takeMostLike(items[index], left), depth));
}

function blameParts(term: Term, old: Value | undefined, depth: number): Blamed[] {
  const core = coreOf(term);
  const { value } = core;
  const outwards = (blamed: Blamed): Blamed => ({ ...blamed, term: sameWay(term, blamed.term) });
  if (core.kind === "encoded") {
    const structure = parseStructure(old);
    return structure ? blame(decodedTerm(term) ?? term, structure, depth) : [];
  }
  if (core.kind === "text" && typeof old === "string") {
    const { joined, parts } = core;
    const splits = joined && !parts.some((part, at) => at % 2 === 0 && exactText(part)?.includes(joined.separator));
    return (splits ? blame(joined.list, old.split(joined.separator), depth) : blameText(parts, old, depth)).map(
      outwards,
    );
  }
  if (Array.isArray(value)) return blameItems(term, value, Array.isArray(old) ? old : [], depth);
  if (!isFields(value) || !isFields(old)) return [];
  const keys = isBlockValue(value)
    ? Object.keys(value).filter((key) => value[key] !== null)
    : Object.keys({ ...value, ...old });
  return unique(keys).flatMap((key) => {
    const field = findChild(term, key);
    if (!field) return [{ term: shapeOf(term) }];
    return childOf(old, key) === undefined ? [{ term: field, isNew: true }] : blame(field, childOf(old, key), depth);
  });
}

/** The smallest parts of a term that account for its differing from an old value. */
export function blame(whole: Term, old: Value | undefined, depth = 0): Blamed[] {
  const term = alignedTerm(whole, old) ?? whole;
  if (agrees(term.value, old) !== "no") return [];
  const parts = depth < MAX_DEPTH ? blameParts(term, old, depth + 1) : [];
  return parts.length > 0 ? parts : [{ term, old }];
}
