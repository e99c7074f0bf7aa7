import { cutTo, widthOf } from "../../../query/graph/card-size.ts";
import { BOX_TITLE_HEIGHT } from "../../../query/graph/layout/index.ts";
import type { Edge, Picture, Placement, Point, Rectangle } from "../../../query/graph/picture.ts";

const HEIGHT = 15;
const PADDING = 3;
const WIDEST = 150;

export interface Label extends Rectangle {
  id: string;
  text: string;
}

function touches(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Beside each stretch of the edge, from its end backwards, and then at the corners of its two cards. */
function places(route: Point[], source: Rectangle, target: Rectangle, width: number): Point[] {
  const beside = route.slice(1).flatMap((end, at): Point[] => {
    const start = route[at] as Point;
    const [x, y] = [(start.x + end.x - width) / 2, (start.y + end.y - HEIGHT) / 2];
    if (start.y === end.y) return Math.abs(end.x - start.x) >= width + 8 ? [{ x, y: end.y - HEIGHT - 4 }] : [];
    return [{ x: end.x + 6, y }, ...(Math.abs(end.y - start.y) > 2 * HEIGHT ? [{ x, y }] : [])];
  });
  const corners = ({ y, height }: Rectangle, x: number): Point[] =>
    [y - HEIGHT - 2, y + height + 2].map((top) => ({ x, y: top }));
  return [
    ...beside.reverse(),
    ...corners(target, target.x - 6),
    ...corners(source, source.x + source.width + 12 - width),
  ];
}

/** Finds each label a place that hides no card, title or other label. One that finds none is left out. */
export function placeLabels(edges: Edge[], { cards, boxes }: Picture, placement: Placement): Label[] {
  const { shapes, routes } = placement;
  const titles = boxes.map(({ id, title }) => ({
    ...(shapes[id] as Rectangle),
    width: widthOf(title, "title") + 26,
    height: BOX_TITLE_HEIGHT - 4,
  }));
  const taken = [...cards.flatMap(({ id }) => shapes[id] ?? []), ...titles];
  const said = new Set<string>();
  return edges.flatMap(({ id, from, to, label }) => {
    const [route, source, target] = [routes[id], shapes[from], shapes[to]];
    if (!label || !route || !source || !target || said.has(to + label)) return [];
    const text = cutTo(label, Math.min(WIDEST, target.width), "code");
    const size = { width: Math.ceil(widthOf(text, "code")) + 2 * PADDING, height: HEIGHT };
    const free = places(route, source, target, size.width)
      .map((corner) => ({ ...corner, ...size }))
      .find((place) => place.x + place.width < placement.width + 10 && !taken.some((other) => touches(place, other)));
    if (!free) return [];
    taken.push(free);
    said.add(to + label);
    return [{ ...free, id, text }];
  });
}
