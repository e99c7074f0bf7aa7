import fc from "fast-check";
import { expect, test } from "vitest";
import { faultsOf } from "../../../../bench/graph-faults.mjs";
import { usualMeasures } from "../fit.ts";
import { arrange, measure } from "./index.ts";

const upTo = (max) => fc.nat({ max });
/** Cards in nested boxes, with edges in any direction, circles included. */
const pictures = fc
  .record({
    parents: fc.array(upTo(5), { maxLength: 5 }),
    homes: fc.array(upTo(7), { minLength: 1, maxLength: 30, size: "max" }),
    pairs: fc.array(fc.tuple(upTo(29), upTo(29), fc.constantFrom("value", "order")), { maxLength: 70, size: "max" }),
    causes: upTo(3),
  })
  .map(({ parents, homes, pairs, causes }) => {
    const boxAt = (at, limit) => (at < limit ? `b${at}` : undefined);
    const boxes = parents.map((parent, at) => ({ id: `b${at}`, box: boxAt(parent, at), title: `module.m${at}` }));
    const cards = [...homes, ...parents.keys()].map((home, at) => ({
      ...{ id: `c${at}`, caption: "type", title: "name", short: "name", counts: [], size: 1 },
      ...(at < Math.min(causes, homes.length) ? { cause: { id: `k${at}` } } : { box: boxAt(home, boxes.length) }),
    }));
    const edges = pairs
      .map(([from, to, style]) => ({ from: `c${from % cards.length}`, to: `c${to % cards.length}`, style }))
      .filter(({ from, to }) => from !== to)
      .map((edge) => [`${edge.from}_${edge.to}`, edge]);
    return { cards, boxes, edges: [...new Map(edges)].map(([id, edge]) => ({ ...edge, id })) };
  });

const apart = (a, b) => a.x + a.width < b.x || b.x + b.width < a.x || a.y + a.height < b.y || b.y + b.height < a.y;
const inside = (a, b) => a.x > b.x && a.y > b.y && a.x + a.width < b.x + b.width && a.y + a.height < b.y + b.height;

test("no edges overlap or pass through a card, and no shapes overlap, in any picture and after any change", () => {
  const holds = fc.property(pictures, pictures, fc.integer({ min: 2, max: 6 }), (picture, earlier, columns) => {
    const room = { columns, rows: 8 };
    for (const slots of [{}, arrange(earlier, room).slots]) {
      const { shapes, routes } = measure(arrange(picture, room, slots), usualMeasures("compact"));
      const cards = picture.cards.map(({ id }) => shapes[id]);
      const edges = picture.edges.map((edge) => ({ ...edge, points: routes[edge.id] }));
      expect(faultsOf(cards, edges)).toEqual({ overlapping: 0, throughCards: 0 });
      const all = [...picture.cards, ...picture.boxes];
      const isWell = (a) =>
        (!a.box || inside(shapes[a.id], shapes[a.box])) &&
        all.every((b) => a === b || a.box !== b.box || apart(shapes[a.id], shapes[b.id]));
      expect(all.filter((shape) => !isWell(shape))).toEqual([]);
    }
  });
  fc.assert(holds, { seed: 29, numRuns: Number(process.env.RUNS ?? 60) });
});

test("the count of faults sees a line with several sources and targets, and an edge through a card", () => {
  const level = (from, to, y) => ({ from, to, points: [0, 100].map((x) => ({ x, y })) });
  const edges = [level("a", "b", 0), level("c", "d", 1), level("a", "e", 50), level("a", "f", 50)];
  expect(faultsOf([{ x: 40, y: 45, width: 10, height: 10 }], edges)).toEqual({ overlapping: 2, throughCards: 2 });
});
