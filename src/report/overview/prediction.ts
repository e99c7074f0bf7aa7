// What a prediction is, what it is not sure of, and where Terraform would fail.

import { groupBy } from "../../model/collections.ts";
import type { Doubt } from "../../model/prediction.ts";
import type { Stack } from "../../model/review.ts";
import type { Notice, Phrase, Section } from "../answers.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { rowsOf } from "../resource/rows.ts";
import { toolName } from "../sentences/action.ts";
import { failureText } from "../sentences/failure.ts";

const MAX_FAILURES = 5;

/** Why an instance's action is a guess, as a sentence. */
export function doubtText({ kind, argument, from }: Doubt): Phrase {
  const name = argument === undefined ? "An argument" : code(argument);
  const source = from === undefined ? "something" : code(from);
  switch (kind) {
    case "no-facts":
      return say`whyplan has no facts about this resource type.`;
    case "effect":
      return say`${name} changes, and whyplan cannot tell whether the provider updates or replaces for that.`;
    case "alike":
      return say`${name} differs from the stored value in a way that the provider may overlook.`;
    case "value":
      return say`${name} needs a file, a variable or a function that whyplan cannot evaluate.`;
    case "upstream":
      return /(^|\.)data\./.test(from ?? "")
        ? say`It depends on ${source}, whose result only the provider knows.`
        : say`It depends on ${source}, which whyplan cannot predict in full.`;
    case "keys":
      return say`whyplan cannot work out the ${code("count")} or ${code("for_each")} that decides whether it exists${from !== undefined && say`, which reads ${source}`}.`;
    case "module":
      return say`${source} is not installed.`;
    case "import":
      return say`It is imported, and only the provider can read the object.`;
    case "provider":
      return say`Its provider has another version, account or region than whyplan knows it with.`;
    case "sensitivity":
      return say`${name} may become sensitive, or stop being so, which is an update.`;
    case "mismatch":
      return say`The real plan changes it in a way that whyplan cannot reproduce.`;
    case "clock":
      return say`It is due to be renewed.`;
    case "fails":
      return say`Planning fails here.`;
  }
}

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
