import { compareText } from "../../../model/collections.ts";
import { isFields } from "../../../model/value.ts";
import {
  child,
  fieldsOf,
  findChild,
  isSet,
  isUnknown,
  itemsOf,
  knownNumber,
  knownText,
  setOf,
  shapeOf,
  withoutRepeats,
} from "../access.ts";
import { toScalar } from "../convert.ts";
import { failure, gap, hasFailed, hasMark, list, Mark, object, plain, type Term, via } from "../term.ts";

/** Returns undefined when the arguments do not allow an answer. */
export type TermFunction = (terms: Term[]) => Term | undefined;

const MAX_PRODUCT = 100_000;

/** The items of all the arguments, if each is a list. */
function listsOf(terms: Term[]): Term[][] | undefined {
  const lists = terms.map(itemsOf);
  return lists.every((items) => !!items) ? lists : undefined;
}

/** A function that rearranges one list, so that each item keeps its own history. */
function rearranging(arrange: (items: Term[], rest: Term[]) => Term[] | undefined, byValue = false): TermFunction {
  return ([collection, ...rest]) => {
    const items = itemsOf(collection);
    const arranged = collection && items && (!byValue || collection.known) ? arrange(items, rest) : undefined;
    return collection && arranged && list(arranged, [byValue ? collection : shapeOf(collection), ...rest]);
  };
}

/** The first argument that passes, chosen by those before it. */
function firstThat(passes: (term: Term) => boolean): TermFunction {
  return (terms) => {
    const at = terms.findIndex((term) => !hasFailed(term) && (isUnknown(term) || passes(term)));
    const chosen = terms[at];
    if (!chosen) return failure(terms);
    const passedOver = terms.slice(0, at).map(shapeOf);
    return at === 0 ? chosen : via(chosen, { control: plain(null, passedOver) });
  };
}

function firstDecided(passes: (term: Term) => boolean): TermFunction {
  return (terms) => {
    const chosen = firstThat(passes)(terms);
    return chosen && !isUnknown(chosen) && !terms.some(hasFailed) ? chosen : undefined;
  };
}

function merge(terms: Term[]): Term | undefined {
  const maps = terms.filter((term) => term.value !== null).map(fieldsOf);
  return maps.every((fields) => !!fields) ? object(new Map(maps.flat()), terms.map(shapeOf)) : undefined;
}

function lookup([map, key, fallback]: Term[]): Term | undefined {
  const name = knownText(key);
  if (!map || name === undefined || !isFields(map.value)) return undefined;
  const found = findChild(map, name) ?? (fallback ? via(fallback, { control: shapeOf(map) }) : failure([shapeOf(map)]));
  return via(found, { control: key });
}

function element([collection, position]: Term[]): Term | undefined {
  const at = knownNumber(position);
  if (!collection || at === undefined || !Array.isArray(collection.value)) return undefined;
  const { length } = collection.value;
  if (length === 0) return failure([shapeOf(collection)]);
  return via(child(collection, ((at % length) + length) % length), {
    control: position,
    position: shapeOf(collection),
  });
}

function flatten([collection]: Term[]): Term | undefined {
  const deciders: Term[] = [];
  const flat = (term: Term): Term[] => {
    const items = itemsOf(term);
    if (items) deciders.push(shapeOf(term));
    return items ? items.flatMap(flat) : [term];
  };
  return collection && Array.isArray(collection.value) ? list(flat(collection), deciders) : undefined;
}

function length([term]: Term[]): Term | undefined {
  if (!term || isUnknown(term) || (isSet(term) && !term.known)) return undefined;
  if (typeof term.value === "string") return /^[ -~]*$/.test(term.value) ? plain(term.value.length, [term]) : undefined;
  const isCollection = Array.isArray(term.value) || isFields(term.value);
  return isCollection ? plain(Object.keys(term.value ?? {}).length, [shapeOf(term)]) : failure([term]);
}

function one([collection]: Term[]): Term | undefined {
  const items = itemsOf(collection);
  if (!collection || !items || items.length > 1) return undefined;
  return items[0] ? via(items[0], { position: shapeOf(collection) }) : plain(null, [shapeOf(collection)]);
}

