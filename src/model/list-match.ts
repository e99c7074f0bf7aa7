import { append } from "./collections.ts";
import { entriesOf, isShownFields, type Shown, shownAt } from "./shown.ts";
import { canonical, holdsUnknown, isAbsent, isBlank, isUnknown } from "./shown-shape.ts";

/** Positions in the old and the new list. Items that stand in both, unchanged, are left out. */
export interface ListMatch {
  pairs: { before?: number; after?: number }[];
  /** The unchanged items stand in another order. */
  reordered: boolean;
}

/** Past this many comparisons, changed items are paired by position alone. */
const MAX_COMPARISONS = 10_000;
const NAMING_KEY = /^(?:name|key|id|sid)$|_name$/i;

/** Sets aside equal items wherever they stand: a plan does not say whether an array is a list or a set. */
function leftovers(before: Shown[], after: Shown[]): { removed: number[]; added: number[]; reordered: boolean } {
  const oldKeys = before.map(canonical);
  const newKeys = after.map(canonical);
  let oldEnd = oldKeys.length;
  let newEnd = newKeys.length;
  while (oldEnd > 0 && newEnd > 0 && oldKeys[oldEnd - 1] === newKeys[newEnd - 1]) {
    oldEnd--;
    newEnd--;
  }
  const inPlace = (at: number): boolean => oldEnd === newEnd && oldKeys[at] === newKeys[at];
  const waiting = new Map<string | undefined, number[]>();
  for (let at = oldEnd - 1; at >= 0; at--) if (!inPlace(at)) append(waiting, oldKeys[at], at);
  const added: number[] = [];
  const keptKeys: (string | undefined)[] = [];
  for (let at = 0; at < newEnd; at++) {
    if (inPlace(at) || waiting.get(newKeys[at])?.pop() !== undefined) keptKeys.push(newKeys[at]);
    else added.push(at);
  }
  const removed = new Set([...waiting.values()].flat());
  const reordered = oldKeys.filter((_, at) => at < oldEnd && !removed.has(at)).some((key, at) => key !== keptKeys[at]);
  return { removed: [...removed].sort((a, b) => a - b), added, reordered };
}

/** An object's fields that hold something, each with how much a match on it counts. */
function traitsOf(item: Shown | undefined): Map<string, number> {
  const value = isUnknown(item) ? item.workedOut : item;
  if (!isShownFields(value)) return new Map();
  const telling = entriesOf(value).filter(([, field]) => !isAbsent(field) && !isBlank(field) && field !== false);
  return new Map(telling.map(([key]) => [`${key}=${canonical(shownAt(value, [key]))}`, NAMING_KEY.test(key) ? 5 : 1]));
}

/** Objects that share the most fields pair first. */
function pairAlike(before: Shown[], after: Shown[], removed: number[], added: number[]): Map<number, number> {
  const oldTraits = removed.map((from) => ({ from, traits: traitsOf(before[from]) }));
  const candidates = added.flatMap((to) => {
    const newTraits = [...traitsOf(after[to])];
    return oldTraits.map(({ from, traits }) => {
      const score = newTraits.reduce((sum, [trait, weight]) => sum + (traits.has(trait) ? weight : 0), 0);
      return { from, to, score, distance: Math.abs(from - to) };
    });
  });
  const pairs = new Map<number, number>();
  const taken = new Set<number>();
  for (const { from, to, score } of candidates.sort((a, b) => b.score - a.score || a.distance - b.distance)) {
    if (score === 0 || pairs.has(to) || taken.has(from)) continue;
    pairs.set(to, from);
    taken.add(from);
  }
  return pairs;
}

export function matchItems(before: Shown[], after: Shown[]): ListMatch {
  const { removed, added, reordered } = leftovers(before, after);
  const affordable = removed.length * added.length <= MAX_COMPARISONS;
  const partners = affordable ? pairAlike(before, after, removed, added) : new Map<number, number>();
  const free = new Set(removed);
  for (const from of partners.values()) free.delete(from);
  for (const to of added) if (!partners.has(to) && free.delete(to)) partners.set(to, to);
  // An unknown sorts last in a set, away from the item that it stands for.
  const spare = [...free].reverse();
  for (const to of added) {
    const from = !partners.has(to) && holdsUnknown(after[to]) ? spare.pop() : undefined;
    if (from !== undefined) partners.set(to, from);
  }
  const pairs: ListMatch["pairs"] = [
    ...spare.map((from) => ({ before: from })),
    ...added.map((to) => ({ before: partners.get(to), after: to })),
  ];
  return { pairs: pairs.sort((a, b) => (a.after ?? a.before ?? 0) - (b.after ?? b.before ?? 0)), reordered };
}
