import { groupBy, reachable, unique } from "../../model/collections.ts";
import type { Link } from "../../model/link.ts";
import { overlaps } from "../../model/path.ts";
import type { Stack } from "../../model/review.ts";
import { readersAlong } from "../chain.ts";
import { ownReach } from "../relatives.ts";
import { indexOf } from "../stack-index.ts";
import { instancesWhere, isData, perStack } from "./blocks.ts";
import { targetedOf } from "./targeted.ts";

/** What a wait does to the updates and replacements that it reaches. */
export interface Cost {
  /** They would not change at all. */
  only: number[];
  /** They would be updated, but not replaced. */
  escalated: number[];
  /** They would be updated or replaced all the same. */
  anyway: number[];
}

/** The instances of one data block that wait for apply. */
export interface DeferredRead {
  instances: number[];
  /** The links that defer the first of them. */
  holds: Link[];
  cost: Cost;
}

interface DeferredReads {
  /** The costliest first. */
  reads: DeferredRead[];
  cost: Cost;
}

type ReadVerdict = "only" | "escalated";

function reasonsFor(stack: Stack, instance: number): Link[] {
  return indexOf(stack)
    .linksInto(instance)
    .flatMap((link) => stack.detail.links[link] ?? [])
    .filter((link) => link.back);
}

/** A `check` block's read shows its result in the plan, and is only repeated at apply. */
export function isRepeated(stack: Stack, instance: number): boolean {
  return stack.instances[instance]?.detail.reason === "read_because_check_nested";
}

/** Finds the changes that have no reason but a deferred read. A source counts once all of its instances do. */
class Blame {
  readonly verdicts = new Map<number, ReadVerdict>();
  private readonly stack: Stack;
  private readonly blamed = new Map<number, Set<number>>();
  private readonly unexplained = new Map<number, { all: number; deciding: number }>();
  private readonly excused = new Set<Link>();

  constructor(stack: Stack, reads: number[]) {
    this.stack = stack;
    const queue = [...reads];
    for (const instance of queue) {
      for (const source of indexOf(stack).sourcesWith(instance)) {
        if (!this.completes(source, instance)) continue;
        for (const link of indexOf(stack).linksFrom(source))
          queue.push(...this.excuse(stack.detail.links[link] as Link));
      }
    }
  }

  private completes(source: number, instance: number): boolean {
    const { instances = [], path = [] } = this.stack.detail.sources[source] ?? {};
    if (this.verdicts.get(instance) === "escalated") {
      // An update may set other attributes anew as well, but it keeps the object's identity.
      const setting = reasonsFor(this.stack, instance).filter(({ into }) => overlaps(into, path));
      const isIdentity = path.length === 1 && (path[0] === "id" || path[0] === "arn");
      if (setting.length > 0 ? !setting.every((link) => this.excused.has(link)) : !isIdentity) return false;
    }
    const blamed = this.blamed.get(source) ?? new Set();
    if (blamed.has(instance)) return false;
    this.blamed.set(source, blamed.add(instance));
    return blamed.size === instances.length;
  }

  /** Returns the link's instance if that gives it a new verdict. */
  private excuse(link: Link): number[] {
    const action = this.stack.instances[link.to]?.action;
    if (!link.back || link.edit === "found" || (action !== "update" && action !== "replace")) return [];
    const decides = ({ forces, kind, into }: Link): boolean => forces ?? (kind === "trigger" || into.length === 0);
    const reasons = this.unexplained.has(link.to) ? [] : reasonsFor(this.stack, link.to);
    const left = this.unexplained.get(link.to) ?? { all: reasons.length, deciding: reasons.filter(decides).length };
    this.unexplained.set(link.to, left);
    this.excused.add(link);
    if (--left.all === 0) this.verdicts.set(link.to, "only");
    else if (action === "replace" && decides(link) && --left.deciding === 0) this.verdicts.set(link.to, "escalated");
    else return [];
    return [link.to];
  }
}

