import { compareText, remember } from "../../model/collections.ts";
import { childOf, isFields, scalarText, Unknown } from "../../model/value.ts";
import { type Core, coreOf, failure, hasFailed, list, plain, sameWay, shape, type Term } from "./term.ts";

function coreChild(core: Core, step: string | number): Term | undefined {
  if (core.kind === "gap") return core;
  if (core.kind === "object") return core.fields.get(String(step));
  if (core.kind === "list") return core.items[Number(step)];
  const value = childOf(core.value, step);
  if (value === undefined) return undefined;
  const key = Array.isArray(core.value) ? Number(step) : isFields(core.value) ? String(step) : step;
  if (core.kind === "read") return core.deeper(key);
  return plain(value, core.from, core.origin && { ...core.origin, path: [...(core.origin.path ?? []), key] });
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
  return core.kind === "list" && core.isSet;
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
    .sort(compareText)
    .map((key) => [key, child(term, key)]);
}

/** The keys and values that `for` and `dynamic` go through. */
export function iterationOf(term: Term): [key: Term, value: Term][] | undefined {
  const shape = [shapeOf(term)];
  if (isSet(term)) return term.known ? itemsOf(term)?.map((item) => [item, item]) : undefined;
  const items = itemsOf(term)?.map((item, index): [Term, Term] => [plain(index), item]);
  return items ?? fieldsOf(term)?.map(([key, field]) => [plain(key, shape), field]);
}

export function withoutRepeats(items: Term[]): Term[] {
  const seen = new Map<unknown, Term>();
  for (const item of items) remember(seen, item.known ? JSON.stringify(item.value) : item, () => item);
  return [...seen.values()];
}

/** Terraform orders a set of strings or numbers by value. It orders objects by a hash, which whyplan does not copy. */
export function setOf(items: Term[], from: readonly Term[]): Term {
  const distinct = withoutRepeats(items);
  if (distinct.every((item) => typeof item.value === "number"))
    distinct.sort((a, b) => Number(a.value) - Number(b.value));
  else distinct.sort((a, b) => compareText(knownText(a) ?? "", knownText(b) ?? ""));
  return items.some(hasFailed) ? failure(items) : list(distinct, [...from, ...items], undefined, true);
}
