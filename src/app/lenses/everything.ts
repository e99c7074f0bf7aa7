import { groupBy } from "../../model/collections.ts";
import type { Instance } from "../../model/review.ts";
import { isChange, isOnPlanLine } from "../../query/actions.ts";
import { dependenciesScene, instancesOf } from "../../query/graph/scenes.ts";
import type { Section } from "../../report/answers.ts";
import { outOf } from "../../report/overview/index.ts";
import { say } from "../../report/phrase.ts";
import { rowsOf } from "../../report/rows.ts";
import { absenceOf } from "../../report/sentences/absence.ts";
import type { Lens, LensAnswer, LensContext } from "./lens.ts";

function inventory({ stack, only }: LensContext): LensAnswer {
  const shown = instancesOf(stack, only);
  const byChange = groupBy(shown, (index) => isChange(stack.instances[index] as Instance));
  const changing = shown.filter((index) => isOnPlanLine(stack.instances[index] as Instance)).length;
  const sections = [true, false].flatMap((changes): Section[] => {
    const instances = byChange.get(changes);
    const title = changes ? "In this plan" : "Unchanged";
    return instances ? [{ title, items: [{ text: [], rows: rowsOf(stack, instances) }] }] : [];
  });
  const changes =
    changing > 0
      ? `${changing} of them ${changing > 1 ? "change" : "changes"}.`
      : absenceOf(stack, "changesListed").text;
  return {
    headline: outOf(shown.length, stack.instances.length, "resource"),
    gist: say`${changes} The graph shows what needs what.`,
    sections,
  };
}

export const everythingLens: Lens = {
  id: "everything",
  name: "Everything",
  empty: "resources",
  appliesTo: () => true,
  count: (stack) => stack.instances.length,
  // A state's own sections list its resources already.
  answer: (context, { sections }) => (context.stack.detail.input === "state" ? { sections } : inventory(context)),
  scene: ({ stack, only }) => dependenciesScene(stack, only),
  chain: () => [],
};
