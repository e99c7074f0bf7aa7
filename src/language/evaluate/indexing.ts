import { isUnknown, itemsOf, knownText, orderedItemsOf, select, shapeOf } from "./access.ts";
import { failure, gap, hasFailed, list, type Term, typed, undecided, via } from "./term.ts";
import { typeOf } from "./types/infer.ts";
import { hasItems, listType, sequenceType, UNSURE } from "./types/type.ts";
import { unify } from "./types/unify.ts";

/** `collection[key]`, with a key that is computed. */
export function index(collection: Term, key: Term): Term {
  const step = knownText(key);
  if (step === undefined) return key.known ? failure([key]) : undecided([collection, key]);
  const picked = via(select(collection, typeof key.value === "number" ? key.value : step), { control: key });
  return Array.isArray(collection.value) ? via(picked, { position: shapeOf(collection) }) : picked;
}

/** `collection[*]`, with `apply` for the steps after the star. A value that is no list counts as a list of one. */
export function splat(collection: Term, apply: (item: Term) => Term): Term {
  if (isUnknown(collection)) return undecided([collection, apply(collection)]);
  const [type, from] = [typeOf(collection), [shapeOf(collection)]];
  if (collection.value === null) return hasItems(type) ? failure(from) : list([], from);
  const items = Array.isArray(collection.value) ? orderedItemsOf(collection) : [collection];
  if (!items) return gap([collection, apply(gap([collection]))]);
  const result = list(items.map(apply), from);
  if (!("element" in type) || !hasItems(type) || hasFailed(result)) return result;
  const samples = items.length > 0 ? (itemsOf(result) ?? []) : [apply(typed(gap([]), type.element))];
  const element = unify(samples.map(typeOf)) ?? UNSURE;
  return typed(result, type.kind === "sequence" ? sequenceType(element, false) : listType(element));
}
