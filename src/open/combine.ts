import { unique } from "../model/collections.ts";
import { mergeMarks } from "../model/marks.ts";
import type { Path } from "../model/path.ts";
import { FORMAT_VERSION, type Review } from "../model/review.ts";
import type { Part } from "./input.ts";
import { type Revealed, revealValue } from "./reveal.ts";

export interface Opened {
  review: Review;
  /** What a link or page was showing when it was made. */
  view?: URLSearchParams;
  /** A masked value, for the screen of someone who opened the plan itself. Never export it. */
  reveal(stack: number, instance: number, path: Path): Revealed | undefined;
  canReveal: boolean;
}

export function combine(parts: Part[], unreadable: Review["detail"]["unreadable"]): Opened {
  const details = parts.map(({ review }) => review.detail);
  const marks = details.flatMap((detail) => detail.marks ?? []);
  const goneStacks = details.flatMap((detail) => detail.goneStacks ?? []);
  const review: Review = {
    formatVersion: FORMAT_VERSION,
    stacks: parts.flatMap((part) => part.review.stacks),
    detail: {
      omitted: unique(details.flatMap((detail) => detail.omitted)),
      unreadable: [...details.flatMap((detail) => detail.unreadable), ...unreadable],
      ...(goneStacks.length > 0 && { goneStacks }),
      ...(marks.length > 0 && { marks: marks.reduce(mergeMarks) }),
    },
  };
  const plans = parts.flatMap((part) => part.review.stacks.map((_, index) => part.plans[index]));
  return {
    review,
    view: parts.length === 1 ? parts[0]?.view : undefined,
    canReveal: plans.some(Boolean),
    reveal: (stack, instance, path) => revealValue(plans[stack], review.stacks[stack]?.instances[instance], path),
  };
}
