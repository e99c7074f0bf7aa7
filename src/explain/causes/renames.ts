import { everyPart } from "../../language/evaluate/names.ts";
import { isArriving, isLeaving, type ResourceInstance } from "../../language/module-tree.ts";
import { append, groupBy, remember, unique } from "../../model/collections.ts";
import type { Group, Root } from "../reasons/root.ts";
import { Merger } from "./merger.ts";
import type { Rename } from "./pairing.ts";

/** The blocks that a root's edit referred to before it was made. */
function referredBefore({ start }: Root): string[] {
  const step = start.attribution?.step;
  if (!step || !("target" in step) || step.target.kind !== "block" || step.before?.expression?.kind === "literal")
    return [];
  const module = step.target.module ? `${step.target.module}.` : "";
  return everyPart([step.before?.expression]).flatMap((part) =>
    part.kind === "traversal" ? `${module}${part.root}.${part.steps[0]}` : [],
  );
}

/** Gives a search for the groups whose edits all point a reference away from one of some blocks. */
function repointingAmong(groups: Group[]): (blocks: Set<string>) => Group[] {
  const byBlock = new Map<string, number[]>();
  for (const [at, [first]] of groups.entries()) for (const block of referredBefore(first)) append(byBlock, block, at);
  return (blocks) =>
    unique([...blocks].flatMap((block) => byBlock.get(block) ?? []))
      .sort((a, b) => a - b)
      .map((at) => groups[at] as Group)
      .filter((group) => group.every((root) => referredBefore(root).some((block) => blocks.has(block))));
}

/** The deletes, the creates and the references that follow them are one cause, named after the rename. */
export function mergeRenames(groups: Group[], renames: Rename[]): Group[] {
  const moved = renames.filter(({ from, to }) => from.block !== to.block);
  if (moved.length === 0) return groups;
  const isOwn = ({ naming, reason }: Root): boolean =>
    /^(added|removed)$/.test(naming.kind) && (isArriving(reason.to) || isLeaving(reason.to));
  // An item that goes from one block's `for_each` to another block is part of the rename, if its edit does nothing else.
  const ends = new Set(moved.flatMap(({ from, to }) => [from, to]));
  const onlyMoves = (group: Group): boolean =>
    group.every(
      ({ naming, start, reason }) => naming.kind === "keys" && start.attribution?.step && ends.has(reason.to),
    );
  const groupOf = new Map(
    groups.flatMap((group) =>
      (onlyMoves(group) ? group : group.filter(isOwn)).map(({ reason }): [ResourceInstance, Group] => [
        reason.to,
        group,
      ]),
    ),
  );
  const merger = new Merger<Group>();
  const pairs = moved.filter(({ from, to }) => groupOf.has(from) && groupOf.has(to));
  // Blocks that go from one module to another together are one refactor.
  const between = new Map<string, Group>();
  for (const { from, to } of pairs) {
    const [old, now] = [groupOf.get(from), groupOf.get(to)] as [Group, Group];
    merger.join(now, old);
    if (from.module.node !== to.module.node)
      merger.join(
        remember(between, `${from.module.node.address} ${to.module.node.address}`, () => now),
        now,
      );
  }
  const byCause = groupBy(pairs, ({ to }) => merger.find(groupOf.get(to) as Group));
  const repointing = repointingAmong(groups);
  for (const [keeper, own] of byCause) {
    const blocks = new Set(own.flatMap(({ from }) => [from.block, from.module.node.address]));
    for (const group of repointing(blocks)) merger.join(keeper, group);
  }
  const named = new Map(Array.from(byCause, ([keeper, [pair]]) => [merger.find(keeper), pair]));
  return Array.from(
    groupBy(groups, (group) => merger.find(group)),
    ([keeper, all]): Group => {
      const pair = named.get(keeper);
      if (!pair) return keeper;
      const [first, ...rest] = [keeper, ...all.filter((group) => group !== keeper)].flat() as Group;
      const naming = {
        ...first.naming,
        kind: "renamed",
        identity: `renamed ${pair.to.block}`,
        name: pair.to.block,
        other: pair.from.block,
        owner: undefined,
      } as const;
      return [{ ...first, naming, otherPlaces: undefined }, ...rest];
    },
  );
}
