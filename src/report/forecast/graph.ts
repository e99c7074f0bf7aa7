import { unique } from "../../model/collections.ts";
import type { Review } from "../../model/review.ts";
import { coverageOf } from "../../query/coverage.ts";
import { changingOutputs, closesCycle, type StackEdge, stackOrder } from "../../query/stack-order.ts";

export interface StackGraphEdge {
  from: number;
  to: number;
  /** The outputs or objects that are read, those that change first. */
  labels: { name: string; changes: boolean }[];
  isGuess: boolean;
  isCycle: boolean;
}

/** The stacks that read each other, in apply order. */
export interface StackGraph {
  rounds: number[][];
  edges: StackGraphEdge[];
  /** By stack. */
  names: string[];
  /** By stack: how many resources the forecast lists. */
  forecasts: number[];
  /** By stack: what its card says if it has no change to count. */
  quiet: string[];
}

function edgeOf(review: Review, edge: StackEdge, changing: Set<string>[]): StackGraphEdge {
  const { from, to, reads } = edge;
  const objects = reads.flatMap(({ object }) => object ?? []);
  const upstream = review.stacks[from];
  const isChanged = (address: string): boolean =>
    [...(upstream?.instances ?? []), ...(upstream?.forecast ?? [])].some(
      (one) => one.address === address && one.action !== "no-op",
    );
  const labels = [
    ...unique(reads.flatMap(({ outputs }) => outputs)).map((name) => ({ name, changes: !!changing[from]?.has(name) })),
    ...unique(objects).map((name) => ({ name, changes: isChanged(name) })),
  ].sort((a, b) => Number(b.changes) - Number(a.changes));
  return {
    from,
    to,
    labels,
    isGuess: reads.every(({ evidence }) => evidence === "inferred"),
    isCycle: closesCycle(edge),
  };
}

export function stackGraph(review: Review): StackGraph {
  const { rounds, edges } = stackOrder(review);
  const changing = review.stacks.map((stack) => new Set(changingOutputs(stack)));
  return {
    rounds,
    edges: edges.map((edge) => edgeOf(review, edge, changing)),
    names: review.stacks.map(({ detail }) => detail.name),
    forecasts: review.stacks.map(({ forecast = [] }) => forecast.length),
    quiet: review.stacks.map((stack) =>
      coverageOf(stack).configuration ? "Changes not known" : "No resource changes",
    ),
  };
}
