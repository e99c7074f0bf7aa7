import { memo, type ReactNode } from "react";
import type { EdgeStyle, Point } from "../../../query/graph/picture.ts";
import { EDGE_LOOKS } from "./edge-styles.ts";
import { PAINT } from "./paint.ts";

const CORNER = 7;
const ARROW = { length: 7, halfWidth: 3.3 };

const distance = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
const towards = (from: Point, to: Point, by: number): Point => ({
  x: from.x + Math.sign(to.x - from.x) * by,
  y: from.y + Math.sign(to.y - from.y) * by,
});
const at = ({ x, y }: Point): string => `${x} ${y}`;

/** Right angles with round corners. */
export function pathOf(route: Point[]): string {
  const steps = route.map((point, index) => {
    const [before, after] = [route[index - 1], route[index + 1]];
    if (!before || !after) return (before ? "L" : "M") + at(point);
    const radius = Math.min(CORNER, distance(before, point) / 2, distance(point, after) / 2);
    return `L${at(towards(point, before, radius))}Q${at(point)} ${at(towards(point, after, radius))}`;
  });
  return steps.join("");
}

interface EdgeProps {
  route: Point[];
  style: EdgeStyle;
  isLit?: boolean;
  /** It joins other edges on its way. Dashes then count from its end, so that they fall together with theirs. */
  joins?: boolean;
}

export const EdgeShape = memo(function EdgeShape({ route, style, isLit, joins }: EdgeProps): ReactNode {
  const [before, tip] = route.slice(-2) as [Point, Point];
  const base = towards(tip, before, ARROW.length);
  const line = [...route.slice(0, -1), towards(tip, before, ARROW.length - 1)];
  const wing = (side: number): string =>
    at(before.y === tip.y ? { x: base.x, y: base.y + side } : { x: base.x + side, y: base.y });
  const colour = isLit ? PAINT.accent : PAINT.edge;
  return (
    <>
      <path
        d={pathOf(joins ? line.reverse() : line)}
        fill="none"
        stroke={colour}
        strokeWidth={isLit ? 2 : style === "order" ? 1.1 : 1.5}
        strokeDasharray={EDGE_LOOKS[style].dashes?.join(" ")}
      />
      <path d={`M${at(tip)}L${wing(ARROW.halfWidth)}L${wing(-ARROW.halfWidth)}z`} fill={colour} />
    </>
  );
});
