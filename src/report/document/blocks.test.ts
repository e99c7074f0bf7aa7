import { expect, it } from "vitest";
import { blocksOf, some, text } from "./blocks.ts";

function walked(count, cut, room) {
  const worded = [];
  const items = Array.from({ length: count }, (_, at) => String(at));
  const list = some(items, { rest: "row", ...cut }, (item) => {
    worded.push(item);
    return text([item]);
  });
  return { lines: Array.from(blocksOf(list, room), ({ line }) => line.join("")), worded };
}

it("never words what it cuts, and says how much that is", () => {
  const room = { view: "short", allows: () => true };
  expect(walked(5_000, { short: 2 }, room)).toEqual({ lines: ["0", "1", "and 4,998 more rows"], worded: ["0", "1"] });
  expect(room.isCut).toBe(true);
});

it.each([
  ["short", 3],
  ["all", 9],
])("cuts nothing in the view %s from %i items", (view, count) => {
  const room = { view, allows: () => true };
  expect(walked(count, { short: 2 }, room).lines).toHaveLength(count);
  expect(room.isCut).toBe(false);
});

it("leaves out a priority that there is no room for, and keeps the others", () => {
  const room = { view: "comment", allows: (priority) => priority === "destroys" };
  const priority = (item) => (item === "1" ? "destroys" : "harmlessRows");
  expect(walked(3, { priority }, room).lines).toEqual(["1", "and 2 more rows"]);
  expect(walked(3, { priority: "chains" }, room).lines).toEqual(["3 rows, not listed"]);
});
