import { expect, test } from "vitest";
import { NO_MARKS, withTicks } from "../model/marks.ts";
import { causeTicks, changeTicks, checklistOf, tickedIn } from "./ticks.ts";

const instance = (address, causes, action = "update") => ({ address, action, causes, detail: { fingerprint: "f" } });
const stack = {
  instances: [
    instance("t.a", ["x"]),
    instance("t.b", ["x"]),
    instance("t.both", ["x", "y"]),
    instance("t.c", [], "no-op"),
  ],
  causes: [{ id: "x" }, { id: "y" }],
};
const list = checklistOf(stack, "plan");

/** Each step ticks a cause or an instance by name, or with "-" takes it back. All happen in the same millisecond. */
function after(...steps: string[]) {
  const marks = steps.reduce((held, step) => {
    const [name, done] = [step.replace("-", ""), !step.startsWith("-")];
    const position = stack.instances.findIndex(({ address }) => address === name);
    return withTicks(held, position < 0 ? causeTicks(list, held, name, done) : changeTicks(list, [position], done), 5);
  }, NO_MARKS);
  const { causes, changes } = tickedIn(list, marks);
  return [...causes, ...[...changes].map((position) => stack.instances[position].address)].join(" ");
}

test.each([
  [["x"], "x t.a t.b"],
  [["x", "y"], "x y t.a t.b t.both"],
  [["x", "-t.a"], "t.b"],
  [["x", "-t.a", "t.a"], "x t.a t.b"],
  [["x", "-t.a", "x"], "x t.a t.b"],
  [["x", "y", "-t.both"], "t.a t.b"],
  [["t.a", "t.b", "t.both"], "x y t.a t.b t.both"],
  [["t.a", "t.b", "t.both", "-x"], ""],
  [["x", "y", "-x"], "y"],
  [["t.c"], ""],
])("%j leaves ticked: %s", (steps, ticked) => expect(after(...steps)).toBe(ticked));

test("a tick on another plan, or on another change of the same resource, does not count", () => {
  const ticks = [
    { on: { plan: "other", address: "t.a" }, done: true, at: 1 },
    { on: { plan: "plan", address: "t.b" }, done: true, at: 1, fingerprint: "older" },
  ];
  expect(tickedIn(list, { ticks, notes: [] }).changes.size).toBe(0);
});

test("ticks on causes still count when the causes get other ids", () => {
  const marks = ["x", "y"].reduce((held, id) => withTicks(held, causeTicks(list, held, id, true), 5), NO_MARKS);
  const regrouped = { instances: stack.instances.map((one) => ({ ...one, causes: ["z"] })), causes: [{ id: "z" }] };
  expect(tickedIn(checklistOf(regrouped, "plan"), marks)).toEqual({
    changes: new Set([0, 1, 2]),
    causes: new Set("z"),
  });
});

test("a tick on a cause in part of a review does not reach the changes that were left out", () => {
  const part = checklistOf({ ...stack, instances: stack.instances.slice(0, 1) }, "plan", true);
  expect(tickedIn(list, withTicks(NO_MARKS, causeTicks(part, NO_MARKS, "x", true), 5)).changes).toEqual(new Set([0]));
});