/** The updates and replacements that read these results, directly or through changes that the wait causes. */
function costOf(stack: Stack, reads: number[], verdicts: Map<number, ReadVerdict>): Cost {
  const next = readersAlong(stack, ({ back }) => !!back);
  const readers = (from: number): Iterable<number> =>
    stack.instances[from]?.action === "read" || verdicts.has(from) ? next(from) : [];
  const reached = [...reachable(reads, readers).keys()].filter((at) =>
    ["update", "replace"].includes(stack.instances[at]?.action ?? ""),
  );
  const groups = groupBy(reached, (at) => verdicts.get(at));
  return {
    only: groups.get("only") ?? [],
    escalated: groups.get("escalated") ?? [],
    anyway: groups.get(undefined) ?? [],
  };
}

function replacementsIn(stack: Stack, { only, escalated }: Cost): number {
  return escalated.length + only.filter((at) => stack.instances[at]?.action === "replace").length;
}

export function waitingReads(stack: Stack): number[] {
  return instancesWhere(stack, ({ action }) => action === "read");
}

/** A read whose own arguments change would give another result even without the wait. */
function asksTheSame(stack: Stack, read: number): boolean {
  const isVersionQuirk = (id: string): boolean => indexOf(stack).cause(id)?.detail.kind === "always-deferred";
  return reasonsFor(stack, read).every(
    ({ kind, edit, back = {} }) =>
      kind === "wait" || (kind === "unknown" && edit !== "found") || Object.keys(back).every(isVersionQuirk),
  );
}

export const deferredReadsOf = perStack((stack): DeferredReads => {
  const index = indexOf(stack);
  const waiting = waitingReads(stack);
  const blameworthy = waiting.filter((read) => !isRepeated(stack, read) && asksTheSame(stack, read));
  const { verdicts } = new Blame(stack, blameworthy);
  const reads = [...groupBy(waiting, index.blockOf).values()].map((instances) => {
    const cost = costOf(stack, instances, verdicts);
    const holds = reasonsFor(stack, instances[0] ?? -1);
    return { instances, holds, cost, replacements: replacementsIn(stack, cost) };
  });
  reads.sort((a, b) => b.replacements - a.replacements || b.cost.only.length - a.cost.only.length);
  return { reads, cost: costOf(stack, waiting, verdicts) };
});

/** The data sources that were read while planning, and for each block the changing blocks upstream of it. */
interface EarlyReads {
  instances: number[];
  /** By data block: an instance upstream of it that this plan changes after the read. */
  changesAfter: Map<string, number>;
  /** By instance, where it is sure that this very instance lies downstream of the change. */
  ownChanges: Map<number, number>;
}

export const earlyReadsOf = perStack((stack): EarlyReads => {
  const index = indexOf(stack);
  const roles = targetedOf(stack)?.roles;
  const wasRead = (at: number): boolean => roles?.[at] !== "left-out" && roles?.[at] !== "excluded";
  const instances = instancesWhere(
    stack,
    ({ action, address }, at) =>
      action === "no-op" && address.includes("data.") && isData(index.blockOf(at)) && wasRead(at),
  );
  const pending = instancesWhere(stack, ({ action }) => ["create", "update", "replace", "delete"].includes(action));
  const nearest = new Map(instances.length > 0 ? pending.toReversed().map((at) => [index.blockOf(at), at]) : []);
  for (const [block, from] of reachable([...nearest.keys()], index.dependentsOf)) {
    if (from !== undefined) nearest.set(block, nearest.get(from) ?? -1);
  }
  const blocks = unique(instances.map(index.blockOf)).filter((block) => nearest.has(block));
  const ownChanges = new Map<number, number>();
  for (const [at, from] of ownReach(stack, blocks.length > 0 ? pending : [], "downstream")) {
    ownChanges.set(at, ownChanges.get(from ?? -1) ?? at);
  }
  return { instances, ownChanges, changesAfter: new Map(blocks.map((block) => [block, nearest.get(block) ?? -1])) };
});
