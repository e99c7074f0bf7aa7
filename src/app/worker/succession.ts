import { type Marks, mergeMarks, NO_MARKS } from "../../model/marks.ts";
import type { Opened } from "../../open/index.ts";
import { compareWith } from "../../query/compare.ts";
import { carriedTicks, follows, type Outline } from "../../query/compare-ticks.ts";
import { planIdOf } from "../../share/plan-id.ts";

/** The review that was open when the next one came. */
export interface Earlier {
  outline: Outline;
  marks: Marks;
}

/** A colleague's link to the same plan is only merged, and one that brings a comparison keeps it. */
function isNextPlan({ review, canReveal: isFromPlans }: Opened, { outline }: Earlier): boolean {
  const earlierPlans = new Set(outline.checklists.map(({ plan }) => plan));
  const speaksForItself = review.stacks.some((stack) => stack.detail.comparison || earlierPlans.has(planIdOf(stack)));
  return (isFromPlans || !speaksForItself) && follows(review, outline);
}

/** Holds a later plan of the same configuration against the earlier one, and hands on its ticks and notes. */
export function after(earlier: Earlier | undefined, opened: Opened): Opened {
  if (!earlier || !isNextPlan(opened, earlier)) return opened;
  const compared = compareWith(opened.review, earlier.outline.seen);
  const carried = carriedTicks(compared, earlier.outline, earlier.marks, planIdOf);
  const marks = mergeMarks(compared.detail.marks ?? NO_MARKS, carried);
  return { ...opened, review: { ...compared, detail: { ...compared.detail, marks } } };
}
