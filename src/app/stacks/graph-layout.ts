import { groupBy } from "../../model/collections.ts";
import type { StackGraph, StackGraphEdge } from "../../report/forecast/graph.ts";

export interface Box {
  x: number;
  y: number;
}

export interface PlacedEdge {
  edge: StackGraphEdge;
  /** An SVG path. */
  path: string;
  /** The bottom left corner of its label, which stands just before the stack that reads. */
  label: Box;
}

export interface StackLayout {
  width: number;
  height: number;
  cards: Map<number, Box & { height: number }>;
  edges: PlacedEdge[];
}

export const CARD_WIDTH = 184;
export const LABEL_WIDTH = 116;
const CARD_HEIGHT = 68;
const ROW_GAP = 20;
/** Between two rounds: room for the bend of an edge, and for its label. */
const BEND = 44;
const COLUMN_GAP = BEND + LABEL_WIDTH + 14;
const LINE_HEIGHT = 15;
export const MAX_LABELS = 3;

const labelHeight = ({ labels }: StackGraphEdge): number =>
  Math.min(Math.max(labels.length, 1), MAX_LABELS + 1) * LINE_HEIGHT + 8;

/** A column for each round. Each edge has a slot of its own on the card that it leads to, so labels never overlap. */
export function stackLayout({ rounds, edges: all }: StackGraph): StackLayout {
  // An edge that leads back is named on its card, and not drawn.
  const edges = all.filter(({ isCycle }) => !isCycle);
  const inCycle = new Set(all.filter(({ isCycle }) => isCycle).map(({ to }) => to));
  const incoming = groupBy(edges, ({ to }) => to);
  const cards: StackLayout["cards"] = new Map();
  const ends = new Map<StackGraphEdge, Box>();
  const topOf = ({ from }: StackGraphEdge): number => cards.get(from)?.y ?? 0;
  for (const [column, round] of rounds.entries()) {
    const sourcesOf = (stack: number): StackGraphEdge[] =>
      (incoming.get(stack) ?? []).toSorted((a, b) => topOf(a) - topOf(b));
    const wanted = round
      .map((stack) => ({ stack, sources: sourcesOf(stack) }))
      .map((one) => ({ ...one, top: one.sources[0] ? topOf(one.sources[0]) : 0 }));
    let free = 0;
    for (const { stack, sources, top } of wanted.sort((a, b) => a.top - b.top)) {
      const [x, y] = [column * (CARD_WIDTH + COLUMN_GAP), Math.max(free, top)];
      let bottom = y;
      for (const edge of sources) {
        bottom = Math.max(bottom + labelHeight(edge), y + CARD_HEIGHT / 2);
        ends.set(edge, { x, y: bottom });
      }
      const height = Math.max(CARD_HEIGHT + (inCycle.has(stack) ? LINE_HEIGHT + 4 : 0), bottom - y + 14);
      cards.set(stack, { x, y, height });
      free = y + height + ROW_GAP;
    }
  }
  const bottom = Math.max(0, ...Array.from(cards.values(), ({ y, height }) => y + height));
  // An edge that skips a column goes round below the cards.
  let detours = 0;
  const placed = edges.flatMap((edge) => {
    const [from, end] = [cards.get(edge.from), ends.get(edge)];
    if (!from || !end) return [];
    const [x, y, joint] = [
      from.x + CARD_WIDTH,
      from.y + Math.min(from.height - 14, Math.max(end.y - from.y, CARD_HEIGHT / 2)),
      end.x - LABEL_WIDTH - 14,
    ];
    const bend = (x1: number, y1: number, x2: number, y2: number): string =>
      `C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`;
    const below = joint - x === BEND ? undefined : bottom + 14 + 6 * (detours++ % 8);
    const way =
      below === undefined
        ? bend(x, y, joint, end.y)
        : `${bend(x, y, x + BEND, below)}H${joint - BEND}${bend(joint - BEND, below, joint, end.y)}`;
    return [{ edge, path: `M${x} ${y}${way}H${end.x - 2}`, label: { x: joint + 2, y: end.y } }];
  });
  const width = rounds.length * (CARD_WIDTH + COLUMN_GAP) - COLUMN_GAP;
  return { width, height: bottom + (detours > 0 ? 20 + 6 * Math.min(detours, 8) : 0), cards, edges: placed };
}
