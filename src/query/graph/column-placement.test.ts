import fc from "fast-check";
import { expect, test } from "vitest";
import { columnPlacement } from "./column-placement.ts";

const BOXES = [
  { id: "b0", title: "module.a", group: "a" },
  { id: "b1", title: "module.b", group: "b", box: "b0" },
  { id: "b2", title: "module.c", group: "c" },
];
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Any edges at all, circles too: folded modules can feed each other. */
function pictureOf(boxes, pairs) {
  const plain = { caption: "aws_route_table_association", title: "private", name: "x", counts: [], size: 1 };
  const effects = ["b1", "b2", ...boxes].map((box, at) => ({ ...plain, id: `c${at}`, box }));
  const causes = ["k0", "k1"].map((id) => ({ ...plain, id, cause: { id } }));
  const ends = [["k0", "c0"], ["k1", "c1"], ...pairs.map((pair) => pair.map((at) => `c${at % effects.length}`))];
  const edges = ends.filter(([from, to]) => from !== to).map(([from, to]) => ({ id: `${from}_${to}`, from, to }));
  return { cards: [...causes, ...effects], boxes: BOXES, edges };
}

test("cards fit the width, never overlap, and lie in their own box and no other", () => {
  const boxes = fc.array(fc.constantFrom(undefined, "b0", "b1", "b2"), { maxLength: 20, size: "max" });
  const pairs = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 30, size: "max" });
  const holds = fc.property(boxes, pairs, fc.integer({ min: 400, max: 1600 }), (boxes, pairs, width) => {
    const picture = pictureOf(boxes, pairs);
    const { shapes, routes } = columnPlacement(picture, { x: width, y: 600 });
    for (const { id, box } of picture.cards) {
      const around = [box, box === "b1" && "b0"].filter(Boolean).sort();
      const touched = Object.keys(shapes).filter((other) => other !== id && overlap(shapes[id], shapes[other]));
      expect(touched.sort()).toEqual(around);
      expect(shapes[id].x + shapes[id].width).toBeLessThanOrEqual(width);
    }
    for (const { id } of picture.edges) expect(routes[id].every(({ x, y }) => Number.isFinite(x + y))).toBe(true);
  });
  fc.assert(holds, { seed: 1, numRuns: 60 });
});
