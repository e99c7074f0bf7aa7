import { isFields, type Value } from "../../../model/value.ts";
import { child, identityOf, isSet, isUnknown, itemsOf, orderedItemsOf, shapeOf, withoutRepeats } from "../access.ts";
import { counted } from "../numbers/arithmetic.ts";
import { areEqual } from "../operators.ts";
import { gap, hasFailed, list, Mark, plain, type Term, typed, via } from "../term.ts";
import { convertTo } from "../types/conversion.ts";
import { typeOf } from "../types/infer.ts";
import { compareStrings } from "../types/order.ts";
import {
  ANY,
  BOOL,
  hasItems,
  hasKeys,
  isPrimitive,
  listType,
  memberTypes,
  NUMBER,
  STRING,
  sameType,
  sequenceType,
  type Type,
  UNSURE,
} from "../types/type.ts";
import { unify } from "../types/unify.ts";
import { define, invalid, type TermFunction, wholeNumber } from "./definition.ts";
import { charactersOf } from "./strings.ts";

const LIST = listType(ANY);
const STRINGS = listType(STRING);

/** The items of a list, tuple or set. Undefined when they are not known. */
export function itemsOfCollection(term: Term): Term[] | undefined {
  return Array.isArray(term.value) || isUnknown(term) ? orderedItemsOf(term) : invalid();
}

/** The values of a list or tuple, without the cost of a term for each. Undefined for an unknown. */
function valuesOfSequence(term: Term): Value[] | undefined {
  if (isUnknown(term)) return undefined;
  return Array.isArray(term.value) && !isSet(term) ? term.value : invalid();
}

/** Some items of `collection`: a tuple if that is one, or else a list. */
function sameKind(collection: Term, items: Term[], from: Term[]): Term {
  const [type, made] = [typeOf(collection), list(items, from)];
  if (!("element" in type)) return made;
  return typed(made, type.kind === "sequence" ? sequenceType(type.element, false) : listType(type.element));
}

function length([term]: [Term]): Term | undefined {
  const { value } = term;
  if (isUnknown(term) || (isSet(term) && !orderedItemsOf(term))) return undefined;
  if (typeof value === "string") return term.known ? counted(charactersOf(value).length, [term]) : undefined;
  if (Array.isArray(value)) return counted(value.length, [shapeOf(term)]);
  return isFields(value) ? counted(Object.keys(value).length, [shapeOf(term)]) : invalid();
}

function element([collection, position]: [Term, Term]): Term | undefined {
  const count = valuesOfSequence(collection)?.length;
  if (count === undefined || !position.known) return undefined;
  if (count === 0) return invalid();
  const at = ((wholeNumber(position) % count) + count) % count;
  return via(child(collection, at), { control: position, position: shapeOf(collection) });
}

function one([collection]: [Term]): Term | undefined {
  const items = itemsOfCollection(collection);
  if (!items) return undefined;
  if (items.length > 1) return invalid();
  if (items[0]) return via(items[0], { position: shapeOf(collection) });
  return typed(plain(null, [shapeOf(collection)]), memberTypes(typeOf(collection))[0] ?? ANY);
}

/** An unknown item may be a list of any length, unless its type says otherwise. */
function flatten([collection]: [Term]): Term | undefined {
  if (!itemsOfCollection(collection)) return undefined;
  const deciders: Term[] = [];
  const open: Type[] = [];
  const flat = (term: Term): Term[] => {
    const items = orderedItemsOf(term);
    if (items) deciders.push(shapeOf(term));
    const type = items || !(isUnknown(term) || isSet(term)) ? undefined : typeOf(term);
    if (type && !isPrimitive(type) && !hasKeys(type)) open.push(type);
    return items ? items.flatMap(flat) : [term];
  };
  const items = flat(collection);
  if (open.length === 0) return list(items, deciders);
  return typed(gap([collection], open.some(hasItems) ? 0 : Mark.gaveUp), sequenceType(UNSURE, false));
}

/** Lists give a list of their common type. With any tuple among them, each item keeps its own type. */
function concat(terms: Term[]): Term | undefined {
  if (terms.length === 0) return invalid();
  const areKnown = terms.map(valuesOfSequence).every((values) => !!values);
  if (!areKnown) return typed(gap(terms), sequenceType(UNSURE, false));
  const types = terms.map(typeOf);
  const joined = (lists: Term[]): Term =>
    list(
      lists.flatMap((term) => itemsOf(term) ?? [term]),
      terms.map(shapeOf),
    );
  if (types.some(({ kind }) => kind === "tuple")) return joined(terms);
  const elements = types.flatMap(memberTypes);
  const areLists = types.every(({ kind }) => kind === "list");
  const areAlike = elements.every((type) => sameType(type, elements[0]));
  const common = areLists || areAlike ? unify(elements) : UNSURE;
  if (!common) return joined(terms);
  const type = areLists ? listType(common) : sequenceType(common, false);
  return typed(joined(terms.map((term) => convertTo(term, type))), type);
}

