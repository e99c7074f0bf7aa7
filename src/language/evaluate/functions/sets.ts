import { couldBeSet, identityOf, isSet, isUnknown, itemsOf, setOf, shapeOf } from "../access.ts";
import { hasFailed, list, type Term, typed } from "../term.ts";
import { convertTo } from "../types/conversion.ts";
import { typeOf } from "../types/infer.ts";
import { isInSetOrder } from "../types/order.ts";
import { ANY, listType, memberTypes, sequenceType, setType, type Type } from "../types/type.ts";
import { unify } from "../types/unify.ts";
import { define, invalid, type TermFunction } from "./definition.ts";
import { itemsOfCollection } from "./lists.ts";

const SET = setType(ANY);
const MAX_PRODUCT = 100_000;

/** Converts the sets to one element type, and gives the items that `pick` takes from them. */
function combine(sets: Term[], pick: (lists: Term[][]) => Term[], byValue: boolean): Term | undefined {
  if (sets.some((set) => (byValue ? !set.known : isUnknown(set)))) return undefined;
  const element = unify(sets.flatMap((set) => memberTypes(typeOf(set)))) ?? invalid();
  const converted = sets.map((set) => convertTo(set, setType(element)));
  const lists = converted.map((set) => (hasFailed(set) ? invalid() : (itemsOf(set) ?? [])));
  return setOf(pick(lists), byValue ? sets : sets.map(shapeOf), element);
}

function keeping(whenInOthers: boolean): (lists: Term[][]) => Term[] {
  return ([first = [], ...others]) => {
    const identities = others.map((items) => new Set(items.map(identityOf)));
    return first.filter((item) => identities.every((other) => other.has(identityOf(item)) === whenInOthers));
  };
}

/** The result is a set if any argument is one, and else a list. */
function setproduct(terms: Term[]): Term | undefined {
  const given = terms.map(itemsOfCollection);
  if (!given.every((items) => !!items)) return undefined;
  if (given.reduce((size, items) => size * items.length, 1) > MAX_PRODUCT) return undefined;
  const elements = terms.map((term) => unify(memberTypes(typeOf(term))) ?? invalid());
  const lists = given.map((items, at) => items.map((item) => convertTo(item, elements[at] ?? ANY)));
  const rows = lists
    .reduce<Term[][]>((made, items) => made.flatMap((row) => items.map((item) => [...row, item])), [[]])
    .map((row) => list(row));
  const [row, from]: [Type, Term[]] = [{ kind: "tuple", items: elements }, terms.map(shapeOf)];
  if (terms.some(isSet)) return setOf(rows, from, row);
  if (!terms.some(couldBeSet)) return typed(list(rows, from), listType(row));
  const isSameAsSet =
    rows.every(({ known }) => known) &&
    isInSetOrder(
      rows.map(({ value }) => value),
      row,
    );
  return isSameAsSet ? typed(list(rows, from), sequenceType(row, true)) : undefined;
}

export const SET_FUNCTIONS: Record<string, TermFunction> = {
  setunion: define({ parameters: [SET], rest: SET }, (first, others) =>
    combine([...first, ...others], (lists) => lists.flat(), false),
  ),
  setintersection: define({ parameters: [SET], rest: SET }, (first, others) =>
    combine([...first, ...others], keeping(true), true),
  ),
  setsubtract: define({ parameters: [SET, SET] }, (sets) => combine(sets, keeping(false), true)),
  setproduct: define({ parameters: [ANY, ANY], rest: ANY }, (two, others) => setproduct([...two, ...others])),
};
