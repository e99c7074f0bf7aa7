import type { Review } from "../model/review.ts";
import { withoutValues } from "./omit.ts";
import { onlyPrintableValues, printableStackOf } from "./printable.ts";

/** `changed` keeps what `terraform plan` prints. With no choice, a plan gets that and a state keeps `all`. */
export type ValuesChoice = "all" | "changed" | "none" | undefined;

/** Every Review that leaves the machine, in any form, passes through here. */
export function withChosenValues(review: Review, values?: ValuesChoice): Review {
  if (values === "all") return review;
  return values === "none" ? withoutValues(review) : onlyPrintableValues(review, values === undefined);
}

/** For text and Markdown, which list only changes, and so have no need to say that the rest is left out. */
export function withValuesToTell(review: Review, values?: ValuesChoice): Review {
  if (values === "all" || values === "none") return withChosenValues(review, values);
  return { ...review, stacks: review.stacks.map(printableStackOf(review, values === undefined)) };
}
