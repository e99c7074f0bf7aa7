import { isSameChange } from "../../model/fingerprint.ts";
import { type Marks, mergeMarks, NO_MARKS, targetKey } from "../../model/marks.ts";
import type { Review } from "../../model/review.ts";
import { compareWith, earlierPositions } from "../../query/compare.ts";
import { carriedMarks, follows, isSameState, type Outline } from "../../query/compare-ticks.ts";
import type { Checklist } from "../../query/ticks.ts";
import { planIdOf } from "../../share/plan-id.ts";

/** The review that was open when the next one came. */
export interface Earlier {
  outline: Outline;
  marks: Marks;
  /** The ids of the plans that it has replaced in this tab. */
  replaced: string[];
}

/** How a review stands to the one that is open. */
export type Relation = "same" | "newer" | "older" | "unrelated";

/** Plans with one id can still differ in a secret, or behind an unknown value. */
function isSameChecklist(now: Checklist, before: Checklist): boolean {
  const earlier = new Map([...before.changes.values()].map((change) => [targetKey(change.on), change]));
  return [...now.changes.values()].every(({ on, fingerprint, secretPrint }) => {
    const then = earlier.get(targetKey(on));
    const secretsDiffer = secretPrint && then?.secretPrint && secretPrint !== then.secretPrint;
    return (
      !secretsDiffer && !(fingerprint && then?.fingerprint && isSameChange(fingerprint, then.fingerprint) === false)
    );
  });
}

export function relationOf(review: Review, checklists: Checklist[], { outline, replaced }: Earlier): Relation {
  const open = new Map(outline.stacks.map(({ checklist }) => [checklist.plan, checklist]));
  const isOpen = (list: Checklist): boolean =>
    open.has(list.plan) && isSameChecklist(list, open.get(list.plan) ?? list);
  if (checklists.every(isOpen)) return "same";
  if (checklists.some(({ plan }) => replaced.includes(plan))) return "older";
  if (!follows(review, outline)) return "unrelated";
  const matches = earlierPositions(review, outline.seen);
  const wasPlannedFirst = review.stacks.some(({ detail }, position) => {
    const other = outline.stacks[matches[position] ?? -1];
    return other?.plannedAt && detail.plannedAt && detail.plannedAt < other.plannedAt && isSameState(detail, other);
  });
  return wasPlannedFirst ? "older" : "newer";
}

/** The marks of an earlier plan, copied to `review`. */
export function marksFrom(earlier: Omit<Earlier, "replaced">, review: Review): Marks {
  return carriedMarks(compareWith(review, earlier.outline.seen), earlier.outline, earlier.marks, planIdOf);
}

/** Compares a newer plan with the earlier one, and hands on its ticks and notes. A link keeps its own comparison. */
export function after(earlier: Earlier, review: Review): Review {
  const hasComparison = review.stacks.some(({ detail }) => detail.comparison);
  const compared = hasComparison ? review : compareWith(review, earlier.outline.seen);
  const marks = mergeMarks(review.detail.marks ?? NO_MARKS, marksFrom(earlier, review));
  return { ...compared, detail: { ...compared.detail, marks } };
}