function zipmap([keys, values]: Term[]): Term | undefined {
  const items = itemsOf(values);
  if (!keys?.known || !values || !items) return undefined;
  const fields = itemsOf(keys)?.map((key, at): [string, Term] => [knownText(key) ?? "", items[at] ?? failure()]);
  return fields && object(new Map(fields), [keys, shapeOf(values)]);
}

function setproduct(terms: Term[]): Term | undefined {
  const lists = listsOf(terms);
  if (!lists || lists.reduce((size, items) => size * items.length, 1) > MAX_PRODUCT) return undefined;
  const rows = lists.reduce<Term[][]>(
    (made, items) => made.flatMap((row) => items.map((item) => [...row, item])),
    [[]],
  );
  return list(
    rows.map((row) => list(row)),
    terms.map(shapeOf),
  );
}

function filteredSet(keep: (isInOther: boolean) => boolean): TermFunction {
  return ([first, ...others]) => {
    const otherSets = listsOf(others)?.map((items) => new Set(items.map((item) => JSON.stringify(item.value))));
    if (!first?.known || !otherSets || !others.every((other) => other.known)) return undefined;
    const kept = itemsOf(first)?.filter((item) => otherSets.every((set) => keep(set.has(JSON.stringify(item.value)))));
    return kept && setOf(kept, [first, ...others]);
  };
}

function joinedLists(make: (items: Term[], from: Term[]) => Term): TermFunction {
  return (terms) => {
    const lists = listsOf(terms);
    return lists && make(lists.flat(), terms.map(shapeOf));
  };
}

function mappedFields(pick: (field: [string, Term], shape: Term) => Term): TermFunction {
  return ([map]) => {
    const items = map && fieldsOf(map)?.map((field) => pick(field, shapeOf(map)));
    return map && items && list(items, [shapeOf(map)]);
  };
}

/** These see errors in their arguments, which end every other call. */
export const CATCHING_FUNCTIONS: Record<string, TermFunction> = {
  try: (terms) => {
    const chosen = firstThat(() => true)(terms);
    // What whyplan gave up on may be an error, in which case a later argument counts.
    return chosen && isUnknown(chosen) && !hasFailed(chosen) && hasMark(chosen, Mark.gaveUp) ? gap(terms) : chosen;
  },
  can: ([term]) => (term && (hasFailed(term) || term.known) ? plain(!hasFailed(term), [shapeOf(term)]) : undefined),
};

export const COLLECTION_FUNCTIONS: Record<string, TermFunction> = {
  merge,
  lookup,
  element,
  flatten,
  length,
  one,
  zipmap,
  setproduct,
  coalesce: firstDecided((term) => term.value !== null && term.value !== ""),
  coalescelist: firstDecided((term) => Array.isArray(term.value) && term.value.length > 0),
  concat: joinedLists(list),
  toset: joinedLists(setOf),
  setunion: joinedLists(setOf),
  setsubtract: filteredSet((isInOther) => !isInOther),
  setintersection: filteredSet((isInOther) => isInOther),
  keys: mappedFields(([key], shape) => plain(key, [shape])),
  values: mappedFields(([, field]) => field),
  tolist: rearranging((items) => items),
  reverse: rearranging((items) => items.reverse()),
  slice: rearranging((items, [start, end]) =>
    start?.known && end?.known ? items.slice(knownNumber(start), knownNumber(end)) : undefined,
  ),
  compact: rearranging((items) => items.filter((item) => item.value !== null && item.value !== ""), true),
  distinct: rearranging(withoutRepeats, true),
  sort: rearranging(
    (items) =>
      items.map((item) => toScalar(item, "string")).sort((a, b) => compareText(knownText(a) ?? "", knownText(b) ?? "")),
    true,
  ),
  tomap: ([map]) => map,
  tostring: ([term]) => term && toScalar(term, "string"),
  tonumber: ([term]) =>
    term &&
    (term.value === null || !term.known || knownNumber(term) !== undefined ? toScalar(term, "number") : undefined),
  tobool: ([term]) => term && toScalar(term, "bool"),
  sensitive: ([term]) => term && via(term, { sensitive: true }),
  // The result of `nonsensitive` is still the secret, so it keeps its mark.
  nonsensitive: ([term]) => term,
};
