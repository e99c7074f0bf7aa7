import type { ElementDefinition } from "cytoscape";
import type { Edge, Picture, Placement, Point, Rectangle } from "../../query/graph/picture.ts";

export function centreOf({ x, y, width, height }: Rectangle): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

function offset(point: Point, shape: Rectangle): string {
  const centre = centreOf(shape);
  return `${(point.x - centre.x).toFixed(1)}px ${(point.y - centre.y).toFixed(1)}px`;
}

/** Cytoscape takes each bend as a share of the way along the straight line, and a distance from that line. */
function bendsOf(route: Point[], start: Point, end: Point): { weights?: number[]; distances?: number[] } {
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy);
  const bends = route.slice(1, -1);
  const distances = bends.map(({ x, y }) => ((y - start.y) * dx - (x - start.x) * dy) / length);
  if (!distances.some((distance) => Math.abs(distance) > 0.5)) return {};
  return { distances, weights: bends.map(({ x, y }) => ((x - start.x) * dx + (y - start.y) * dy) / length ** 2) };
}

function edgeElement({ id, from, to, style }: Edge, { shapes, routes }: Placement): ElementDefinition[] {
  const route = routes[id] ?? [];
  const [start, end, source, target] = [route[0], route.at(-1), shapes[from], shapes[to]];
  if (!start || !end || !source || !target) return [];
  const ends = { start: offset(start, source), end: offset(end, target) };
  return [{ classes: style, data: { id, source: from, target: to, ...ends, ...bendsOf(route, start, end) } }];
}

export function elementsOf({ boxes, cards, edges }: Picture, placement: Placement): ElementDefinition[] {
  const node = (id: string, classes: string): ElementDefinition[] => {
    const shape = placement.shapes[id];
    return shape
      ? [{ classes, position: centreOf(shape), data: { id, width: shape.width, height: shape.height } }]
      : [];
  };
  return [
    ...boxes.flatMap((box) => node(box.id, "box")),
    ...cards.flatMap((card) => node(card.id, "card")),
    ...edges.flatMap((edge) => edgeElement(edge, placement)),
  ];
}
