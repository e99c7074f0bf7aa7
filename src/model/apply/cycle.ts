import { groupBy, reachable } from "../collections.ts";
import type { Stack } from "../review.ts";
import type { Operation } from "./operations.ts";
import { firstHalfOf, WAIT_RULES, WaitGraph, type WaitReason, type WaitRule } from "./waits.ts";

/** For each operation, every operation that it waits for directly, with the reason. */
export type Waits = Map<number, WaitReason>[];

/** One step of a cycle. It waits for the next, and the last for the first. */
export interface CycleStep {
  operation: number;
  reason: WaitReason;
}

interface Edge {
  rule: WaitRule;
  waiter: number;
  leader: number;
}

function providerOf({ instances, detail }: Stack, { block, instances: [first = -1] }: Operation): string {
  return `${instances[first]?.detail.provider} ${detail.blocks[block]?.providerDependencies ?? ""}`;
}

const awaitedBy = (waits: Waits, start: number): Map<number, number | undefined> =>
  reachable(waits[start]?.keys() ?? [], (at) => waits[at]?.keys() ?? []);

/**
 * Every edge of the apply graph, pair by pair. Terraform leaves out a destroy edge between two providers if it would
 * close a cycle, and only then turns the edges of `create_before_destroy` around.
 */
export function exactWaits(stack: Stack, operations: Operation[]): Waits {
  const graph = new WaitGraph(stack, operations);
  const edges: Edge[] = WAIT_RULES.flatMap((rule) =>
    graph.waitsUnder(rule, true).flatMap((nodes, waiter) => {
      const reached = reachable(nodes, (node) => (node < operations.length ? [] : (graph.inputs[node] ?? [])));
      return [...reached.keys()].flatMap((leader) => (leader < operations.length ? { rule, waiter, leader } : []));
    }),
  );
  const providers = operations.map((operation) => providerOf(stack, operation));
  const waits: Waits = operations.map(() => new Map());
  const unturned: Waits = operations.map(() => new Map());
  const connect = (waiter: number, leader: number, reason: WaitReason, isTurned: boolean): void => {
    if (!waits[waiter]?.has(leader)) waits[waiter]?.set(leader, reason);
    unturned[isTurned ? leader : waiter]?.set(isTurned ? waiter : leader, reason);
  };
  operations.forEach((operation, at) => {
    const first = firstHalfOf(operations, operation);
    if (first !== undefined) connect(at, first, "replacement", operation.late);
  });
  const isOptional = ({ rule, waiter, leader }: Edge): boolean =>
    providers[waiter] !== providers[leader] &&
    (rule.reason === "destroy-last" ? rule.direction === "upstream" : rule.direction === "downstream");
  const isTurned = ({ rule }: Edge): boolean => rule.reason === "destroy-last";
  for (const edge of edges) if (!isOptional(edge)) connect(edge.waiter, edge.leader, edge.rule.reason, isTurned(edge));
  // Keeping an edge does not change what its destroy waits for, so one search per destroy is enough.
  const byDestroy = groupBy(edges.filter(isOptional), (edge) => (isTurned(edge) ? edge.waiter : edge.leader));
  for (const [destroy, optional] of byDestroy) {
    const awaited = awaitedBy(unturned, destroy);
    for (const edge of optional) {
      const closesCycle = awaited.has(isTurned(edge) ? edge.leader : edge.waiter);
      if (!closesCycle) connect(edge.waiter, edge.leader, edge.rule.reason, isTurned(edge));
    }
  }
  return waits;
}

/** The shortest cycle through any of these operations. */
export function shortestCycle(waits: Waits, candidates: number[]): CycleStep[] | undefined {
  let shortest: number[] | undefined;
  for (const start of candidates) {
    const reached = awaitedBy(waits, start);
    if (!reached.has(start)) continue;
    const way: number[] = [];
    for (let at = reached.get(start); at !== undefined; at = reached.get(at)) way.unshift(at);
    if (!shortest || way.length + 1 < shortest.length) shortest = [start, ...way];
    if (shortest.length <= 2) break;
  }
  return shortest?.map((operation, at, all) => ({
    operation,
    reason: waits[operation]?.get(all[(at + 1) % all.length] ?? -1) ?? "reference",
  }));
}
