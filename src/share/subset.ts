import { blockOf } from "../model/address.ts";
import { withCauseExcerpts } from "../model/cause.ts";
import { groupBy, reachable, remember } from "../model/collections.ts";
import type { Link } from "../model/link.ts";
import { marksWhere, targetKey } from "../model/marks.ts";
import { Refusal } from "../model/refusal.ts";
import type { Instance, Review, Stack } from "../model/review.ts";
import { trimStacks } from "./omit.ts";
import { planIdOf } from "./plan-id.ts";

/** A shorter list that takes each item of the old one when it is first asked for. */
class Reindexed<Item> {
  readonly items: Item[] = [];
  readonly #positions = new Map<number, number | undefined>();
  readonly #fetch: (old: number) => Item | undefined;

  constructor(fetch: (old: number) => Item | undefined) {
    this.#fetch = fetch;
  }

  take(old: number | undefined): number | undefined {
    if (old === undefined) return undefined;
    return remember(this.#positions, old, () => {
      const item = this.#fetch(old);
      return item === undefined ? undefined : this.items.push(item) - 1;
    });
  }
}

function positionsWhere<Item>(items: Item[], keep: (item: Item, index: number) => boolean): Map<number, number> {
  const kept = items.flatMap((item, index) => (keep(item, index) ? [index] : []));
  return new Map(kept.map((old, position) => [old, position]));
}

function entriesWhere<Item>(record: Record<string, Item>, keep: (key: string) => boolean): [string, Item][] {
  return Object.entries(record).filter(([key]) => keep(key));
}

/** The chosen instances and every instance on one of their chains, so that each is shown with all its reasons. */
function upstreamOf({ instances, detail: { links, sources } }: Stack, chosen: Set<number>): Set<number> {
  const linksInto = groupBy(links, (link) => link.to);
  const passed = new Set<number | undefined>();
  const before = ({ to, source, back }: Link): number[] => {
    const explainsWhyNot = chosen.has(to) && instances[to]?.action === "no-op";
    if (!back && !explainsWhyNot) return [];
    const read = passed.has(source) ? [] : (sources[source ?? -1]?.instances ?? []);
    passed.add(source);
    return [...read, ...Object.values(back ?? {}).flatMap((link) => links[link]?.to ?? [])];
  };
  return new Set(reachable(chosen, (instance) => (linksInto.get(instance) ?? []).flatMap(before)).keys());
}

/** The calls around each block, and "" for the root. */
function modulesAround(blocks: Iterable<string>): Set<string> {
  const modules = new Set([""]);
  for (const block of blocks) {
    const steps = block.split(".");
    for (let at = 0; steps[at] === "module"; at += 2) modules.add(steps.slice(0, at + 2).join("."));
  }
  return modules;
}

interface Lists {
  lists: Pick<Stack["detail"], "links" | "outputs" | "sources" | "routes" | "excerpts">;
  /** Adds the holder's excerpt to `lists`, and points the holder at it. */
  withExcerpt<Holder extends { excerpt?: number }>(holder: Holder): Holder;
}

/** The graph of links among the kept instances, with every index pointing into the shorter lists. */
function reindexed({ instances, detail }: Stack, kept: Set<number>): Lists {
  const instanceAt = positionsWhere(instances, (_, index) => kept.has(index));
  const whole = new Map<number, boolean>();
  const isKeptSource = (source: number): boolean =>
    remember(whole, source, () => detail.sources[source]?.instances.every((index) => kept.has(index)) ?? false);
  const linkAt = positionsWhere(
    detail.links,
    ({ to, source }) => kept.has(to) && (source === undefined || isKeptSource(source)),
  );
  const excerpts = new Reindexed((old) => detail.excerpts[old]);
  const withExcerpt = <Holder extends { excerpt?: number }>(holder: Holder): Holder => ({
    ...holder,
    excerpt: excerpts.take(holder.excerpt),
  });
  const routes = new Reindexed((old) => detail.routes[old]?.map(withExcerpt));
  const sources = new Reindexed((old) => {
    const source = detail.sources[old];
    return source && { ...source, instances: source.instances.flatMap((index) => instanceAt.get(index) ?? []) };
  });
  const links = detail.links
    .filter((_, index) => linkAt.has(index))
    .map((link) => ({
      ...link,
      to: instanceAt.get(link.to) ?? 0,
      source: sources.take(link.source),
      route: routes.take(link.route),
      back: link.back && Object.fromEntries(Object.entries(link.back).map(([id, old]) => [id, linkAt.get(old) ?? -1])),
    }));
  const outputs = detail.outputs
    .filter((output) => output.sources?.length && output.sources.every(isKeptSource))
    .map((output) => ({ ...output, sources: output.sources?.flatMap((old) => sources.take(old) ?? []) }));
  const lists = { links, outputs, sources: sources.items, routes: routes.items, excerpts: excerpts.items };
  return { lists, withExcerpt };
}