function slice([collection, start, end]: [Term, Term, Term]): Term | undefined {
  const count = valuesOfSequence(collection)?.length;
  if (count === undefined || !start.known || !end.known) return undefined;
  const [first, last] = [wholeNumber(start), wholeNumber(end)];
  if (first < 0 || first > last || last > count) return invalid();
  const items = Array.from({ length: last - first }, (_, at) => child(collection, first + at));
  return sameKind(collection, items, [shapeOf(collection), start, end]);
}

function chunklist([collection, size]: [Term, Term]): Term | undefined {
  const items = itemsOf(collection);
  if (!items || !size.known) return undefined;
  const step = wholeNumber(size) < 0 ? invalid() : wholeNumber(size) || items.length;
  const from = [shapeOf(collection), size];
  const chunks = Array.from({ length: items.length && Math.ceil(items.length / step) }, (_, at) =>
    sameKind(collection, items.slice(at * step, (at + 1) * step), from),
  );
  return typed(list(chunks, from), listType(typeOf(collection)));
}

function matchkeys([values, keys, wanted]: [Term, Term, Term]): Term | undefined {
  const type = unify([typeOf(keys), typeOf(wanted)]) ?? invalid();
  const [items, names, searched] = [values, convertTo(keys, type), convertTo(wanted, type)].map((term) =>
    hasFailed(term) ? invalid() : itemsOf(term),
  );
  if (!items || !names || !searched || !keys.known || !wanted.known) return undefined;
  if (items.length !== names.length) return invalid();
  const identities = new Set(searched.map(identityOf));
  const kept = items.filter((_, at) => identities.has(identityOf(names[at] ?? keys)));
  return sameKind(values, kept, [shapeOf(values), keys, wanted]);
}

/** A function that picks or orders the items of a list by their values. Each item keeps its own history. */
function byValue(type: Type, arrange: (items: Term[]) => Term[]): TermFunction {
  return define({ parameters: [type] }, ([collection]) =>
    collection.known
      ? sameKind(collection, arrange(itemsOf(collection) ?? []), [collection])
      : typed(gap([collection]), typeOf(collection)),
  );
}

/** The position of the first item that equals `wanted`, or -1. Undefined if an item before it might. */
function positionOf(collection: Term, wanted: Term, mustBeFirst: boolean): number | undefined {
  const { value: values } = collection;
  if (!Array.isArray(values)) return isUnknown(collection) ? undefined : invalid();
  let isOpen = false;
  for (const [at, value] of values.entries()) {
    if (collection.known && wanted.known && typeof value === "string" && typeof wanted.value === "string") {
      if (value === wanted.value) return at;
      continue;
    }
    const equal = areEqual(child(collection, at), wanted);
    if (equal) return isOpen && mustBeFirst ? undefined : at;
    isOpen ||= equal === undefined;
  }
  return isOpen ? undefined : -1;
}

function contains([collection, wanted]: [Term, Term]): Term | undefined {
  const at = positionOf(collection, wanted, false);
  return at === undefined ? undefined : plain(at >= 0, [collection, wanted]);
}

function index([collection, wanted]: [Term, Term]): Term | undefined {
  const at = isSet(collection) ? invalid() : positionOf(collection, wanted, true);
  return at === undefined ? undefined : at < 0 ? invalid() : counted(at, [collection, wanted]);
}

/** `alltrue` ends at the first item that is not true, and `anytrue` at the first that is. */
function endingAt(decisive: boolean): TermFunction {
  return define({ parameters: [listType(BOOL)], result: BOOL }, ([collection]) => {
    const isDecided = itemsOf(collection)?.some(({ known, value }) => known && (value === true) === decisive);
    return isDecided || collection.known ? plain(isDecided ? decisive : !decisive, [collection]) : undefined;
  });
}

function sorted(items: Term[]): Term[] {
  if (items.some(({ value }) => value === null)) return invalid();
  return items.sort((a, b) => compareStrings(String(a.value), String(b.value)));
}

export const LIST_FUNCTIONS: Record<string, TermFunction> = {
  length: define({ parameters: [ANY], result: NUMBER }, length),
  element: define({ parameters: [ANY, NUMBER] }, element),
  one: define({ parameters: [ANY] }, one),
  flatten: define({ parameters: [ANY] }, flatten),
  concat: define({ parameters: [], rest: ANY }, (_, terms) => concat(terms)),
  slice: define({ parameters: [ANY, NUMBER, NUMBER] }, slice),
  chunklist: define({ parameters: [LIST, NUMBER] }, chunklist),
  matchkeys: define({ parameters: [LIST, LIST, LIST] }, matchkeys),
  reverse: define({ parameters: [ANY] }, ([collection]) => {
    const items = itemsOfCollection(collection);
    return items && sameKind(collection, items.reverse(), [shapeOf(collection)]);
  }),
  compact: byValue(STRINGS, (items) => items.filter(({ value }) => value !== null && value !== "")),
  distinct: byValue(LIST, withoutRepeats),
  sort: byValue(STRINGS, sorted),
  contains: define({ parameters: [ANY, ANY], result: BOOL }, contains),
  index: define({ parameters: [ANY, ANY], result: NUMBER }, index),
  alltrue: endingAt(false),
  anytrue: endingAt(true),
};
