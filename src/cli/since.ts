import { hasMarks, marksWhere, mergeMarks, NO_MARKS } from "../model/marks.ts";
import type { Review } from "../model/review.ts";
import { afterFailedApply } from "../query/applied.ts";
import { compareWith } from "../query/compare.ts";
import { carriedMarks, outlineOf } from "../query/compare-ticks.ts";
import { planIdOf } from "../share/plan-id.ts";

/** Marks what is new, different or gone. It keeps the earlier notes, and the earlier ticks on what is the same. */
export function markedSince(review: Review, earlier: Review): Review {
  const compared = afterFailedApply(compareWith(review, earlier), earlier);
  const before = earlier.detail.marks;
  if (!before) return compared;
  const plans = new Set(compared.stacks.map(planIdOf));
  const marks = mergeMarks(
    review.detail.marks ?? NO_MARKS,
    marksWhere(before, ({ plan }) => plans.has(plan)),
    carriedMarks(compared, outlineOf(earlier, planIdOf), before, planIdOf),
  );
  return hasMarks(marks) ? { ...compared, detail: { ...compared.detail, marks } } : compared;
}
