// The edges of Terraform's apply graph, after its reference, provider, destroy-edge and create_before_destroy rules.
import { append, groupBy, remember } from "../collections.ts";
import type { Stack } from "../review.ts";
import type { Operation } from "./operations.ts";

/** Why one step waits for another. */
const WAIT_REASONS = [
  /** The two are the halves of one replacement. */
  "replacement",
  /** It depends on the other in the configuration. */
  "reference",
  /** Its provider is configured from the other. */
  "provider",
  /** It is a destroy, and so is the other, which depends on it. */
  "dependent",
  /** It is a create or update, and the other is a destroy of something that it uses or that uses it. */
  "destroy-first",
  /** The reverse of that, because the destroy is under `create_before_destroy`. */
  "destroy-last",
] as const;
export type WaitReason = (typeof WAIT_REASONS)[number];

type Test = (operation: Operation) => boolean;

/** Each operation that `waits` follows each that `leads`, in the blocks upstream or downstream of its own. */
export interface WaitRule {
  reason: WaitReason;
  waits: Test;
  leads: Test;
  direction: "upstream" | "downstream";
  /** An operation at which the search can stop: it is waited for anyway, and it waits for everything beyond it. */
  covers: Test;
}

const destroys: Test = ({ step }) => step === "delete";
const makes: Test = (operation) => !destroys(operation);
const destroysEarly: Test = (operation) => destroys(operation) && !operation.late;
const destroysLate: Test = ({ late }) => late;
const asConfigured =
  (test: Test): Test =>
  (operation) =>
    test(operation) && !operation.recorded;

export const WAIT_RULES: readonly WaitRule[] = [
  { reason: "reference", waits: makes, leads: makes, direction: "upstream", covers: makes },
  { reason: "provider", waits: destroys, leads: makes, direction: "upstream", covers: makes },
  { reason: "destroy-first", waits: makes, leads: destroysEarly, direction: "upstream", covers: asConfigured(makes) },
  {
    reason: "destroy-last",
    waits: destroysLate,
    leads: makes,
    direction: "downstream",
    covers: asConfigured(destroysLate),
  },
  { reason: "dependent", waits: destroys, leads: destroys, direction: "downstream", covers: asConfigured(destroys) },
  {
    reason: "destroy-first",
    waits: makes,
    leads: destroysEarly,
    direction: "downstream",
    covers: asConfigured(destroysEarly),
  },
  { reason: "destroy-last", waits: destroysLate, leads: makes, direction: "upstream", covers: makes },
];

/** These rules use the dependencies in the state, within one module instance. The others use the configuration. */
const followsState = ({ reason }: WaitRule): boolean => reason !== "reference" && reason !== "provider";

const areApart = ({ moduleGroup: a }: Operation, { moduleGroup: b }: Operation): boolean =>
  !!a && !!b && a.call === b.call && a.number !== b.number;

/** The first half of a replacement, if this is the second. */
export function firstHalfOf(operations: Operation[], operation: Operation): number | undefined {
  const { other } = operation;
  if (other === undefined) return undefined;
  return (destroys(operation) ? operation.late : !operations[other]?.late) ? other : undefined;
}

/**
 * What each node waits for. The first nodes are the operations. The rest are relays: each stands for one block under
 * one rule and passes the wait along, so that the graph grows with the dependencies, not with the pairs of operations.
 */
export class WaitGraph {
  readonly inputs: number[][];
  private readonly stack: Stack;
  private readonly operations: Operation[];
  private readonly byBlock: Map<string, number[]>;
  private readonly dependents = new Map<string, string[]>();
  /** By block, the operations whose recorded dependencies name it. */
  private readonly recordedBy = new Map<string, number[]>();

  constructor(stack: Stack, operations: Operation[]) {
    this.stack = stack;
    this.operations = operations;
    this.inputs = operations.map(() => []);
    this.byBlock = groupBy(operations.keys(), (at) => this.at(at).block);
    for (const [block, upstream] of Object.entries(stack.dependencies))
      for (const other of upstream) append(this.dependents, other, block);
    operations.forEach(({ recorded = [] }, at) => {
      for (const block of recorded) append(this.recordedBy, block, at);
    });
  }

  /** For each operation, the nodes that it waits for under one rule. `isComplete` keeps the waits that others imply. */
  waitsUnder(rule: WaitRule, isComplete = false): number[][] {
    if (!this.operations.some(rule.leads)) return [];
    const relaysByGroup = new Map<string, Map<string, number>>();
    return this.operations.map((waiter) => {
      if (!rule.waits(waiter)) return [];
      const group = followsState(rule) ? JSON.stringify(waiter.moduleGroup) : "";
      const relays = remember(relaysByGroup, group, () => new Map<string, number>());
      const { leaders, blocks } = this.startsOf(rule, waiter);
      const counted = leaders.filter((at) => rule.leads(this.at(at)) && !areApart(waiter, this.at(at)));
      return [...counted, ...this.relaysFor(rule, waiter, blocks, relays, isComplete)];
    });
  }

  private at(operation: number): Operation {
    return this.operations[operation] as Operation;
  }

  private next({ direction }: WaitRule, block: string): readonly string[] {
    return (direction === "upstream" ? this.stack.dependencies[block] : this.dependents.get(block)) ?? [];
  }

  /** The operations that the state names outright, and the blocks where a walk through the configuration starts. */
  private startsOf(
    rule: WaitRule,
    { block, recorded, moduleGroup }: Operation,
  ): { leaders: number[]; blocks: readonly string[] } {
    if (rule.reason === "provider")
      return { leaders: [], blocks: this.stack.detail.blocks[block]?.providerDependencies ?? [] };
    if (rule.direction === "downstream")
      return { leaders: this.recordedBy.get(block) ?? [], blocks: this.next(rule, block) };
    // OpenTofu joins a direct reference within the module instance, and only what lies further up across all of them.
    if (rule.reason === "reference" && moduleGroup && this.stack.detail.tool === "opentofu") {
      const direct = this.next(rule, block);
      const leaders = direct.flatMap((other) => this.byBlock.get(other) ?? []);
      return { leaders, blocks: direct.flatMap((other) => this.next(rule, other)) };
    }
    if (!recorded || !followsState(rule)) return { leaders: [], blocks: this.next(rule, block) };
    return { leaders: recorded.flatMap((other) => this.byBlock.get(other) ?? []), blocks: [] };
  }

  private relaysFor(
    rule: WaitRule,
    waiter: Operation,
    starts: readonly string[],
    relays: Map<string, number>,
    isComplete: boolean,
  ): number[] {
    const unfilled: string[] = [];
    const relayOf = (block: string): number =>
      remember(relays, block, () => {
        unfilled.push(block);
        return this.inputs.push([]) - 1;
      });
    const leads = (other: Operation): boolean =>
      rule.leads(other) &&
      !(followsState(rule) && areApart(waiter, other)) &&
      !(rule.direction === "downstream" && other.recorded);
    const covers = (other: Operation): boolean => !isComplete && rule.covers(other) && !other.moduleGroup;
    const first = starts.map(relayOf);
    for (const block of unfilled) {
      const here = this.byBlock.get(block) ?? [];
      const further = here.some((at) => covers(this.at(at))) ? [] : this.next(rule, block).map(relayOf);
      this.inputs[relayOf(block)] = [...here.filter((at) => leads(this.at(at))), ...further];
    }
    return first;
  }
}
