import { groupBy, remember, unique } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { configuredGraph, perStack, storedGraph } from "./blocks.ts";
import { type Operation, operationsOf } from "./operations.ts";

export interface Order {
  operations: Operation[];
  /** By operation, from 0. Each waits only for operations of earlier waves. */
  waves: number[];
  /** By operation: operations that must end before it starts. Together they imply the whole order. */
  waitsFor: (readonly number[])[];
  /** The recorded dependencies form a loop, so the last wave holds operations that could not be ordered. */
  loops: boolean;
}

/** Each operation that `waits` follows each that `leads`, in every block that `next` reaches from its own. */
interface Rule {
  next(block: string): readonly string[];
  leads(operation: Operation): boolean;
  waits(operation: Operation): boolean;
  /** Whether this operation already follows all that leads beyond its block, so that the wait can stop there. */
  covers?(operation: Operation): boolean;
  /** The blocks whose waiting operations a block follows under another rule, and with them all that they wait for. */
  alsoFollows?(block: string): readonly string[];
}

const destroys = ({ step }: Operation): boolean => step === "delete";
const makes = (operation: Operation): boolean => !destroys(operation);
const destroysEarly = (operation: Operation): boolean => destroys(operation) && !operation.late;
const destroysLate = ({ late }: Operation): boolean => late;
/** Only an object that exists has used anything before. */
const remakes = (operation: Operation): boolean =>
  operation.step === "update" || (operation.step === "create" && operation.other !== undefined);

function rulesOf(stack: Stack): Rule[] {
  const [configured, stored] = [configuredGraph(stack), storedGraph(stack)];
  return [
    { waits: makes, leads: makes, next: configured.before },
    { waits: destroys, leads: destroys, next: stored.after },
    { waits: makes, leads: destroysEarly, next: stored.after, covers: destroys },
    { waits: remakes, leads: destroysEarly, next: stored.before, alsoFollows: configured.before },
    { waits: destroysLate, leads: remakes, next: stored.after },
    { waits: destroysLate, leads: makes, next: stored.before },
  ];
}

/**
 * What each node waits for. The first nodes are the operations. The rest each stand for one block under one rule, and
 * pass the wait along, so that the graph grows with the dependencies and not with the pairs of operations.
 */
function waitGraph(stack: Stack, operations: Operation[]): number[][] {
  const inputs = operations.map((operation): number[] => {
    const { other } = operation;
    const isSecond = other !== undefined && (destroys(operation) ? operation.late : !operations[other]?.late);
    return isSecond ? [other] : [];
  });
  const byBlock = groupBy(operations.keys(), (at) => operations[at]?.block);
  const within = (block: string, keep: (operation: Operation) => boolean): number[] =>
    (byBlock.get(block) ?? []).filter((at) => keep(operations[at] as Operation));
  for (const { waits, leads, next, covers = waits, alsoFollows } of rulesOf(stack)) {
    if (!operations.some(leads)) continue;
    const relays = new Map<string, number>();
    const relayOf = (block: string): number => remember(relays, block, () => inputs.push([]) - 1);
    operations.forEach((operation, at) => {
      if (!waits(operation)) return;
      const followed = new Set(alsoFollows?.(operation.block).filter((other) => within(other, waits).length > 0));
      const awaited = next(operation.block).flatMap((other) =>
        followed.has(other) ? within(other, leads) : relayOf(other),
      );
      inputs[at] = [...(inputs[at] ?? []), ...awaited];
    });
    for (const [block, relay] of relays) {
      const leading = within(block, leads);
      const passesItself = leading.some((at) => covers(operations[at] as Operation));
      inputs[relay] = passesItself ? leading : [...leading, ...next(block).map(relayOf)];
    }
  }
  return inputs;
}

/** Each node after all that it waits for. Nodes in a loop, or behind one, are missing. */
function inOrder(inputs: number[][]): number[] {
  const waiting = inputs.map(({ length }) => length);
  const outputs = inputs.map((): number[] => []);
  for (const [node, sources] of inputs.entries()) for (const source of sources) outputs[source]?.push(node);
  const ordered = [...inputs.keys()].filter((node) => waiting[node] === 0);
  for (const node of ordered) {
    for (const next of outputs[node] ?? []) {
      waiting[next] = (waiting[next] ?? 0) - 1;
      if (waiting[next] === 0) ordered.push(next);
    }
  }
  return ordered;
}

function wavesOf(
  operations: Operation[],
  inputs: number[][],
  ordered: number[],
  earliest: (at: number) => number,
): number[] {
  const ready: number[] = new Array(inputs.length);
  for (const node of ordered) {
    const start = (inputs[node] ?? []).reduce((latest, input) => Math.max(latest, ready[input] ?? 0), 0);
    ready[node] = node < operations.length ? Math.max(start, earliest(node)) + 1 : start;
  }
  const last = ready.reduce((latest, wave) => Math.max(latest, wave), 0);
  return operations.map((_, at) => (ready[at] ?? last + 1) - 1);
}

/** A late destroy also follows the updates of what used it before, which the Review may not record. */
export function followsUnseenUpdates({ late, other }: Operation): boolean {
  return late && other === undefined;
}

export const orderOf = perStack((stack): Order => {
  const operations = stack.detail.errored ? [] : operationsOf(stack);
  const inputs = waitGraph(stack, operations);
  const ordered = inOrder(inputs);
  const afterUpdates = wavesOf(operations, inputs, ordered, () => 0).reduce(
    (latest, wave, at) => (operations[at]?.step === "update" ? Math.max(latest, wave + 1) : latest),
    0,
  );
  const waves = wavesOf(operations, inputs, ordered, (at) =>
    followsUnseenUpdates(operations[at] as Operation) ? afterUpdates : 0,
  );
  const behind: (readonly number[])[] = inputs.map(() => []);
  for (const node of ordered) {
    const lists = (inputs[node] ?? []).map((input) => (input < operations.length ? [input] : (behind[input] ?? [])));
    const filled = lists.filter(({ length }) => length > 0);
    behind[node] = filled.length === 1 ? (filled[0] ?? []) : unique(filled.flat());
  }
  const placed = ordered.filter((node) => node < operations.length).length;
  return { operations, waves, waitsFor: behind.slice(0, operations.length), loops: placed < operations.length };
});
