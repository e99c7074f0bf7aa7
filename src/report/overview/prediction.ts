// What a prediction is, what it is not sure of, and where Terraform would fail.

import { groupBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import type { Notice, Section } from "../answers.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { rowsOf } from "../rows.ts";
import { toolName } from "../sentences/action.ts";
import { failureText } from "../sentences/failure.ts";
import { doubtText } from "../sentences/unsure.ts";

const MAX_FAILURES = 5;

/** How many of a prediction's instances and blocks are open. */
export const unsureCount = ({ instances, undecided = [] }: Stack): number =>
  instances.filter(({ sure }) => sure === false).length || undecided.length;

export function predictionNotices(stack: Stack): Notice[] {
  const { prediction } = stack.detail;
  if (!prediction) return [];
  const { from, failures } = prediction;
  const basis = from === "state" ? "the state says" : "the plan found it";
  const more = failures.length - MAX_FAILURES;
  return [
    {
      severity: "note",
      leads: true,
      text: say`${{ strong: "This is a prediction" }}, made without ${toolName(stack)}. It assumes that everything is as ${basis}.`,
    },
    ...failures.slice(0, MAX_FAILURES).map((failure, at): Notice => {
      const rest =
        at === MAX_FAILURES - 1 && more > 0 && ` There ${more > 1 ? "are" : "is"} ${plural(more, "more error")}.`;
      return { severity: "danger", text: say`${{ strong: "The plan will fail:" }} ${failureText(failure)}.${rest}` };
    }),
  ];
}

/** The instances whose action is a guess, by the reason for that. One that is not said to change may well do so. */
export function unsureSections(stack: Stack, shown: number[], filtered: boolean): Section[] {
  const unsure = shown.filter((position) => stack.instances[position]?.detail.doubt);
  const byDoubt = groupBy(unsure, (position) => JSON.stringify(stack.instances[position]?.detail.doubt));
  const items: Section["items"] = Array.from(byDoubt, ([doubt, members]) => ({
    text: doubtText(JSON.parse(doubt)),
    rows: rowsOf(stack, members),
  }));
  const undecided = filtered ? [] : (stack.undecided ?? []).map((block) => code(block));
  if (undecided.length > 0)
    items.unshift({ text: say`whyplan cannot list the instances of ${listOf(undecided, 10)}.` });
  return items.length > 0 ? [{ title: "Not sure", items }] : [];
}
