import { diffArrays } from "diff";

/** Items that are on one side only. */
export interface Run<Item> {
  removed: Item[];
  added: Item[];
}

export type Aligned<Item> = { same: Item } | Run<Item>;

const MAX_EDIT_LENGTH = 2_000;
const MAX_COMPARED_PAIRS = 2_500;

/** Lines two lists up, as a text diff does with lines. */
export function align<Item>(before: Item[], after: Item[], idOf: (item: Item) => number): Aligned<Item>[] {
  const changes = diffArrays(before.map(idOf), after.map(idOf), { maxEditLength: MAX_EDIT_LENGTH });
  if (!changes) return [{ removed: before, added: after }];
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
