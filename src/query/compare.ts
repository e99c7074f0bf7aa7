import { append, groupBy, reachable } from "../model/collections.ts";
import type { Comparison, Novelty, Seen } from "../model/comparison.ts";
import { digest } from "../model/digest.ts";
import { isSameChange } from "../model/fingerprint.ts";
import type { Instance, Output, Review, Stack } from "../model/review.ts";
import { isChange, shownAction } from "./actions.ts";
import { holdsOnlyPart } from "./partial.ts";

type SeenStack = Seen["stacks"][number];
type SeenChange = SeenStack["changes"][number];
type Partiality = { now: boolean; earlier: boolean };

const WITHHELD = /"\$":"(sensitive|hidden)"|\((sensitive|hidden)\)/;

function keyOf({ address, deposed }: { address: string; deposed?: string }): string {
  return deposed === undefined ? address : `${address} ${deposed}`;
}

/** A change to a secret gets no fingerprint: once masked, different secrets would look equal. */
function seenChange(instance: Instance): SeenChange {
  const { address, deposed, detail } = instance;
  const fingerprint = detail.secretChanges?.length ? undefined : detail.fingerprint;
  return { address, deposed, action: shownAction(instance), fingerprint };
}

function seenOutput({ name, action, before, after }: Output): SeenChange {
  const sides = JSON.stringify([before, after], (_, part) => (part?.$ === "unknown" ? { $: "unknown" } : part));
  const isKnown = (before !== undefined || after !== undefined) && !WITHHELD.test(sides);
  return { address: name, action, fingerprint: isKnown ? digest(sides, 10) : undefined };
}

function seenOutputs({ detail }: Stack): SeenChange[] {
  return detail.outputs.filter(({ action }) => action !== "no-op").map(seenOutput);
}

export function seenStack(stack: Stack): SeenStack {
  return {
    name: stack.detail.name,
    changes: stack.instances.filter(isChange).map(seenChange),
    outputs: seenOutputs(stack),
    ...(stack.detail.input === "printed-plan" && { printed: true as const }),
  };
}

/** Only the addresses and fingerprints of a review's changes. */
export function seenIn(review: Review): Seen {
  return { stacks: review.stacks.map(seenStack), partial: holdsOnlyPart(review) };
}

/**
 * For each stack, its position in the earlier review: the one of that name, or the only one if there is one of each.
 * Stacks with the same name are paired in order.
 */
export function matchStacks(names: string[], earlier: string[]): (number | undefined)[] {
  if (names.length === 1 && earlier.length === 1) return [0];
  const waiting = groupBy(earlier.keys(), (position) => earlier[position]);
  return names.map((name) => waiting.get(name)?.shift());
}

/**
 * An unreadable input is still paired with its earlier stack, so that this stack is not reported as gone or paired with
 * another.
 */
export function earlierPositions({ stacks, detail }: Review, seen: Seen): (number | undefined)[] {
  return matchStacks(
    [...stacks.map((stack) => stack.detail.name), ...detail.unreadable.map(({ name }) => name)],
    seen.stacks.map(({ name }) => name),
  );
}

function noveltyOf(now: SeenChange, then: SeenChange | undefined, earlierIsPartial: boolean): Novelty | undefined {
  if (!then) return earlierIsPartial ? "unsure" : "new";
  if (now.action !== then.action) return "different";
  const isSame = now.fingerprint && then.fingerprint ? isSameChange(now.fingerprint, then.fingerprint) : undefined;
  if (isSame === undefined) return "unsure";
  return isSame ? undefined : "different";
}

/** Whether each change is new or different, by its key, and the earlier changes that are gone. */
function compareChanges(
  changes: SeenChange[],
  earlier: SeenChange[],
  partial: Partiality,
): { novelties: Map<string, Novelty | undefined>; gone: Comparison["gone"] } {
  const before = new Map(earlier.map((change) => [keyOf(change), change]));
  const novelties = new Map(
    changes.map((now) => [keyOf(now), noveltyOf(now, before.get(keyOf(now)), partial.earlier)]),
  );
  const gone = partial.now ? [] : earlier.filter((change) => !novelties.has(keyOf(change)));
  return { novelties, gone: gone.map(({ fingerprint: _, ...change }) => change) };
}

