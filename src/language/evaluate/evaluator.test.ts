import { expect, it } from "vitest";
import { cases } from "../../../fixtures/load.ts";
import { readFixture } from "../../../fixtures/reading.ts";
import { childOf, hasUnknown } from "../../model/value.ts";
import { agrees } from "../agreement.ts";
import { isLeaving, ModuleTree } from "../module-tree.ts";
import { Evaluator } from "./evaluator.ts";
import { plannedObjects } from "./plan-objects.ts";

/** Every argument whose value the plan knows, beside what the evaluator makes of its expression. */
async function comparisonsIn(name) {
  const plan = await readFixture(`${name}/plan.tfplan`);
  const tree = new ModuleTree(plan);
  const evaluator = new Evaluator(tree, plannedObjects());
  const planned = tree.resources.filter((each) => each.instance.planned && !each.instance.deposed && !isLeaving(each));
  return planned.flatMap((resource) => {
    const { instance, declaration } = resource;
    // `ignore_changes` keeps the old value in the plan, whatever the expression gives.
    const ignored = declaration?.ignoreChanges ?? [];
    return [...(declaration?.arguments.keys() ?? [])].flatMap((argument) => {
      const value = childOf(instance.after, argument);
      const term = evaluator.argument(resource, argument);
      if (ignored === "all" || ignored.some(([first]) => first === argument)) return [];
      // A null leaves the value to the provider.
      if (value === undefined || hasUnknown(value) || term.value === null) return [];
      // A provider keeps its own spelling of a name that has not changed, such as `b/NAME` for a bucket.
      if (instance.action === "no-op" && typeof value === "string" && value.endsWith(`/${term.value}`)) return [];
      return [{ at: `${name} ${instance.address} ${argument}`, term, value }];
    });
  });
}

it("gives the value that the plan knows, or gives up", async () => {
  const all = (await Promise.all(cases().map(comparisonsIn))).flat();
  const wrong = all.filter(({ term, value }) => agrees(term.value, value) === "no");
  expect(wrong.map(({ at }) => at)).toEqual([]);
  // Giving up on everything would pass the first check.
  expect(all.length).toBeGreaterThan(1500);
  expect(all.filter(({ term }) => term.known).length / all.length).toBeGreaterThan(0.98);
});
