import { remember } from "../../model/collections.ts";
import { childOf, isFields, scalarText, Unknown } from "../../model/value.ts";
import { counted } from "./numbers/arithmetic.ts";
import {
  type Core,
  coreOf,
  failure,
  giveUp,
  hasFailed,
  list,
  Mark,
  object,
  plain,
  sameWay,
  shape,
  type Term,
  typed,
} from "./term.ts";
import { typeOf } from "./types/infer.ts";
import { compareStrings, isInSetOrder, setOrder } from "./types/order.ts";
import { mayBeSet, memberType, setType, type Type, UNSURE } from "./types/type.ts";

function readChild(core: Extract<Core, { kind: "read" }>, step: string | number): Term {
  const found = core.deeper(step);
  if (!isUnknown(core)) return found;
  // An unknown collection may turn out to have no such member.
  return { ...found, marks: found.marks | Mark.mayFail, type: core.type && memberType(core.type, step) };
}

function coreChild(core: Core, step: string | number): Term | undefined {
  if (core.kind === "gap") return core.type ? { ...core, type: memberType(core.type, step) } : core;
  if (core.kind === "object") return core.fields.get(String(step));
  if (core.kind === "list") return core.items[Number(step)];
  const value = childOf(core.value, step);
  if (value === undefined) return core.kind === "read" && core.isOpen ? core.deeper(step) : undefined;
  const key = Array.isArray(core.value) ? Number(step) : isFields(core.value) ? String(step) : step;
  if (core.kind === "read") return readChild(core, key);
  const found = plain(value, core.from, core.origin && { ...core.origin, path: [...(core.origin.path ?? []), key] });
  return core.type ? { ...found, type: memberType(core.type, key) } : found;
}

/** An attribute, key or item, or undefined when there is none. */
export function findChild(term: Term, step: string | number): Term | undefined {
  const core = coreOf(term);
  const found = coreChild(core, step);
  return found === core ? term : found && sameWay(term, found);
}

export function child(term: Term, step: string | number): Term {
  return findChild(term, step) ?? failure([shapeOf(term)]);
}

/** What `term.step` or `term[step]` gives in an expression, where the items of a set have no index. */
export function select(term: Term, step: string | number): Term {
  const isNoIndex = Array.isArray(term.value) && (step === "" || isSet(term));
  return isNoIndex ? failure([shapeOf(term)]) : child(term, step);
}

const shapes = new WeakMap<Term, Term>();

/** What decides a collection's keys or length, without what decides its values. */
export function shapeOf(term: Term): Term {
  return remember(shapes, term, () => {
    const core = coreOf(term);
    if (core.kind === "read") return sameWay(term, { ...core, shapeOnly: true });
    return Array.isArray(core.value) || isFields(core.value) ? sameWay(term, shape(core)) : term;
  });
}

export const isUnknown = (term: Term): boolean => term.value instanceof Unknown;
export const isSet = (term: Term): boolean => {
  const core = coreOf(term);
  return core.kind === "list"
    ? core.isSet
    : core.kind === "read" && Array.isArray(core.value) && typeOf(core).kind === "set";
};
export const knownText = (term: Term | undefined): string | undefined =>
  term?.known ? scalarText(term.value) : undefined;

export function knownNumber(term: Term | undefined): number | undefined {
  const number = Number(knownText(term) || Number.NaN);
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : undefined;
}

export function knownBool(term: Term | undefined): boolean | undefined {
  const spelled = knownText(term);
  return spelled === "true" || spelled === "false" ? spelled === "true" : undefined;
}

export function itemsOf(term: Term | undefined): Term[] | undefined {
  return term && Array.isArray(term.value) ? term.value.map((_, index) => child(term, index)) : undefined;
}

/** In the order of their keys, as Terraform goes through them. */
export function fieldsOf(term: Term | undefined): [string, Term][] | undefined {
  if (!term || !isFields(term.value)) return undefined;
  return Object.keys(term.value)
    .sort(compareStrings)
    .map((key) => [key, child(term, key)]);
}

/** Like `itemsOf`, but undefined for a set whose unknown items leave its order and length open. */
export function orderedItemsOf(term: Term | undefined): Term[] | undefined {
  const items = itemsOf(term);
  return term && items && isSet(term) && !term.known && items.length > 1 ? undefined : items;
}

/** Whether a resource's attribute could be a set. Strings or numbers that are out of order show that it is not. */
export function couldBeSet(term: Term): boolean {
  const { value } = term;
  if (!Array.isArray(value) || !mayBeSet(typeOf(term))) return false;
  return !term.known || value.some((item) => typeof item === "object") || isInSetOrder(value, UNSURE);
}

/** The keys and values that `for` and `dynamic` go through. */
export function iterationOf(term: Term): [key: Term, value: Term][] | undefined {
  const shape = [shapeOf(term)];
  if (isSet(term)) return orderedItemsOf(term)?.map((item) => [item, item]);
  // The key is the item in a set, and the index in a list.
  const keyIsOpen = couldBeSet(term);
  const items = itemsOf(term)?.map((item, index): [Term, Term] => [keyIsOpen ? giveUp([item]) : counted(index), item]);
  return items ?? fieldsOf(term)?.map(([key, field]) => [plain(key, shape), field]);
}

/** The same text for equal values of one type. */
export function identityOf({ value }: Term): string {
  return JSON.stringify(value, (_, part) =>
    isFields(part) ? Object.entries(part).sort(([a], [b]) => compareStrings(a, b)) : part,
  );
}

export function withoutRepeats(items: Term[]): Term[] {
  const seen = new Map<unknown, Term>();
  for (const item of items) remember(seen, item.known ? identityOf(item) : item, () => item);
  return [...seen.values()];
}

/** A set of items that all have the type `element`, in Terraform's order. */
export function setOf(items: Term[], from: readonly Term[], element: Type): Term {
  if (items.some(hasFailed)) return failure(items);
  const compare = setOrder(element);
  const distinct = withoutRepeats(items).sort((a, b) => compare(a.value, b.value));
  return typed(list(distinct, [...from, ...items], undefined, true), setType(element));
}

/** The object that `each` and the iterator of a dynamic block stand for. */
export function keyAndValue(key: Term, value: Term): Term {
  return object(new Map<string, Term>().set("key", key).set("value", value), [], undefined, true);
}
