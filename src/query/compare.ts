import { groupBy } from "../model/collections.ts";
import type { Novelty, Seen } from "../model/comparison.ts";
import type { Instance, Review, Stack } from "../model/review.ts";
import { isChange, shownAction } from "./actions.ts";
import { holdsOnlyPart } from "./partial.ts";

type SeenStack = Seen["stacks"][number];
type SeenChange = SeenStack["changes"][number];

function keyOf({ address, deposed }: { address: string; deposed?: string }): string {
  return deposed === undefined ? address : `${address} ${deposed}`;
}

/** A change to a secret has no print, since equal prints would prove nothing. */
function seenChange(instance: Instance): SeenChange {
  const { address, deposed, detail } = instance;
  const fingerprint = detail.secretChanges?.length ? undefined : detail.fingerprint;
  return { address, deposed, action: shownAction(instance), fingerprint };
}

/** Only the addresses and fingerprints of a review's changes. */
export function seenIn(review: Review): Seen {
  const stacks = review.stacks.map(({ instances, detail }) => ({
    name: detail.name,
    changes: instances.filter(isChange).map(seenChange),
  }));
  return { stacks, partial: holdsOnlyPart(review) };
}

/**
 * For each stack, the position of its earlier self: the one of that name, or the only one if there is one of each.
 * Namesakes pair up in order.
 */
export function matchStacks(names: string[], earlier: string[]): (number | undefined)[] {
  if (names.length === 1 && earlier.length === 1) return [0];
  const waiting = groupBy(earlier.keys(), (position) => earlier[position]);
  return names.map((name) => waiting.get(name)?.shift());
}

function noveltyOf(now: SeenChange, then: SeenChange | undefined, earlierIsPartial: boolean): Novelty | undefined {
  if (!then) return earlierIsPartial ? "unsure" : "new";
  if (now.action !== then.action) return "different";
  if (!now.fingerprint || !then.fingerprint) return "unsure";
  return now.fingerprint === then.fingerprint ? undefined : "different";
}

function compareStack(
  stack: Stack,
  earlier: SeenStack | undefined,
  partial: { now: boolean; earlier: boolean },
): Stack {
  const unmet = new Map(earlier?.changes.map((change) => [keyOf(change), change]));
  const instances = stack.instances.map((instance) => {
    if (!isChange(instance)) return instance;
    const novelty = noveltyOf(seenChange(instance), unmet.get(keyOf(instance)), partial.earlier);
    unmet.delete(keyOf(instance));
    return { ...instance, detail: { ...instance.detail, novelty } };
  });
  const gone = partial.now ? [] : [...unmet.values()].map(({ fingerprint: _, ...change }) => change);
  return { ...stack, instances, detail: { ...stack.detail, comparison: { earlier: earlier?.name, gone } } };
}

/** Records in the Review which of its changes are new, different or gone. Any older comparison is replaced. */
export function compareWith(review: Review, earlier: Review | Seen): Review {
  const seen = "formatVersion" in earlier ? seenIn(earlier) : earlier;
  const unreadable = review.detail.unreadable.map(({ name }) => name);
  // An input that cannot be read still claims its earlier self, which is then neither gone nor someone else's.
  const matches = matchStacks(
    [...review.stacks.map(({ detail }) => detail.name), ...unreadable],
    seen.stacks.map(({ name }) => name),
  );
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
