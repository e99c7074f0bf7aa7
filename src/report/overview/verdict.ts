// The first two lines of the comment and of the terminal text.

import { sumOf, unique } from "../../model/collections.ts";
import type { Severity } from "../../model/finding.ts";
import type { Review, Stack } from "../../model/review.ts";
import { hasGate, unreadIn } from "../../query/gate.ts";
import { holdsOnlyPart } from "../../query/partial.ts";
import type { Overview, Phrase } from "../answers.ts";
import { listOf, plainText, plural, say } from "../phrase.ts";
import { failsAt } from "./gate.ts";
import { impactOf } from "./impact.ts";
import { reviewNotices } from "./notices.ts";
import { unsureCount } from "./prediction.ts";

export interface Verdict {
  /** Missing when there is nothing to look out for. */
  severity?: Exclude<Severity, "note">;
  /** "Fails the gate: 1 danger and 2 warnings" */
  text: string;
  /** What is destroyed or replaced, and who gains access. It may be empty. */
  impact: Phrase;
}

const texts = (...items: (string | false)[]): string[] => items.filter((item) => item !== false);

const MAX_RULES = 3;

function where({ stacks }: Review, words: string, amount: number): string | false {
  return amount > 0 && (stacks.length > 1 ? `${words} in ${plural(amount, "stack")}` : words);
}

const countOf = ({ stacks }: Review, test: (detail: Stack["detail"]) => unknown): number =>
  stacks.filter(({ detail }) => test(detail)).length;

/** What keeps a review from passing, whatever its findings. The verdict and the exit code both come from this. */
export function obstaclesOf(review: Review): string[] {
  const { unreadable, failed, cutOff, states, trimmed, baseSettings } = unreadIn(review);
  const isGated = hasGate(review);
  return texts(
    unreadable > 0 && `${plural(unreadable, "plan")} could not be read`,
    where(review, review.stacks.some(({ predicted }) => predicted) ? "planning will fail" : "planning failed", failed),
    isGated && review.stacks.some(({ predicted }) => predicted) && "this is only a prediction",
    where(review, "the plan is cut off", cutOff),
    isGated && where(review, "there is a state but no plan", states),
    isGated && trimmed > 0 && "the review holds only part of its plan",
    baseSettings > 0 && "the base's settings could not be read",
  );
}

/** What makes "no dangers" more than whyplan knows. */
function doubtsOf(review: Review): string[] {
  const rules = unique(review.stacks.flatMap(({ detail }) => detail.uncheckedRules));
  const stale = countOf(review, (detail) => detail.stale);
  const unsure = sumOf(review.stacks, unsureCount);
  return texts(
    unsure > 0 && `the prediction is not sure of ${plural(unsure, "resource")}`,
    !hasGate(review) && holdsOnlyPart(review) && "the review holds only part of its plan",
    where(review, "the plan may be older than its source", stale),
    rules.length > 0 && `${plainText(listOf(rules, MAX_RULES))} could not be checked in full`,
  );
}

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** `overviews` are those of all its stacks that have findings. */
export function verdictOf(review: Review, overviews: Overview[]): Verdict {
  const cards = overviews.flatMap(({ findings }) => findings);
  const open = cards.filter(({ accepted }) => !accepted);
  const count = (severity: Severity): number => open.filter((card) => card.severity === severity).length;
  const [dangers, warnings, accepted] = [count("danger"), count("warning"), cards.length - open.length];
  const obstacles = obstaclesOf(review);
  const failedApplies = countOf(review, ({ apply }) => apply?.result === "failed");
  const troubles = [...obstacles, ...texts(where(review, "apply failed", failedApplies))];
  const found = texts(dangers > 0 && plural(dangers, "danger"), warnings > 0 && plural(warnings, "warning"));
  const [words, doubts] = [[...troubles, ...found], doubtsOf(review)];
  // These are no findings, and fail no gate, but "no warnings" must not stand above them.
  const notices = [...reviewNotices(review), ...overviews.flatMap((one) => one.notices)];
  const cautions = unique(notices.flatMap(({ severity, text }) => (severity === "note" ? [] : plainText(text)))).length;
  const quiet =
    cautions > 0 ? `no findings, but see the ${cautions > 1 ? "warnings" : "warning"} below` : "no dangers or warnings";
  const summary =
    (plainText(listOf(words, words.length)) || (doubts.length > 0 ? "nothing found" : quiet)) +
    (accepted > 0 ? `, ${plural(accepted, "finding")} accepted` : "") +
    (doubts.length > 0 ? `${words.length > 0 ? "; " : ", but "}${doubts.join(", and ")}` : "");
  const failOn = review.detail.gate?.failOn;
  const fails = open.some(({ severity }) => failsAt(failOn, severity)) || (hasGate(review) && obstacles.length > 0);
  const gate = fails ? "fails the gate: " : failOn && troubles.length === 0 ? "passes the gate: " : "";
  const isDoubted = warnings > 0 || countOf(review, (detail) => detail.stale) > 0;
  const severity = fails || dangers + troubles.length > 0 ? "danger" : isDoubted ? "warning" : undefined;
  return { severity, text: capitalised(gate + summary), impact: impactOf(review.stacks) };
}

/** The first line. A danger or a warning comes before the impact, and an all-clear after it. */
export function firstLine({ severity, text, impact }: Verdict): Phrase {
  if (impact.length === 0) return [text];
  return severity ? say`${text}. ${impact}` : say`${impact}. ${text}`;
}

/** A state, an empty plan and an apply have an answer of their own, which comes before any count of findings. */
export const hasOwnHeadline = ({ detail }: Stack, { counts }: Overview): boolean =>
  detail.input === "state" || counts.length === 0 || !!detail.apply;
