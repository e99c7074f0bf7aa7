import { unique } from "../model/collections.ts";
import { targetKey } from "../model/marks.ts";
import type { Instance, Omission, Review, Stack } from "../model/review.ts";
import type { Excerpt } from "../model/review-parts.ts";
import { planIdOf } from "./plan-id.ts";
import { withErrorMessages, withInstanceValues, withValues } from "./values.ts";

/** Trims each stack, or drops it, and records what the Review now lacks and which plan each stack was. */
export function trimStacks(review: Review, omission: Omission, trim: (stack: Stack) => Stack | undefined): Review {
  const stacks = review.stacks.flatMap((stack) => {
    const trimmed = trim(stack);
    if (!trimmed) return [];
    const detail = { ...trimmed.detail, planId: planIdOf(stack) };
    // These digests would let a reader confirm a guess at a hidden id.
    if (omission === "values" || omission === "some-values") delete detail.objectPrints;
    // A patch quotes source, and names resources that may now be left out.
    if (omission !== "unchanged-values") detail.fixes &&= detail.fixes.map(({ patch: _, ...fix }) => fix);
    // Its words are made from values, in forms that hiding would not find.
    if (omission !== "unchanged-values" && omission !== "source") delete detail.access;
    return [{ ...trimmed, detail }];
  });
  return { ...review, stacks, detail: { ...review.detail, omitted: unique([...review.detail.omitted, omission]) } };
}

/** A fingerprint would confirm a guess at a hidden value. */
export function withoutFingerprint({ detail: { fingerprint: _, ...detail }, ...instance }: Instance): Instance {
  return { ...instance, detail };
}

/** Takes a fingerprint off a tick when the Review no longer has it on the resource. */
export function withoutStrayFingerprints(review: Review): Review {
  const { marks } = review.detail;
  if (!marks) return review;
  const printed = new Set(
    review.stacks.flatMap((stack) =>
      stack.instances
        .filter(({ detail }) => detail.fingerprint)
        .map(({ address, deposed }) => targetKey({ plan: planIdOf(stack), address, deposed })),
    ),
  );
  const ticks = marks.ticks.map(({ fingerprint, ...tick }) =>
    printed.has(targetKey(tick.on)) ? { ...tick, fingerprint } : tick,
  );
  return { ...review, detail: { ...review.detail, marks: { ...marks, ticks } } };
}

export function placeOnly({ file, line }: Excerpt): Excerpt {
  return { file, line };
}

/** What is imported or has drifted has a diff to show, although no action is planned. */
function isUnchanged({ action, imported, detail }: Instance): boolean {
  return action === "no-op" && !imported && !detail.drift;
}

export function withoutUnchangedValues(review: Review): Review {
  const hasAny = review.stacks.some((stack) =>
    stack.instances.some((instance) => isUnchanged(instance) && instance.detail.before !== undefined),
  );
  if (!hasAny) return review;
  return trimStacks(review, "unchanged-values", (stack) => ({
    ...stack,
    instances: stack.instances.map((one) => (isUnchanged(one) ? withInstanceValues(one, () => undefined) : one)),
  }));
}

/** Files and line numbers stay. */
export function withoutSource(review: Review): Review {
  if (!review.stacks.some(({ detail }) => detail.fixes || detail.excerpts.some(({ text }) => text !== undefined)))
    return review;
  return trimStacks(review, "source", (stack) => ({
    ...stack,
    detail: { ...stack.detail, excerpts: stack.detail.excerpts.map(placeOnly) },
  }));
}

/** Leaves the structure alone. Source and the messages of checks and errors go too, because they quote values. */
export function withoutValues(review: Review): Review {
  const bare = trimStacks(withoutSource(review), "values", (whole) => {
    const stack = withErrorMessages(
      withValues(whole, () => undefined),
      () => undefined,
    );
    const checks = stack.detail.checks.map((check) => ({ ...check, messages: [] }));
    return { ...stack, instances: stack.instances.map(withoutFingerprint), detail: { ...stack.detail, checks } };
  });
  return withoutStrayFingerprints(bare);
}
