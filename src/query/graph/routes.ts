import type { Picture, Placement, Point, Rectangle } from "./picture.ts";

const SAMPLES_PER_CURVE = 14;
/** How far from a card an edge has finished turning. */
const TURNS = { across: 28, down: 24 };
/** An edge runs level for this long before its card, so that the arrowhead points straight in. */
export const ARROW = 10;

/** Points along a run of cubic Bézier curves that share their ends. */
export function sample(controls: Point[]): Point[] {
  const points = controls.slice(0, 1);
  for (let start = 0; start + 3 < controls.length; start += 3) {
    const curve = controls.slice(start, start + 4);
    for (let step = 1; step <= SAMPLES_PER_CURVE; step++) {
      const t = step / SAMPLES_PER_CURVE;
      const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t ** 2 * (1 - t), t ** 3];
      const mix = (axis: keyof Point): number => curve.reduce((sum, at, i) => sum + at[axis] * (weights[i] ?? 0), 0);
      points.push({ x: mix("x"), y: mix("y") });
    }
  }
  return points;
}

/** Level at both ends. */
export function ease(start: Point, end: Point): Point[] {
  const x = (start.x + end.x) / 2;
  return sample([start, { x, y: start.y }, { x, y: end.y }, end]);
}

export type Direction = "across" | "down";

function turned({ x, y }: Point): Point {
  return { x: y, y: x };
}

/** From the right side of one card to the left side of the next, by way of the spline that steers round other cards. */
function routeOf(from: Rectangle, to: Rectangle, spline: Point[] = [], turn = TURNS.across): Point[] {
  const start = { x: from.x + from.width, y: from.y + from.height / 2 };
  const end = { x: to.x, y: to.y + to.height / 2 };
  if (end.x < start.x && spline.length > 0) return sample(spline);
  const middle = sample(spline).filter(({ x }) => x > start.x + turn && x < end.x - turn);
  const [first, last] = [middle[0], middle.at(-1)];
  const arrow = { x: end.x - ARROW, y: end.y };
  if (!first || !last || end.x - start.x < 3 * turn) return [...ease(start, arrow), end];
  return [...ease(start, first), ...middle.slice(1, -1), ...ease(last, arrow), end];
}

function routeDown(from: Rectangle, to: Rectangle, spline: Point[] = []): Point[] {
  const lying = (shape: Rectangle): Rectangle => ({ ...turned(shape), width: shape.height, height: shape.width });
  return routeOf(lying(from), lying(to), spline.map(turned), TURNS.down).map(turned);
}

export function routesOf(
  { edges }: Picture,
  shapes: Placement["shapes"],
  splines?: ReadonlyMap<string | undefined, Point[] | undefined>,
  direction: Direction = "across",
): Placement["routes"] {
  const routes: Placement["routes"] = {};
  for (const edge of edges) {
    const [from, to] = [shapes[edge.from], shapes[edge.to]];
    if (from && to) routes[edge.id] = (direction === "down" ? routeDown : routeOf)(from, to, splines?.get(edge.id));
  }
  return routes;
}
