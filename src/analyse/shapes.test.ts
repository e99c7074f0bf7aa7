import { expect, it } from "vitest";
import { SHAPES } from "../../bench/shapes.mjs";
import { openFiles } from "../open/index.ts";

const fileOf = ([name, text]) => ({ name, bytes: new TextEncoder().encode(text) });

async function stackOf({ json, files }) {
  const { review } = await openFiles(Object.entries({ "plan.json": JSON.stringify(json), ...files }).map(fileOf));
  return review.stacks[0];
}

function expectOneTracedCause({ causes, instances }) {
  expect(causes.map(({ detail }) => detail.name)).toEqual(["var.size"]);
  expect(instances.filter(({ causes, evidence }) => causes.length !== 1 || evidence !== "traced")).toEqual([]);
}

it.each(Object.keys(SHAPES))("traces a %s plan to its one variable, with links in proportion to it", async (shape) => {
  const stack = await stackOf(SHAPES[shape](2000));
  expectOneTracedCause(stack);
  const stored = stack.detail.links.length + stack.detail.sources.flatMap(({ instances }) => instances).length;
  expect(stored).toBeLessThanOrEqual(2 * 2000);
});

it("follows thousands of locals, each reading the one before", async () => {
  const { json, files } = SHAPES.diamonds(100);
  const locals = Array.from({ length: 5000 }, (_, at) => `step${at + 1} = local.step${at}`).join("\n");
  const source = `${files["main.tf"].replace("= var.size", "= local.step5000")}locals {\nstep0 = var.size\n${locals}\n}\n`;
  expectOneTracedCause(await stackOf({ json, files: { "main.tf": source } }));
});
