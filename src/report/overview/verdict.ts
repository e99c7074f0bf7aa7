// The first two lines of the comment and of the terminal text.

import type { Severity } from "../../model/finding.ts";
import type { Review, Stack } from "../../model/review.ts";
import { holdsOnlyPart } from "../../query/partial.ts";
import type { Overview } from "../answers.ts";
import { listOf, plainText, plural } from "../phrase.ts";
import { failsAt } from "./gate.ts";

export interface Verdict {
  /** Missing when there is nothing to look out for. */
  severity?: Exclude<Severity, "note">;
  /** "Fails the gate: 1 danger and 2 warnings" */
  text: string;
}

const texts = (...items: (string | false)[]): string[] => items.filter((item) => item !== false);

/** The reasons why the review is incomplete. */
function troublesOf(review: Review): string[] {
  const { stacks, detail } = review;
  const count = (test: (stack: Stack) => unknown): number => stacks.filter(test).length;
  const where = (words: string, amount: number): string | false =>
    amount > 0 && (stacks.length > 1 ? `${words} in ${plural(amount, "stack")}` : words);
  return texts(
    detail.unreadable.length > 0 && `${plural(detail.unreadable.length, "plan")} could not be read`,
    where(
      "planning failed",
      count(({ detail }) => detail.errored),
    ),
    where(
      "the plan is cut off",
      count(({ detail }) => detail.gap && !detail.errored),
    ),
    where(
      "apply failed",
      count(({ detail }) => detail.apply?.result === "failed"),
    ),
  );
}

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** `overviews` are those of all its stacks that have findings. */
export function verdictOf(review: Review, overviews: Overview[]): Verdict {
  const cards = overviews.flatMap(({ findings }) => findings);
  const open = cards.filter(({ accepted }) => !accepted);
  const count = (severity: Severity): number => open.filter((card) => card.severity === severity).length;
  const [dangers, warnings, accepted] = [count("danger"), count("warning"), cards.length - open.length];
  const troubles = troublesOf(review);
  const found = texts(dangers > 0 && plural(dangers, "danger"), warnings > 0 && plural(warnings, "warning"));
  const words = [...troubles, ...found];
  const summary =
    (plainText(listOf(words, words.length)) || "no dangers or warnings") +
    (accepted > 0 ? `, ${plural(accepted, "finding")} accepted` : "");
  const failOn = review.detail.gate?.failOn;
  const fails = open.some(({ severity }) => failsAt(failOn, severity));
  const passes = !!failOn && troubles.length === 0 && !holdsOnlyPart(review);
  const gate = fails ? "fails the gate: " : passes ? "passes the gate: " : "";
  const severity = fails || dangers + troubles.length > 0 ? "danger" : warnings > 0 ? "warning" : undefined;
  return { severity, text: capitalised(gate + summary) };
}

/** A state, an empty plan and an apply have an answer of their own, which comes before any count of findings. */
export const hasOwnHeadline = ({ detail }: Stack, { counts }: Overview): boolean =>
  detail.input === "state" || counts.length === 0 || !!detail.apply;
