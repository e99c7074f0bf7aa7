import { mergeMarks, NO_MARKS } from "../model/marks.ts";
import type { Review } from "../model/review.ts";
import { compareWith } from "../query/compare.ts";
import { carriedTicks } from "../query/compare-ticks.ts";
import { planIdOf } from "../share/plan-id.ts";

/** Marks what is new, different or gone, and keeps the earlier ticks on what is not. */
export function markedSince(review: Review, earlier: Review): Review {
  const compared = compareWith(review, earlier);
  const carried = carriedTicks(compared, earlier, earlier.detail.marks ?? NO_MARKS, planIdOf);
  if (carried.ticks.length === 0) return compared;
  return { ...compared, detail: { ...compared.detail, marks: mergeMarks(review.detail.marks ?? NO_MARKS, carried) } };
}
