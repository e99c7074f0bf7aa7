import { lazy, sameJson, unique } from "../model/collections.ts";
import type { Review } from "../model/review.ts";
import { textsOf, type ValueChoice } from "./hide.ts";
import { planIdOf } from "./plan-id.ts";

/** A choice that was made earlier, with the ids of the plans that it was used on. */
export interface RememberedChoice extends ValueChoice {
  texts: string[];
  plans: string[];
}

/** A shorter text may stand in an unrelated plan by chance. */
const SHORTEST_DISTINCTIVE_TEXT = 8;

export function isSameChoice(one: ValueChoice, other: ValueChoice): boolean {
  return one.address === other.address && sameJson(one.path, other.path);
}

/** The earlier choices that have something to hide in this review or in its notes, each with all its texts. */
export function choicesFor(review: Review, remembered: RememberedChoice[]): ValueChoice[] {
  const json = lazy(() => JSON.stringify(review));
  const standsInReview = (text: string): boolean =>
    text.length >= SHORTEST_DISTINCTIVE_TEXT && json().includes(JSON.stringify(text).slice(1, -1));
  return remembered.flatMap(({ plans, ...choice }) => {
    const found = textsOf(review, choice);
    const isForThisPlan = review.stacks.some((stack) => plans.includes(planIdOf(stack)));
    const applies = found.length > 0 || choice.texts.some((text) => isForThisPlan || standsInReview(text));
    return applies ? [{ ...choice, texts: unique([...choice.texts, ...found]) }] : [];
  });
}