/** `summary` and `targeting` still describe the whole plan. */
function subsetOf(stack: Stack, kept: Set<number>): Stack {
  const { detail } = stack;
  const { lists, withExcerpt } = reindexed(stack, kept);
  const instances = stack.instances.filter((_, index) => kept.has(index));
  const addresses = new Set(instances.map(({ address }) => address));
  const blocks = new Set([...addresses].map(blockOf));
  const modules = modulesAround(blocks);
  const ids = new Set([
    ...instances.flatMap((one) => one.causes),
    ...lists.links.flatMap((link) => Object.keys(link.back ?? {})),
  ]);
  const isBlock = (address: string): boolean => blocks.has(address);
  const isHere = ({ address }: { address: string }): boolean =>
    addresses.has(address) || isBlock(address) || modules.has(address);
  return {
    ...stack,
    instances,
    causes: stack.causes
      .filter(({ id }) => ids.has(id))
      .map((cause) => ({
        ...withCauseExcerpts(cause, (excerpt) => withExcerpt({ excerpt }).excerpt),
        roots: cause.roots.filter((root) => addresses.has(root)),
      })),
    dependencies: Object.fromEntries(
      entriesWhere(stack.dependencies, isBlock).map(([block, all]) => [block, all.filter(isBlock)]),
    ),
    findings: stack.findings.filter(isHere),
    idleEdits: undefined,
    forecast: undefined,
    detail: {
      ...detail,
      ...lists,
      trimmed: true,
      otherEdits: undefined,
      joined: undefined,
      blocks: Object.fromEntries(
        entriesWhere(detail.blocks, isBlock).map(([name, block]) => [name, withExcerpt(block)]),
      ),
      modules: Object.fromEntries(
        entriesWhere(detail.modules, (call) => modules.has(call)).map(([call, module]) => [call, withExcerpt(module)]),
      ),
      checks: detail.checks.filter(isHere),
      apply: detail.apply && {
        ...detail.apply,
        errors: detail.apply.errors.filter(({ address }) => address !== undefined && addresses.has(address)),
        unplanned: detail.apply.unplanned.filter(isHere),
        invocations: detail.apply.invocations?.filter(({ trigger }) => trigger !== undefined && addresses.has(trigger)),
      },
      earlierApply: detail.earlierApply && { dropped: [] },
      postponed: detail.postponed.filter(isHere),
      invocations: detail.invocations.filter(({ trigger }) => trigger !== undefined && addresses.has(trigger)),
    },
  };
}

/** Drops the marks on what is left out, and the names of it. */
export function withoutMarksOnTheRest(review: Review): Review {
  const { marks, hidden } = review.detail;
  const addresses = new Set(review.stacks.flatMap(({ instances }) => instances.map(({ address }) => address)));
  const subjects = review.stacks.flatMap((stack) => [
    ...stack.causes.map(({ id }) => targetKey({ plan: planIdOf(stack), cause: id })),
    ...stack.instances.map(({ address, deposed }) => targetKey({ plan: planIdOf(stack), address, deposed })),
  ]);
  const known = new Set(subjects);
  const kept = marks && marksWhere(marks, (on) => known.has(targetKey(on)));
  const notes = kept?.notes.map(({ near, ...note }) => (near && addresses.has(near) ? { ...note, near } : note)) ?? [];
  const detail = { marks: kept && { ...kept, notes }, hidden: hidden?.filter(({ address }) => addresses.has(address)) };
  return { ...review, detail: { ...review.detail, ...detail } };
}

function only(review: Review, choose: (instance: Instance) => boolean, whenNone: Refusal): Review {
  const part = trimStacks(review, "other-changes", (stack) => {
    const chosen = new Set(positionsWhere(stack.instances, choose).keys());
    return chosen.size > 0 ? subsetOf(stack, upstreamOf(stack, chosen)) : undefined;
  });
  if (part.stacks.length === 0) throw whenNone;
  return withoutMarksOnTheRest(part);
}

/** What one cause changes, in each stack that has it. Another cause stays only where it changes the same instances. */
export function onlyCause(review: Review, id: string): Review {
  const ids = review.stacks.flatMap((stack) =>
    stack.causes.map((cause) => `${cause.id} (${cause.detail.name || cause.detail.kind})`),
  );
  const advice = ids.length > 0 ? `Its first causes are ${ids.slice(0, 10).join(", ")}.` : "It has no causes.";
  return only(review, ({ causes }) => causes.includes(id), new Refusal(`This review has no cause ${id}.`, advice));
}

/** One resource, or all instances of a block or module, with the chains that lead to it. */
export function onlyResource(review: Review, address: string): Review {
  const inside = [`${address}[`, `${address}.`];
  const isNamed = (one: Instance): boolean =>
    [one.address, blockOf(one.address)].some(
      (form) => form === address || inside.some((start) => form.startsWith(start)),
    );
  const advice = "Give its whole address, in single quotes if it has brackets.";
  return only(review, isNamed, new Refusal(`This review has no resource ${address}.`, advice));
}
