import { groupBy } from "../../model/collections.ts";
import type { Instance } from "../../model/review.ts";
import { isChange } from "../../query/actions.ts";
import { dependenciesScene, instancesOf } from "../../query/graph/scenes.ts";
import type { Section } from "../../report/answers.ts";
import { rowsOf } from "../../report/rows.ts";
import type { Lens, LensContext } from "./lens.ts";

function inventory({ stack, only }: LensContext): Section[] {
  const byChange = groupBy(instancesOf(stack, only), (index) => isChange(stack.instances[index] as Instance));
  return [true, false].flatMap((changes) => {
    const instances = byChange.get(changes);
    const title = changes ? "Changes" : "Unchanged";
    return instances ? [{ title, items: [{ text: [], rows: rowsOf(stack, instances) }] }] : [];
  });
}

export const everythingLens: Lens = {
  id: "everything",
  name: "Everything",
  empty: "There are no resources here.",
  appliesTo: () => true,
  count: (stack) => stack.instances.length,
  // A state's own sections list its resources already.
  answer: (context, { sections }) => ({
    sections: context.stack.detail.input === "state" ? sections : inventory(context),
  }),
  scene: ({ stack, only }) => dependenciesScene(stack, only),
  chain: () => [],
};