/** What takes its value from a deferred read shows only as unknown, so it differs when that read does. */
function passOnFromReads({ instances, detail }: Stack, novelties: (Novelty | undefined)[]): void {
  if (!instances.some(({ action }, position) => action === "read" && novelties[position])) return;
  const readers = new Map<number, number[]>();
  for (const [source, links] of groupBy(detail.links, ({ kind, source }) =>
    kind === "unknown" ? source : undefined,
  )) {
    const reads = detail.sources[source ?? -1]?.instances.filter((position) => instances[position]?.action === "read");
    // Walks from reads to sources to readers, so that a splat does not need an edge for every pair.
    const between = -1 - (source ?? 0);
    for (const read of reads ?? []) append(readers, read, between);
    if (reads?.length) for (const { to } of links) append(readers, between, to);
  }
  for (const novelty of ["different", "unsure"] as const) {
    const starts = [...readers.keys()].filter((read) => novelties[read] === novelty);
    for (const reader of reachable(starts, (position) => readers.get(position) ?? []).keys()) {
      if (reader >= 0) novelties[reader] ??= novelty;
    }
  }
}

function compareOutputs(stack: Stack, earlier: SeenStack | undefined, partial: Partiality): Comparison["outputs"] {
  if (!earlier?.outputs) return undefined;
  const { novelties, gone } = compareChanges(seenOutputs(stack), earlier.outputs, partial);
  const outputs = [
    ...[...novelties].flatMap(([name, novelty]) => (novelty ? [{ name, novelty }] : [])),
    ...gone.map(({ address }) => ({ name: address, novelty: "gone" as const })),
  ];
  return outputs.length > 0 ? outputs : undefined;
}

/** One change has another fingerprint in a printed plan, so across the two forms only the actions can be compared. */
function comparable({ detail }: Stack, earlier: SeenStack): SeenStack {
  if (!!earlier.printed === (detail.input === "printed-plan")) return earlier;
  const bare = ({ fingerprint: _, ...change }: SeenChange): SeenChange => change;
  return { ...earlier, changes: earlier.changes.map(bare), outputs: earlier.outputs?.map(bare) };
}

/** What is new or different, by position, and what is gone. */
export function comparisonOf(
  stack: Stack,
  seen: SeenStack | undefined,
  partial: Partiality = { now: false, earlier: false },
): { novelties: (Novelty | undefined)[]; comparison: Comparison } {
  const earlier = seen && comparable(stack, seen);
  const changes = stack.instances.filter(isChange).map(seenChange);
  const { novelties: byKey, gone } = compareChanges(changes, earlier?.changes ?? [], partial);
  const novelties = stack.instances.map((instance) => (isChange(instance) ? byKey.get(keyOf(instance)) : undefined));
  passOnFromReads(stack, novelties);
  return { novelties, comparison: { earlier: earlier?.name, gone, outputs: compareOutputs(stack, earlier, partial) } };
}

function compareStack(stack: Stack, seen: SeenStack | undefined, partial: Partiality): Stack {
  const { novelties, comparison } = comparisonOf(stack, seen, partial);
  const instances = stack.instances.map((instance, position) =>
    isChange(instance) ? { ...instance, detail: { ...instance.detail, novelty: novelties[position] } } : instance,
  );
  return { ...stack, instances, detail: { ...stack.detail, comparison } };
}

/** Records in the Review which of its changes are new, different or gone. Any older comparison is replaced. */
export function compareWith(review: Review, earlier: Review | Seen): Review {
  const seen = "formatVersion" in earlier ? seenIn(earlier) : earlier;
  const matches = earlierPositions(review, seen);
  const partial = { now: holdsOnlyPart(review), earlier: seen.partial };
  const stacks = review.stacks.map((stack, position) =>
    stack.detail.input === "state" ? stack : compareStack(stack, seen.stacks[matches[position] ?? -1], partial),
  );
  const matched = new Set(matches);
  const goneStacks = seen.stacks
    .filter(({ changes }, position) => !partial.now && !matched.has(position) && changes.length > 0)
    .map(({ name, changes }) => ({ name, changes: changes.length }));
  return {
    ...review,
    stacks,
    detail: { ...review.detail, goneStacks: goneStacks.length > 0 ? goneStacks : undefined },
  };
}
