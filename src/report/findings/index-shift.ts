import { blockOf } from "../../model/address.ts";
import { differencesAt } from "../../query/instance-differences.ts";
import type { Step } from "../answers.ts";
import { code, plural, say } from "../phrase.ts";
import { changeClause } from "../sentences/change.ts";
import { nameOf } from "../sentences/names.ts";
import { type Fold, positionsOf, type Wording } from "./fold.ts";
import { command } from "./paste.ts";
import { installedCall } from "./placement.ts";

const MAX_STEPS = 3;

function shiftSteps({ stack, findings, detail }: Fold<"index-shift">): Step[] {
  const steps: Step[] = [];
  for (const position of findings.flatMap((finding) => positionsOf(stack, finding))) {
    const instance = stack.instances[position];
    if (steps.length === MAX_STEPS) break;
    if (instance?.action !== "update" && instance?.action !== "replace") continue;
    const [difference] = differencesAt(instance, detail.paths?.[0] ?? []);
    const text = difference && say`In ${nameOf(stack, position)}, ${changeClause(difference)}.`;
    if (text) steps.push({ text, evidence: "stated", instance: position });
  }
  return steps;
}

export const indexShift: Wording<"index-shift"> = {
  alike: ({ address, detail }) => [detail.behind ?? address],
  word(fold) {
    const { stack, own, detail } = fold;
    const call = installedCall(stack, detail.other?.address ?? own.address);
    const isUpstream = !!call && blockOf(own.address).startsWith(`${call}.`);
    const lasting = isUpstream
      ? say`The permanent fix is ${code("for_each")} in the installed ${code(call)}, which its authors must add.`
      : say`To stop it happening again, use ${code("for_each")} with a key that belongs to the item.`;
    const lines = detail.moves?.map(({ from, to }) => command(stack, "state mv", [from, to]));
    return {
      title: say`A list change shifts ${plural(detail.shifted ?? 0, "item")} of ${own.name}`,
      text: say`${code("count")} identifies an item only by its position, so apply rewrites or replaces objects whose items did not change.`,
      steps: [
        ...shiftSteps(fold),
        fold.step(
          say`The new values of ${fold.ownPart} are old ones from other positions.`,
          own.excerpt ?? fold.other.excerpt,
        ),
      ],
      fix: lines?.length
        ? { text: say`Move each object to its item's new position, and plan again. ${lasting}`, code: lines.join("\n") }
        : {
            text: say`Keep each item at its position: add new ones at the end, and move the last item into the place of one that you remove. ${lasting}`,
          },
    };
  },
};
