import type { Severity } from "../../model/finding.ts";
import type { Omission, Review, Stack } from "../../model/review.ts";
import type { Notice, Phrase } from "../answers.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { BETTER_INPUT } from "../sentences/doubt.ts";
import { gateNotices } from "./gate.ts";
import { predictionNotices } from "./prediction.ts";

const OMISSIONS: Record<Omission, string> = {
  "unchanged-values": "the values that do not change",
  values: "all values",
  "some-values": "some values",
  source: "the source lines",
  "other-changes": "some of the changes",
};

function notice(severity: Severity, text: Phrase | false | undefined | null): Notice[] {
  return text ? [{ severity, text }] : [];
}

/** The other notes come after the answer. */
export const standsFirst = ({ severity, leads }: Notice): boolean => severity !== "note" || !!leads;

function targetingText({ targeting, detail: { input } }: Stack): Phrase | undefined {
  if (!targeting) return undefined;
  const { targets, excludes, leftOut, detail } = targeting;
  const flags = [
    ...targets.map((each) => code(`-target=${each}`)),
    ...excludes.map((each) => code(`-exclude=${each}`)),
  ];
  const left =
    leftOut.length > 0 &&
    ` It leaves out ${plural(leftOut.length, "resource")}, which may have changes of ${leftOut.length > 1 ? "their" : "its"} own.`;
  if (detail.inferred || flags.length === 0) {
    return say`${{ strong: "This plan looks targeted." }}${left} ${input === "printed-plan" ? "A printed plan" : "Plan JSON"} does not record the targets; the saved plan does.`;
  }
  return say`${{ strong: "This plan is targeted" }}, with ${listOf(flags)}.${left}`;
}

function guessesText(stack: Stack): Phrase | undefined {
  const { configuration } = stack.detail;
  if (configuration !== "references" && configuration !== "none") return undefined;
  const guesses = stack.instances.filter((instance) => instance.evidence === "inferred").length;
  if (guesses === 0) return undefined;
  const lack = configuration === "none" ? "This file holds no configuration" : "Plan JSON holds no source";
  return say`${lack}, so the ${guesses > 1 ? "causes" : "cause"} of ${plural(guesses, "change")} ${guesses > 1 ? "are" : "is"} partly a guess. ${BETTER_INPUT}`;
}

/** For the stacks of a front end that shows `reviewNotices` once, at the top. */
export function withoutReviewNotices(review: Review): Review {
  return {
    ...review,
    detail: { ...review.detail, omitted: [], unreadable: [], passedOver: [], goneStacks: [], gate: undefined },
  };
}

/** What concerns the whole Review, whichever stack is shown. */
export function reviewNotices(review: Review): Notice[] {
  const { omitted, unreadable, goneStacks = [] } = review.detail;
  const quotes = review.detail.passedOver?.flatMap(({ name, sameAs }) => (sameAs ? [] : code(name))) ?? [];
  const left = omitted.map((omission) => OMISSIONS[omission]);
  return [
    ...unreadable.flatMap(({ name, message }) =>
      notice("danger", say`${code(name)} could not be read, and is not covered here. ${message}`),
    ),
    ...gateNotices(review),
    ...notice("note", quotes.length > 0 && say`Not reviewed, as documentation that quotes a plan: ${listOf(quotes)}.`),
    ...goneStacks.flatMap(({ name, changes }) =>
      notice("note", say`The earlier review also had ${code(name)}, with ${plural(changes, "change")}.`),
    ),
    ...notice(
      omitted.includes("other-changes") ? "warning" : "note",
      left.length > 0 && say`This review leaves out ${listOf(left, 5)}.`,
    ),
  ];
}

export function stackNotices(stack: Stack): Notice[] {
  const { errored, incomplete, mode, problems, gap, invocations } = stack.detail;
  return [
    ...predictionNotices(stack),
    ...notice(
      "danger",
      errored &&
        !stack.predicted &&
        say`${{ strong: "Planning failed." }} This plan cannot be applied, and holds only the changes found before the error.`,
    ),
    ...notice("danger", !!gap && !errored && say`${{ strong: "This is not the whole plan." }} ${gap}`),
    ...notice("danger", mode === "destroy" && say`${{ strong: "This is a destroy plan." }}`),
    ...notice("warning", targetingText(stack)),
    ...notice(
      "warning",
      incomplete &&
        !errored &&
        !stack.targeting &&
        say`${{ strong: "This plan is incomplete." }} More changes may follow once it is applied.`,
    ),
    ...notice(
      "note",
      mode === "refresh-only" &&
        invocations.length === 0 &&
        say`${{ strong: "This plan is refresh-only." }} It updates the state, and changes no real object.`,
    ),
    ...notice(
      "warning",
      mode === "refresh-only" &&
        invocations.length > 0 &&
        say`${{ strong: "This plan only invokes actions." }} It does not show what they do to real objects, or whether the configuration has changes.`,
    ),
    ...problems.flatMap((problem) => notice("warning", say`${problem}`)),
    ...notice("note", guessesText(stack)),
  ];
}
