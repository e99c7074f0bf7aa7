import { expect, it } from "vitest";
import { instance, reviewOf, stackOf } from "../../../fixtures/sketch.ts";
import { plainText } from "../phrase.ts";
import { rowAddress, rowsOf } from "../rows.ts";
import { reviewText } from "../terminal/index.ts";
import { overviewOf } from "./index.ts";

const stack = stackOf([
  instance('module.a["x.y"].module.b[0].t.n[0]', "update"),
  instance('module.a["x.y"].module.b[1].t.n[1]', "update"),
  instance('module.c.t.n["module.d.e"]', "delete"),
  instance("t.many[0]", "create"),
  instance("t.many[1]", "create"),
  instance("t.still", "no-op"),
]);

it("folds rows by block and action, with the keys that all their instances share", () => {
  expect(rowsOf(stack, stack.instances.keys()).map(({ modules, label }) => [...modules, label])).toEqual([
    ["c", 't.n["module.d.e"]'],
    ['a["x.y"]', "b", "t.n"],
    ["t.many"],
    ["t.still"],
  ]);
  expect(rowsOf(stack, [0]).map(rowAddress)).toEqual([stack.instances[0].address]);
});

it("narrows to what a filter lets through, unchanged instances too", () => {
  const overview = overviewOf(reviewOf(stack), stack, new Set([3, 5]));
  expect(overview.headline).toBe("1 of 5 changes, 1 cause");
  expect(overview.causes[0].counts).toEqual([{ action: "create", count: 1 }]);
  expect(overview.sections).toMatchObject([{ title: "Unchanged", items: [{ rows: [{ instances: [5] }] }] }]);
});

it("lists a change that has no cause", () => {
  const orphan = stackOf([{ ...instance("t.a", "delete"), causes: [] }]);
  expect(overviewOf(reviewOf(orphan), orphan).sections[0].items[0].rows[0].label).toBe("t.a");
});

it("says what a partial review lacks", () => {
  const review = { ...reviewOf(stack), detail: { omitted: ["values", "other-changes"], unreadable: [] } };
  expect(overviewOf(review, stack).notices.map(({ text }) => plainText(text))).toEqual([
    "This review leaves out all values and some of the changes.",
  ]);
});

it("folds a big plan in the terminal, and says what is left out and how to see it", () => {
  const big = stackOf(Array.from({ length: 10_000 }, (_, at) => instance(`t.n${at}`, "update")));
  const text = reviewText(reviewOf(big), { colour: false, width: 100 });
  expect(text.split("\n").length).toBeLessThan(30);
  expect(text).toContain("9,992 to update");
  expect(text).toContain("--address");
});
