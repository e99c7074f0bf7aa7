import { groupBy, reachable, remember } from "../model/collections.ts";
import type { Stack } from "../model/review.ts";
import { indexOf } from "./stack-index.ts";

type Direction = "upstream" | "downstream";
type Neighbours = (instance: number) => Iterable<number>;

/** The instances that one instance depends on, or that depend on it. */
export interface Relatives {
  direct: number[];
  /** By way of others, the nearest first. */
  further: number[];
  /** Terraform orders whole blocks, and nothing shows that these concern this very instance. */
  byBlock: number[];
}

/** How many module calls two blocks share, from the root down. */
function sharedDepth(one: string, other: string): number {
  const [a, b] = [one.split("."), other.split(".")];
  let depth = 0;
  while (a[2 * depth] === "module" && b[2 * depth] === "module" && a[2 * depth + 1] === b[2 * depth + 1]) depth++;
  return depth;
}

/**
 * One walk's steps along block dependencies. One instance of a module cannot read another, so a step stays inside the
 * module instance that both blocks share. With `onlySure`, it is taken only if it holds whichever instance is read:
 * there is only one, or the walk has come through all of them.
 */
function dependencySteps(stack: Stack, direction: Direction, onlySure: boolean): Neighbours {
  const index = indexOf(stack);
  const scopes = new Map<string, Map<string, number[]>[]>();
  const taken = new Set<readonly number[]>();
  const arrivals = new Map<readonly number[], Map<readonly number[], number>>();
  const depths = new Map<string, [string, number][]>();
  const beside = (instance: number, block: string, depth: number): number[] => {
    const byDepth = remember(scopes, block, () => []);
    byDepth[depth] ??= groupBy(index.ofBlock(block), (one) => index.moduleOf(one, depth));
    return byDepth[depth].get(index.moduleOf(instance, depth)) ?? [];
  };
  const neighboursOf = (block: string): [string, number][] =>
    remember(depths, block, () =>
      (direction === "upstream" ? index.dependenciesOf(block) : index.dependentsOf(block)).map((other) => [
        other,
        sharedDepth(block, other),
      ]),
    );
  return function* (instance) {
    const block = index.blockOf(instance);
    for (const [other, depth] of neighboursOf(block)) {
      const found = beside(instance, other, depth);
      const read = direction === "upstream" ? found : beside(instance, block, depth);
      const passed = remember(arrivals, found, () => new Map<readonly number[], number>());
      passed.set(read, direction === "upstream" ? 1 : (passed.get(read) ?? 0) + 1);
      if (taken.has(found) || (onlySure && passed.get(read) !== read.length)) continue;
      taken.add(found);
      yield* found;
    }
  };
}

/** One walk's steps along the references that the analysis followed to an instance. */
function linkSteps(stack: Stack, direction: Direction): Neighbours {
  const index = indexOf(stack);
  const { links, sources } = stack.detail;
  const taken = new Set<number>();
  const isNew = (source: number): boolean => !taken.has(source) && Boolean(taken.add(source));
  return (instance) =>
    direction === "upstream"
      ? index
          .linksInto(instance)
          .flatMap((link) => links[link]?.source ?? [])
          .filter(isNew)
          .flatMap((source) => sources[source]?.instances ?? [])
      : index
          .sourcesWith(instance)
          .filter(isNew)
          .flatMap(index.linksFrom)
          .flatMap((link) => links[link]?.to ?? []);
}

/** The starts and the instances that surely lie upstream or downstream of them, each with the one before it. */
export function ownReach(stack: Stack, starts: number[], direction: Direction): Map<number, number | undefined> {
  const [byLink, byDependency] = [linkSteps(stack, direction), dependencySteps(stack, direction, true)];
  return reachable(starts, (instance) => [...byLink(instance), ...byDependency(instance)]);
}

export function relativesOf(stack: Stack, instance: number, direction: Direction): Relatives {
  const own = ownReach(stack, [instance], direction);
  const others = [...own].slice(1);
  const ordered = reachable([instance], dependencySteps(stack, direction, false));
  return {
    direct: others.flatMap(([other, from]) => (from === instance ? [other] : [])),
    further: others.flatMap(([other, from]) => (from === instance ? [] : [other])),
    byBlock: [...ordered.keys()].filter((other) => !own.has(other)),
  };
}
