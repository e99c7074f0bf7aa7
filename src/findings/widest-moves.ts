import type { ModuleInstance, ResourceInstance } from "../language/module-tree.ts";
import { within } from "../model/address.ts";
import { tally } from "../model/collections.ts";

export interface Pair {
  from: ResourceInstance;
  to: ResourceInstance;
}

interface Move {
  from: string;
  to: string;
}

const blockIn = ({ instance, localBlock }: ResourceInstance): string => within(instance.module, localBlock);

/** Everything that a `moved` block could name it by, from its block outwards. */
function holdersOf(resource: ResourceInstance): string[] {
  const holders = [blockIn(resource)];
  for (let module: ModuleInstance = resource.module; module.parent; module = module.parent)
    holders.push(module.address);
  return holders;
}

function moduleMove({ from, to }: Pair): Move | undefined {
  if (from.localBlock !== to.localBlock || from.instance.key !== to.instance.key) return undefined;
  let [old, now] = [from.module, to.module];
  while (old.parent && now.parent && old.name === now.name && old.key === now.key)
    [old, now] = [old.parent, now.parent];
  return old.parent && now.parent && !old.remains && !now.existed ? { from: old.address, to: now.address } : undefined;
}

function blockMove({ from, to }: Pair, count: number): Move | undefined {
  const [olds = [], news = []] = [from, to].map(({ module, localBlock }) => module.blocks.get(localBlock));
  const isWhole = olds.length === count && news.length === count;
  return isWhole && !from.declaration && from.instance.key === to.instance.key
    ? { from: blockIn(from), to: blockIn(to) }
    : undefined;
}

function counterOf(names: string[]): (name: string) => number {
  const counts = tally(names);
  return (name) => counts.get(name) ?? 0;
}

/** For each pair, the move of its whole module or block, where every pair that this would touch agrees with it. */
export function widestMoves(pairs: Pair[]): Move[] {
  const leaving = counterOf(pairs.flatMap(({ from }) => holdersOf(from)));
  const arriving = counterOf(pairs.flatMap(({ to }) => holdersOf(to)));
  const wide = pairs.map((pair) => moduleMove(pair) ?? blockMove(pair, leaving(blockIn(pair.from))));
  const votes = counterOf(wide.map((move) => JSON.stringify(move ?? null)));
  return pairs.map(({ from, to }, at) => {
    const move = wide[at];
    const count = votes(JSON.stringify(move ?? null));
    const isAgreed = move && count === leaving(move.from) && count === arriving(move.to);
    return isAgreed ? move : { from: from.instance.address, to: to.instance.address };
  });
}
