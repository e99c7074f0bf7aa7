import type { Review, Stack } from "../model/review.ts";
import { holdsOnlyPart } from "./partial.ts";

/** Why a review does not show all that would be applied. Each counts the plans that it concerns. */
interface Unread {
  unreadable: number;
  failed: number;
  cutOff: number;
  /** States that stand where a plan should. */
  states: number;
  /** Its sender left changes out. */
  trimmed: number;
  baseSettings: number;
}

export function unreadIn(review: Review): Unread {
  const { stacks, detail } = review;
  const count = (test: (detail: Stack["detail"]) => unknown): number => stacks.filter((one) => test(one.detail)).length;
  const hasPlan = count(({ input }) => input !== "state") > 0;
  return {
    unreadable: detail.unreadable.length,
    failed: count(({ errored }) => errored),
    cutOff: count(({ gap, errored }) => gap && !errored),
    // Given no plan file, `show -json` prints the state. One that is named as a state may just accompany the plans.
    states: count(({ input, name }) => input === "state" && !(hasPlan && /state[^/]*$/i.test(name))),
    trimmed: Number(holdsOnlyPart(review) && count(({ gap }) => gap) === 0),
    baseSettings: Number(!!detail.gate?.remarks.some(({ kind }) => kind === "base-unreadable")),
  };
}

/** The base's settings may hold a gate, so there is one wherever they cannot be read. */
export const hasGate = (review: Review): boolean => !!review.detail.gate?.failOn || unreadIn(review).baseSettings > 0;
