import type { Review } from "../model/review.ts";

/** Whether the sender left out whole changes, and not only values or source. */
export function holdsOnlyPart({ detail }: Pick<Review, "detail">): boolean {
  return detail.omitted.includes("other-changes");
}
