import { groupBy } from "../../../model/collections.ts";

export interface Arrow {
  from: string;
  to: string;
}

/** Where a shape stands in the longest chain through it. */
export interface Layer {
  id: string;
  /** How many columns it would like. */
  length: number;
  /** The columns that the chain needs in front of it, and in all. */
  before: number;
  through: number;
}

/** Each shape after all that lead to it, and a chain together. Folded groups can feed each other, so a circle is cut. */
function flowOrder(ids: string[], arrows: Arrow[]): string[] {
  const leaving = groupBy(arrows, ({ from }) => from);
  const entering = groupBy(arrows, ({ to }) => to);
  const waits = new Map(ids.map((id) => [id, entering.get(id)?.length ?? 0]));
  const ready = ids.filter((id) => waits.get(id) === 0).reverse();
  const order: string[] = [];
  const surplus = (id: string): number => (leaving.get(id)?.length ?? 0) - 2 * (waits.get(id) ?? 0);
  while (waits.size > 0) {
    const id = ready.pop() ?? [...waits.keys()].reduce((best, one) => (surplus(one) > surplus(best) ? one : best));
    waits.delete(id);
    order.push(id);
    for (const { to } of leaving.get(id)?.toReversed() ?? []) {
      const left = waits.get(to);
      if (left !== undefined) waits.set(to, left - 1);
      if (left === 1) ready.push(to);
    }
  }
  return order;
}

/** The shapes of one box, in the order of their flow. */
export function layersOf(ids: string[], arrows: Arrow[], lengthOf: (id: string) => number): Layer[] {
  const order = flowOrder(ids, arrows);
  const positions = new Map(order.map((id, at) => [id, at]));
  const forward = arrows.filter(({ from, to }) => (positions.get(from) ?? 0) < (positions.get(to) ?? 0));
  const longest = (sequence: string[], near: keyof Arrow, far: keyof Arrow): Map<string, number> => {
    const [lengths, touching] = [new Map<string, number>(), groupBy(forward, (arrow) => arrow[near])];
    for (const id of sequence) {
      const ways = touching.get(id)?.map((arrow) => (lengths.get(arrow[far]) ?? 0) + lengthOf(arrow[far])) ?? [];
      lengths.set(id, Math.max(0, ...ways));
    }
    return lengths;
  };
  const [ahead, behind] = [longest(order, "to", "from"), longest(order.toReversed(), "from", "to")];
  return order.map((id) => {
    const [length, before] = [lengthOf(id), ahead.get(id) ?? 0];
    return { id, length, before, through: before + length + (behind.get(id) ?? 0) };
  });
}
