import { groupBy, remember, unique } from "../../../model/collections.ts";
import type { Edge, Picture, Point } from "../picture.ts";
import type { Slot } from "./board.ts";
import type { Nesting } from "./grid.ts";
import { spanOf } from "./packing.ts";

/**
 * The corners of an edge, in channels. An odd channel is a column or row of cells, and an even one is the gap between
 * two, so the cell in column 0 and row 0 is at 1, 1.
 */
export interface Way {
  edge: Edge;
  /** The edges of one bundle may run together. They share their source or their target, and their style. */
  bundle: string;
  corners: Point[];
}

const COSTS = { bend: 2, sideways: 1.5, backwards: 5, foreignBox: 4, outsideBox: 1.5, title: 8, crowding: 0.25 };
/** A title this short ends before the middle of its box's first column. */
const SHORT_TITLE = 7;

/** Each edge joins the larger of its two bundles, so no line ever has both several sources and several targets. */
function bundlesOf(edges: Edge[]): Map<string, Edge[]> {
  const namesOf = ({ from, to, style }: Edge): string[] => [`from ${from} ${style}`, `to ${to} ${style}`];
  const sizes = groupBy(edges.flatMap(namesOf), (name) => name);
  return groupBy(edges, (edge) => {
    const [source = "", target = ""] = namesOf(edge);
    return (sizes.get(target)?.length ?? 0) > (sizes.get(source)?.length ?? 0) ? target : source;
  });
}

/** Ways that leave and arrive along x, with at most four corners. */
function candidates(start: Point, end: Point): Point[][] {
  const [exits, entries] = [start, end].map(({ x }) => [x + 1, x - 1]) as [number[], number[]];
  const short = unique([...exits, ...entries]).map((x) => [start, { x, y: start.y }, { x, y: end.y }, end]);
  const long = exits.flatMap((exit) =>
    entries.flatMap((entry) =>
      unique(exit === entry ? [] : [start.y + 1, start.y - 1, end.y - 1, end.y + 1]).map((y) => [
        ...[start, { x: exit, y: start.y }, { x: exit, y }],
        ...[{ x: entry, y }, { x: entry, y: end.y }, end],
      ]),
    ),
  );
  return [...(start.y === end.y ? [[start, end]] : short), ...long];
}

const turned = ({ x, y }: Point): Point => ({ x: y, y: x });

function sideCost(from: Point, to: Point): number {
  return (from.x === to.x ? COSTS.sideways : 0) + (to.x < from.x || to.y < from.y ? COSTS.backwards : 0);
}

/** Finds each edge a way through gaps and empty cells, so none can pass through a card. */
export function waysOf({ cards, boxes, edges }: Picture, { pathOf }: Nesting, cells: Map<string, Slot>): Way[] {
  const width = 2 * spanOf([...cells.values()]).columns + 1;
  const indexOf = (x: number, y: number): number => y * width + x;
  const pointOf = (id: string): Point => {
    const { column = 0, row = 0 } = cells.get(id) ?? {};
    return { x: 2 * column + 1, y: 2 * row + 1 };
  };
  const taken = new Set(cards.map(({ id }) => indexOf(pointOf(id).x, pointOf(id).y)));
  const owners = new Map<number, string>();
  const titles = new Set<number>();
  for (const { id, title } of boxes) {
    const [{ x, y }, { columns, rows }] = [pointOf(id), cells.get(id) as Slot];
    for (let down = 0; down < 2 * rows - 1; down++)
      for (let across = 0; across < 2 * columns - 1; across++) owners.set(indexOf(x + across, y + down), id);
    if (title.length > SHORT_TITLE) titles.add(indexOf(x, y));
  }
  const crowds = new Map<number, number>();

  /** Calls `visit` for each step after the start, until it returns false. A step's key tells its direction too. */
  function walk(corners: Point[], visit: (key: number, x: number, y: number, down: number) => unknown): void {
    let { x, y } = corners[0] as Point;
    for (const corner of corners) {
      const [across, down] = [Math.sign(corner.x - x), Math.sign(corner.y - y)];
      while (x !== corner.x || y !== corner.y) {
        x += across;
        y += down;
        if (visit(2 * indexOf(x, y) + Math.abs(down), x, y, down) === false) return;
      }
    }
  }

  function cheapest(edge: Edge, shared: Set<number>): Point[] {
    const [start, end] = [pointOf(edge.from), pointOf(edge.to)];
    const own = new Set([...pathOf(edge.from), ...pathOf(edge.to)]);
    const isInBox = pathOf(edge.from)[0] === pathOf(edge.to)[0];
    const upright = candidates(turned(start), turned(end)).filter(({ length }) => length <= 4);
    let [best, lowest] = [[start, end], Infinity];
    for (const corners of [...candidates(start, end), ...upright.map((way) => way.map(turned))]) {
      const ends = sideCost(start, corners[1] as Point) + sideCost(corners.at(-2) as Point, end);
      let cost = COSTS.bend * corners.length + ends;
      walk(corners, (key, x, y, down) => {
        const [at, isEnd] = [indexOf(x, y), x === end.x && y === end.y];
        if (down !== 0 && titles.has(down > 0 ? at : at + width)) cost += COSTS.title;
        if (taken.has(at)) {
          if (!isEnd) cost = Infinity;
          return cost < lowest;
        }
        const owner = owners.get(at);
        const detour = owner === undefined ? Number(isInBox) * COSTS.outsideBox : own.has(owner) ? 0 : COSTS.foreignBox;
        const length = down === 0 && x % 2 === 1 ? 2.5 : 0.6;
        cost += shared.has(key) ? 0.2 * length : length + detour + COSTS.crowding * Math.sqrt(crowds.get(key) ?? 0);
        return cost < lowest;
      });
      if (cost < lowest) [best, lowest] = [corners, cost];
    }
    return best;
  }

  const steps = new Map<string, Set<number>>();
  return [...bundlesOf(edges)].flatMap(([bundle, members]) =>
    members.map((edge) => {
      const shared = remember(steps, bundle, () => new Set<number>());
      const corners = cheapest(edge, shared);
      walk(corners, (key) => shared.has(key) || (shared.add(key) && crowds.set(key, (crowds.get(key) ?? 0) + 1)));
      return { edge, bundle, corners };
    }),
  );
}
