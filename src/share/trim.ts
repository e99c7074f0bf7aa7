import type { Review } from "../model/review.ts";
import { type ValuesChoice, withChosenValues } from "./chosen-values.ts";
import { hideValues, type ValueChoice } from "./hide.ts";
import { withoutSource } from "./omit.ts";
import { onlyCause, onlyResource } from "./subset.ts";

/** What the author chose to share. The Share dialog and the CLI's flags both come down to this. */
export interface Trimming {
  values?: ValuesChoice;
  source: boolean;
  hide?: ValueChoice[];
  cause?: string;
  address?: string;
}

export interface Trimmed {
  review: Review;
  /** A hidden value's text is also a name, such as the key in an address, and so is still there. */
  hiddenTextRemains: boolean;
}

export function trim(whole: Review, { values, source, hide = [], cause, address }: Trimming): Trimmed {
  // Hiding comes first: a chosen value may sit on an instance that is dropped, and have copies that are not.
  const hiding = hideValues(whole, hide);
  let review = withChosenValues(hiding.review, values);
  if (cause !== undefined) review = onlyCause(review, cause);
  if (address !== undefined) review = onlyResource(review, address);
  if (!source) review = withoutSource(review);
  return { review, hiddenTextRemains: hiding.isNamedIn(review) };
}
