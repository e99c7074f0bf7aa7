import { append, remember, unique } from "../model/collections.ts";
import type { StackRead } from "../model/forecast.ts";
import type { Review, Stack } from "../model/review.ts";

/** All that one stack reads of another. */
export interface StackEdge {
  from: number;
  to: number;
  reads: StackRead[];
}

export interface StackOrder {
  edges: StackEdge[];
  /** The stacks that read or are read, each round after the rounds that it reads. */
  rounds: number[][];
}

const positions = new WeakMap<Stack[], Map<string, number[]>>();

/** Reviews that are opened together may use the same names. A stack means the nearest one of that name. */
export function stackNamed({ stacks }: Review, name: string | undefined, near: number): number | undefined {
  const byName = remember(positions, stacks, () => {
    const found = new Map<string, number[]>();
    for (const [position, { detail }] of stacks.entries()) append(found, detail.name, position);
    return found;
  });
  const namesakes = (name === undefined ? undefined : byName.get(name))?.filter((position) => position !== near);
  return namesakes?.toSorted((a, b) => Math.abs(a - near) - Math.abs(b - near))[0];
}

export const readsOf = (stack: Stack | undefined): StackRead[] => stack?.detail.joined?.reads ?? [];

function edgesOf(review: Review): StackEdge[] {
  return review.stacks.flatMap((stack, to) => {
    const byUpstream = new Map<number, StackRead[]>();
    for (const read of readsOf(stack)) {
      const from = stackNamed(review, read.stack, to);
      if (from !== undefined) append(byUpstream, from, read);
    }
    return Array.from(byUpstream, ([from, reads]) => ({ from, to, reads }));
  });
}

export const closesCycle = ({ reads }: StackEdge): boolean => reads.some(({ problem }) => problem === "cycle");

/** Which stack reads which, and so in which order they are to be applied. */
export function stackOrder(review: Review): StackOrder {
  const edges = edgesOf(review);
  const [waiting, readers] = [new Map<number, number>(), new Map<number, number[]>()];
  for (const { from, to } of edges.filter((edge) => !closesCycle(edge))) {
    waiting.set(to, (waiting.get(to) ?? 0) + 1);
    append(readers, from, to);
  }
  const isReady = (reader: number): boolean => waiting.set(reader, (waiting.get(reader) ?? 0) - 1).get(reader) === 0;
  const rounds: number[][] = [];
  let round = unique(edges.flatMap(({ from, to }) => [from, to])).filter((stack) => !waiting.has(stack));
  for (; round.length > 0; round = round.flatMap((stack) => readers.get(stack) ?? []).filter(isReady))
    rounds.push(round.sort((a, b) => a - b));
  return { edges, rounds };
}

/** The outputs that a stack's plan or forecast changes or removes. */
export function changingOutputs({ detail }: Stack): string[] {
  const planned = detail.outputs.filter(({ action }) => action !== "no-op").map(({ name }) => name);
  return unique([...planned, ...(detail.joined?.outputs ?? []).map(({ address }) => address.slice("output.".length))]);
}

/**
 * The outputs that change or go while no stack reads them. If no stack reads another, the stacks are unrelated and
 * nothing is listed.
 */
export function unreadOutputs(review: Review, { edges }: StackOrder): { stack: number; output: string }[] {
  const read = new Set(
    edges.flatMap(({ from, reads }) => reads.flatMap(({ outputs }) => outputs.map((name) => `${from} ${name}`))),
  );
  // Without its source, it cannot be told which outputs a stack uses.
  const mayBeRead = new Set(
    edges.filter(({ to }) => review.stacks[to]?.detail.configuration !== "source").map(({ from }) => from),
  );
  const doubted = new Set(review.stacks.flatMap(readsOf).flatMap(({ candidates = [] }) => candidates));
  return (edges.length > 0 ? review.stacks : []).flatMap(({ detail }, stack) =>
    (mayBeRead.has(stack) || doubted.has(detail.name) ? [] : detail.outputs)
      .filter(({ name, action }) => (action === "update" || action === "delete") && !read.has(`${stack} ${name}`))
      .map(({ name }) => ({ stack, output: name })),
  );
}

/** An upstream stack is drawn and selected like a cause, under this id. */
export function upstreamId(name: string): string {
  return `stack ${name}`;
}
