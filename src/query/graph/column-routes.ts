import { groupBy } from "../../model/collections.ts";
import type { Picture, Placement, Point, Rectangle } from "./picture.ts";
import { ARROW, ease, sample } from "./routes.ts";

/** How far an edge keeps from a card that it passes. */
const CLEARANCE = 8;
/** How far an edge swings out, on its way to another card of the same column. */
const SWING = 16;

const middleOf = ({ y, height }: Rectangle): number => y + height / 2;
const rightOf = ({ x, width }: Rectangle): number => x + width;

/** The free level in a column that lies nearest to `y`. */
function wayThrough(column: Rectangle[], y: number): number {
  const blocking = column.find((card) => y > card.y - CLEARANCE && y < card.y + card.height + CLEARANCE);
  if (!blocking) return y;
  return y < middleOf(blocking) ? blocking.y - CLEARANCE : blocking.y + blocking.height + CLEARANCE + 1;
}

function withinColumn(from: Rectangle, to: Rectangle, column: Rectangle[]): Point[] {
  const x = from.x + from.width / 2;
  const isNext = to.y > from.y && !column.some(({ y }) => y > from.y && y < to.y);
  const bottom = from.y + from.height;
  if (isNext) return [bottom, (bottom + to.y) / 2, to.y].map((y) => ({ x, y }));
  const [start, end] = [
    { x: rightOf(from), y: middleOf(from) + 5 },
    { x: rightOf(to), y: middleOf(to) - 5 },
  ];
  const side = start.x + SWING;
  const turn = Math.sign(end.y - start.y) * CLEARANCE;
  const corner = (first: Point, bend: Point, last: Point): Point[] => sample([first, bend, bend, last]);
  return [
    ...corner(start, { x: side, y: start.y }, { x: side, y: start.y + turn }),
    ...corner({ x: side, y: end.y - turn }, { x: side, y: end.y }, { x: end.x + ARROW, y: end.y }),
    end,
  ];
}

/** From the right side of one card to the left side of another, between the cards of the columns that it crosses. */
function acrossColumns(from: Rectangle, to: Rectangle, crossed: Rectangle[][], gap: number): Point[] {
  const end = { x: to.x, y: middleOf(to) };
  const route: Point[] = [];
  let at = { x: rightOf(from), y: middleOf(from) };
  for (const [step, column] of crossed.entries()) {
    const entry = { x: from.x + (step + 1) * (from.width + gap), y: wayThrough(column, end.y) };
    route.push(...ease(at, { ...entry, x: entry.x - CLEARANCE }));
    at = { x: entry.x + from.width, y: entry.y };
  }
  return [...route, ...ease(at, { ...end, x: end.x - ARROW }), end];
}

export function columnRoutes(
  { cards, edges }: Picture,
  shapes: Placement["shapes"],
  columns: Map<string, number>,
  gap: number,
): Placement["routes"] {
  const byColumn = groupBy(cards, ({ id }) => columns.get(id));
  const cardsAt = (column: number): Rectangle[] => byColumn.get(column)?.flatMap(({ id }) => shapes[id] ?? []) ?? [];
  const routes: Placement["routes"] = {};
  for (const edge of edges) {
    const [from, to, a = 0, b = 0] = [shapes[edge.from], shapes[edge.to], columns.get(edge.from), columns.get(edge.to)];
    if (!from || !to) continue;
    const crossed = Array.from({ length: Math.abs(b - a) - 1 }, (_, step) => cardsAt(Math.min(a, b) + step + 1));
    if (a === b) routes[edge.id] = withinColumn(from, to, cardsAt(a));
    else
      routes[edge.id] = a < b ? acrossColumns(from, to, crossed, gap) : acrossColumns(to, from, crossed, gap).reverse();
  }
  return routes;
}
