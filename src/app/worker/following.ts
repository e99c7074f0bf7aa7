// Compares each stack with the plan that it came after, and hands on that plan's ticks and notes.

import { type Marks, mergeMarks, NO_MARKS } from "../../model/marks.ts";
import type { Review, Stack } from "../../model/review.ts";
import type { Opened, OpenedSet } from "../../open/index.ts";
import { afterFailedApply } from "../../query/applied.ts";
import { compareWith } from "../../query/compare.ts";
import { follows, sameMarks } from "../../query/compare-ticks.ts";
import type { Checklist } from "../../query/ticks.ts";
import { alone, isSamePlan, marksFrom, predecessorOf, type Version, versionOf, versionsOfStack } from "./succession.ts";

export interface History {
  /** The one seen last comes first. */
  versions: Version[];
  marksOf(plan: string): Promise<Marks>;
}

export interface Followed {
  review: Review;
  /** By stack. */
  predecessors: (Version | undefined)[];
  /** By stack: the key that this very plan was open under. */
  keptKeys: (string | undefined)[];
}

type Read = Opened & Partial<Pick<OpenedSet, "uses" | "unused">>;

/** The stack's plan before this one, where that is among the inputs too. */
function previousIn({ previous, uses, review }: Read, at: number): { review: Review; version: Version } | undefined {
  const [label, stack] = [uses?.[at]?.previous?.label, review.stacks[at]];
  if (!previous || label === undefined || !stack) return undefined;
  const { review: earlier, origins } = previous.opened;
  const versions = earlier.stacks.flatMap((one, position) =>
    origins[position]?.input?.file.name === label
      ? { review: alone(earlier, one), version: versionOf(earlier, one) }
      : [],
  );
  const [best] = versionsOfStack(
    review,
    stack,
    versions.map(({ version }) => version),
  );
  const alike = versions.find(
    ({ version }) => version === best || (!best && follows(alone(review, stack), version.outline)),
  );
  return versions.length === 1 ? versions[0] : alike;
}

export async function follow(opened: Read, lists: Checklist[], { versions, marksOf }: History): Promise<Followed> {
  const { review, uses = [], unused = [] } = opened;
  const followed: Followed = { review, predecessors: [], keptKeys: [] };
  const [stacks, marks]: [Stack[], Marks[]] = [[], [review.detail.marks ?? NO_MARKS]];
  const twins = new Set(unused.flatMap(({ item, why }) => (why === "same-plan" ? item : [])));
  for (const [at, stack] of review.stacks.entries()) {
    const [list, key] = [lists[at] as Checklist, uses[at]?.key];
    // A stack that stays open beside this one is another stack.
    const besides = new Set(lists.flatMap(({ plan }, other) => (other === at || plan === list.plan ? [] : plan)));
    const related = versionsOfStack(
      review,
      stack,
      versions.filter(({ plan }) => !besides.has(plan)),
    );
    const twin = versions.find(
      ({ open, outline }) => twins.has(open?.key?.split(" ")[0] ?? "") && follows(alone(review, stack), outline),
    );
    const kept = versions.find(({ open }) => key !== undefined && open?.key === key) ?? twin;
    const before = kept?.outline.stacks[0]?.checklist;
    if (before && before.plan !== list.plan) marks.push(sameMarks(list, before, await marksOf(before.plan)));

    const given = previousIn(opened, at);
    const inSet =
      given &&
      !isSamePlan(list, given.version) &&
      (versions.find(({ plan }) => plan === given.version.plan) ?? given.version);
    const remembered = kept
      ? versions.find(({ plan }) => plan === kept.previous)
      : predecessorOf(stack, list, related, versions);
    const earlier = inSet || (remembered && !besides.has(remembered.plan) ? remembered : undefined);
    followed.predecessors.push(earlier);
    followed.keptKeys.push(kept?.open?.key);
    if (earlier) marks.push(marksFrom(earlier, await marksOf(earlier.plan), review, stack));
    // A link keeps its own comparison.
    const compared =
      earlier && !stack.detail.comparison
        ? compareWith(alone(review, stack), earlier.outline.seen)
        : alone(review, stack);
    stacks.push(...(given ? afterFailedApply(compared, given.review) : compared).stacks);
  }
  const isUnchanged = stacks.every((stack, at) => stack === review.stacks[at]) && marks.length === 1;
  return isUnchanged
    ? followed
    : { ...followed, review: { ...review, stacks, detail: { ...review.detail, marks: mergeMarks(...marks) } } };
}
