import { orderOf } from "../../model/apply/order.ts";
import { reachable, unique } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../stack-index.ts";
import { beyond, configuredGraph, isData } from "./blocks.ts";

/** A replacement that destroys first, which leaves a time without the object. */
export interface Gap {
  instances: number[];
  /** The waves of the destroy and of the create. */
  from: number;
  to: number;
  /** The instances that refer to it, and stay up meanwhile. */
  users: number[];
  /** That one of them refers to it is a guess. */
  inferred: boolean;
}

/** A replacement that creates first. */
export interface Overlap {
  instances: number[];
  /** Whether its own block asks for it. Undefined without source. */
  asks?: boolean;
  /** The blocks from one that has the setting to the one before this. Without source, one that could have it. */
  inheritedFrom: string[];
}

function usersOf(stack: Stack, instances: number[]): Pick<Gap, "users" | "inferred"> {
  const { sourcesWith, linksFrom, blockOf } = indexOf(stack);
  const links = unique(instances.flatMap(sourcesWith)).flatMap(linksFrom);
  const staysUp = (at: number): boolean =>
    ["no-op", "update"].includes(stack.instances[at]?.action ?? "") && !isData(blockOf(at));
  const uses = links.flatMap((link) => stack.detail.links[link] ?? []).filter(({ to }) => staysUp(to));
  return { users: unique(uses.map(({ to }) => to)), inferred: uses.some(({ evidence }) => evidence === "inferred") };
}

/** Those that something still refers to first, then the longest. */
export function gapsOf(stack: Stack): Gap[] {
  const { operations, waves } = orderOf(stack);
  const gaps = operations.flatMap(({ instances, step, other, late }, at): Gap[] => {
    if (step !== "delete" || other === undefined || late) return [];
    return [{ instances, from: waves[at] ?? 0, to: waves[other] ?? 0, ...usersOf(stack, instances) }];
  });
  return gaps.sort(
    (a, b) => Number(b.users.length > 0) - Number(a.users.length > 0) || b.to - b.from - (a.to - a.from),
  );
}

/** Those that inherit the setting first. */
export function overlapsOf(stack: Stack): Overlap[] {
  const { blocks, configuration } = stack.detail;
  const replaced = orderOf(stack).operations.filter(({ late, other }) => late && other !== undefined);
  if (replaced.length === 0) return [];
  const { before } = configuredGraph(stack);
  const asking = Object.keys(blocks).filter((block) => blocks[block]?.createBeforeDestroy);
  const known = reachable(asking, before);
  const possible = beyond(unique(replaced.map(({ block }) => block)), before);
  const overlaps = replaced.map(({ block, instances }): Overlap => {
    if (!known.has(block)) {
      const dependent = configuration === "source" ? undefined : possible.get(block);
      return { instances, inheritedFrom: dependent === undefined ? [] : [dependent] };
    }
    const way: string[] = [];
    for (let at = known.get(block); at !== undefined; at = known.get(at)) way.push(at);
    return { instances, asks: way.length === 0, inheritedFrom: way.reverse() };
  });
  return overlaps.sort((a, b) => Number(b.inheritedFrom.length > 0) - Number(a.inheritedFrom.length > 0));
}
