import { remember, unique } from "../collections.ts";
import type { Stack } from "../review.ts";
import { type CycleStep, exactWaits, shortestCycle } from "./cycle.ts";
import { type Operation, operationsOf } from "./operations.ts";
import { firstHalfOf, WAIT_RULES, WaitGraph } from "./waits.ts";

export interface Order {
  operations: Operation[];
  /** By operation, from 0. Each waits only for operations of earlier waves. */
  waves: number[];
  /** By operation: operations that must end before it starts. Together they imply the whole order. */
  waitsFor: (readonly number[])[];
  /** Some operations could not be ordered, and stand in the last wave. */
  loops: boolean;
  /** Steps that wait for each other. Missing on a loop among too many operations to examine. */
  cycle?: CycleStep[];
}

/** With more groups than this in one module call, the graph would fill with nearly identical steps. */
const MOST_MODULE_GROUPS = 6;
/** Examining a loop compares the operations pair by pair. */
const MOST_EXAMINED = 500;

/** By node: those that list it. For an order's `waitsFor`, the operations that wait directly for each. */
export function waitersOf(inputs: (readonly number[])[]): number[][] {
  const outputs = inputs.map((): number[] => []);
  for (const [node, sources] of inputs.entries()) for (const source of sources) outputs[source]?.push(node);
  return outputs;
}

/** The nodes in topological order. Nodes that are in a cycle, or wait for one, are left out. */
function inOrder(inputs: number[][]): number[] {
  const waiting = inputs.map(({ length }) => length);
  const outputs = waitersOf(inputs);
  const ordered = [...inputs.keys()].filter((node) => waiting[node] === 0);
  for (const node of ordered) {
    for (const next of outputs[node] ?? []) {
      waiting[next] = (waiting[next] ?? 0) - 1;
      if (waiting[next] === 0) ordered.push(next);
    }
  }
  return ordered;
}

/** The first nodes of `inputs` are the operations, and the rest only pass waits along. */
function arrange(operations: Operation[], inputs: number[][]): Order {
  const count = operations.length;
  const ready: (number | undefined)[] = new Array(inputs.length);
  const behind: (readonly number[])[] = inputs.map(() => []);
  let last = 0;
  let placed = 0;
  for (const node of inOrder(inputs)) {
    const awaited = inputs[node] ?? [];
    const end = awaited.reduce((latest, input) => Math.max(latest, ready[input] ?? 0), 0) + Number(node < count);
    ready[node] = end;
    last = Math.max(last, end);
    placed += Number(node < count);
    const lists = awaited
      .map((input) => (input < count ? [input] : (behind[input] ?? [])))
      .filter(({ length }) => length);
    behind[node] = lists.length === 1 ? (lists[0] ?? []) : unique(lists.flat());
  }
  const waves = operations.map((_, at) => (ready[at] ?? last + 1) - 1);
  return { operations, waves, waitsFor: behind.slice(0, count), loops: placed < count };
}

function quickOrder(stack: Stack): Order {
  const operations = stack.detail.errored ? [] : operationsOf(stack, MOST_MODULE_GROUPS);
  const graph = new WaitGraph(stack, operations);
  const byRule = WAIT_RULES.map((rule) => graph.waitsUnder(rule));
  operations.forEach((operation, at) => {
    const awaited = byRule.flatMap((waits) => waits[at] ?? []);
    graph.inputs[at] = [firstHalfOf(operations, operation) ?? [], awaited].flat();
  });
  return arrange(operations, graph.inputs);
}

/** The quick graph has a few more edges between providers than Terraform's. Where those matter, use the exact one. */
function examinedOrder(stack: Stack): Order | undefined {
  const operations = operationsOf(stack, Number.POSITIVE_INFINITY);
  if (operations.length > MOST_EXAMINED) return undefined;
  const waits = exactWaits(stack, operations);
  const order = arrange(
    operations,
    waits.map((awaited) => [...awaited.keys()]),
  );
  if (!order.loops) return order;
  const last = Math.max(...order.waves);
  const unplaced = [...operations.keys()].filter((at) => order.waves[at] === last);
  return { ...order, cycle: shortestCycle(waits, unplaced) };
}

const orders = new WeakMap<Stack, Order>();

/** The steps of apply, in the order that Terraform's apply graph gives them. docs/apply-order.md has the rules. */
export function orderOf(stack: Stack): Order {
  return remember(orders, stack, () => {
    const quick = quickOrder(stack);
    const isLateBehindProvider = ({ late, block }: Operation): boolean =>
      late && !!stack.detail.blocks[block]?.providerDependencies;
    return ((quick.loops || quick.operations.some(isLateBehindProvider)) && examinedOrder(stack)) || quick;
  });
}
