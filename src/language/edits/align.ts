import { diffArrays } from "diff";

/** Items that are on one side only. */
export interface Run<Item> {
  removed: Item[];
  added: Item[];
}

export type Aligned<Item> = { same: Item } | Run<Item>;

interface Change {
  count: number;
  added?: boolean;
  removed?: boolean;
}

const MAX_EDIT_LENGTH = 2_000;
const MAX_COMPARED_PAIRS = 2_500;

/** For lists that differ too much to search: all that lies between their common start and end counts as changed. */
function byCommonEnds(before: number[], after: number[]): Change[] {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return [
    { count: start },
    { count: before.length - start - end, removed: true },
    { count: after.length - start - end, added: true },
    { count: end },
  ];
}

/** Lines two lists up, as a text diff does with lines. */
export function align<Item>(before: Item[], after: Item[], idOf: (item: Item) => number): Aligned<Item>[] {
  const [oldIds, newIds] = [before.map(idOf), after.map(idOf)];
  const changes = diffArrays(oldIds, newIds, { maxEditLength: MAX_EDIT_LENGTH }) ?? byCommonEnds(oldIds, newIds);
  const result: Aligned<Item>[] = [];
  let [inBefore, inAfter] = [0, 0];
  for (const { added, removed, count } of changes) {
    const items = removed ? before.slice(inBefore, inBefore + count) : after.slice(inAfter, inAfter + count);
    if (!added) inBefore += count;
    if (!removed) inAfter += count;
    const last = result.at(-1);
    if (!added && !removed) for (const same of items) result.push({ same });
    else if (last && "added" in last) last[added ? "added" : "removed"] = items;
    else result.push({ removed: removed ? items : [], added: added ? items : [] });
  }
  return result;
}

/** Pairs each item of the shorter side with the most similar one of the longer side, keeping their order. */
export function pairUp<Item>(
  { removed, added }: Run<Item>,
  likeness: (before: Item, after: Item) => number,
): [Item | undefined, Item | undefined][] {
  const isGrowing = added.length > removed.length;
  const [shorter, longer] = isGrowing ? [removed, added] : [added, removed];
  const inOrder = (short: Item | undefined, long: Item): [Item | undefined, Item | undefined] =>
    isGrowing ? [short, long] : [long, short];
  const partners = new Map<number, Item>();
  let next = 0;
  for (const [at, item] of shorter.entries()) {
    const spare = shorter.length * longer.length > MAX_COMPARED_PAIRS ? 0 : longer.length - next - shorter.length + at;
    const scores = longer.slice(next, next + spare + 1).map((other) => likeness(item, other));
    next += scores.indexOf(Math.max(...scores));
    partners.set(next++, item);
  }
  return longer.map((item, at) => inOrder(partners.get(at), item));
}
