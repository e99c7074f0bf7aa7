import { append } from "../../../model/collections.ts";
import { isFields } from "../../../model/value.ts";
import { fieldsOf, findChild, isUnknown, itemsOf, knownText, shapeOf } from "../access.ts";
import { hasFailed, list, object, plain, type Term, typed, via } from "../term.ts";
import { convertTo } from "../types/conversion.ts";
import { typeOf } from "../types/infer.ts";
import {
  ANY,
  hasKeys,
  isPrimitive,
  isSure,
  listType,
  mapType,
  mayBeMap,
  memberTypes,
  STRING,
  sameType,
  sequenceType,
  type Type,
  UNSURE,
} from "../types/type.ts";
import { unify } from "../types/unify.ts";
import { define, invalid, NULLABLE, type TermFunction } from "./definition.ts";

/** Undefined for an unknown. */
const fieldsOfMap = (map: Term): [string, Term][] | undefined =>
  isUnknown(map) ? undefined : (fieldsOf(map) ?? invalid());

function perhapsMap(term: Term): Term {
  const type = typeOf(term);
  return type.kind === "object" ? typed(term, { ...type, mayBeMap: true }) : term;
}

/** The result is a map only if all the arguments are maps of one type. */
function merge(terms: Term[]): Term | undefined {
  const maps = terms.filter((term) => term.value !== null).map(fieldsOfMap);
  if (!maps.every((fields) => !!fields)) return undefined;
  const merged = object(new Map(maps.flat()), terms.map(shapeOf));
  const types = terms.map(typeOf);
  if (types.some(isPrimitive)) return invalid();
  const [first] = types;
  if (first?.kind === "map" && types.every((type) => sameType(type, first))) return typed(merged, first);
  const isOpen = !types.every(isSure) && types.every((type) => mayBeMap(type) || type === UNSURE);
  return isOpen ? perhapsMap(merged) : merged;
}

/** The default of a map is converted to the type of its elements. That of an object stays as it is. */
function asElementOf(map: Type, fallback: Term): Term {
  if (map.kind === "map") return convertTo(fallback, map.element);
  if (!mayBeMap(map) || typeof fallback.value === "object" || typeof fallback.value === "string") return fallback;
  return memberTypes(map).every((member) => member === STRING || member === UNSURE)
    ? typed(fallback, UNSURE)
    : fallback;
}

function lookup([map, key]: [Term, Term], [given, extra]: Term[]): Term | undefined {
  const name = knownText(key);
  if (extra || !(isFields(map.value) || isUnknown(map))) return invalid();
  if (name === undefined || isUnknown(map)) return undefined;
  const found = findChild(map, name);
  const fallback = given && asElementOf(typeOf(map), given);
  if (fallback && hasFailed(fallback)) return invalid();
  return via(found ?? via(fallback ?? invalid(), { control: shapeOf(map) }), { control: key });
}

/** A map gives a list, and an object gives a tuple. */
function listing(pick: (field: [string, Term], shape: Term) => Term, element?: Type): TermFunction {
  return define({ parameters: [ANY] }, ([map]) => {
    const items = fieldsOfMap(map)?.map((field) => pick(field, shapeOf(map)));
    if (!items) return undefined;
    const [type, listed] = [typeOf(map), list(items, [shapeOf(map)])];
    if (type.kind === "map") return typed(listed, listType(element ?? type.element));
    return mayBeMap(type) ? typed(listed, sequenceType(element ?? unify(memberTypes(type)) ?? UNSURE, false)) : listed;
  });
}

function zipmap([keys, values]: [Term, Term]): Term | undefined {
  const type = typeOf(values);
  if (type.kind === "set" || hasKeys(type) || typeof values.value !== "object") return invalid();
  const [names, items] = [itemsOf(keys), itemsOf(values)];
  if (!keys.known || !names || !items) return undefined;
  if (names.length !== items.length) return invalid();
  const fields = names.map((name, at): [string, Term] => [knownText(name) ?? invalid(), items[at] ?? invalid()]);
  const zipped = object(new Map(fields), [keys, shapeOf(values)]);
  if (type.kind === "list") return typed(zipped, mapType(type.element));
  return type.kind === "sequence" ? perhapsMap(zipped) : zipped;
}

function transpose([map]: [Term]): Term | undefined {
  if (!map.known) return undefined;
  const keysByItem = new Map<string, Term>();
  const keys = new Map<string, Term[]>();
  for (const [key, field] of fieldsOf(map) ?? []) {
    for (const item of itemsOf(field) ?? invalid())
      append(keys, knownText(item) ?? invalid(), plain(key, [item, shapeOf(map)]));
  }
  for (const [name, items] of keys) keysByItem.set(name, typed(list(items, [map]), listType(STRING)));
  return object(keysByItem, [map]);
}

const LISTS_BY_KEY = mapType(listType(STRING));

export const MAP_FUNCTIONS: Record<string, TermFunction> = {
  merge: define({ parameters: [], rest: NULLABLE }, (_, terms) => merge(terms)),
  lookup: define({ parameters: [ANY, STRING], rest: NULLABLE }, lookup),
  keys: listing(([key], shape) => plain(key, [shape]), STRING),
  values: listing(([, field]) => field),
  zipmap: define({ parameters: [listType(STRING), ANY] }, zipmap),
  transpose: define({ parameters: [LISTS_BY_KEY], result: LISTS_BY_KEY }, transpose),
};
