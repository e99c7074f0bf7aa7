import { groupBy } from "../../model/collections.ts";
import type { Box, Picture } from "./picture.ts";

const NARROWEST = { card: 164, gap: 40 };
const WIDEST = { card: 216, gap: 88 };
export const BOX_MARGIN = 8;
/** Room for the edges that run down beside the last column. */
const RIGHT_EDGE = 16;
/** About as many cards as stand under one another on a small screen. */
const TALL_COLUMN = 8;

/** Causes in the first column, and what they change in as many more as the pane has room for. */
export interface Columns {
  /** By card id. */
  of: Map<string, number>;
  cardWidth: number;
  gap: number;
}

/** The longest way from a cause to each card. Folded modules can feed each other, so an edge that closes a circle is passed over. */
function depthsOf({ cards, edges }: Picture): Map<string, number> {
  const into = groupBy(edges, ({ to }) => to);
  const depths = new Map(cards.flatMap(({ id, cause }): [string, number][] => (cause ? [[id, 0]] : [])));
  const entered = new Set<string>();
  const depthOf = (id: string): number => {
    if (depths.has(id) || entered.has(id)) return depths.get(id) ?? 0;
    entered.add(id);
    const depth = 1 + Math.max(0, ...(into.get(id) ?? []).map(({ from }) => depthOf(from)));
    depths.set(id, depth);
    return depth;
  };
  for (const { id } of cards) depthOf(id);
  return depths;
}

function nestingOf(boxes: Box[]): number {
  const depths = new Map<string | undefined, number>();
  for (const { id, box } of boxes) depths.set(id, (depths.get(box) ?? 0) + 1);
  return Math.max(0, ...depths.values());
}

/** Moves cards that lead nowhere out of a tall first column, so that the picture uses the pane's width. */
function balance({ cards, edges }: Picture, columns: Map<string, number>, most: number): void {
  const heights = Array.from({ length: most + 1 }, (_, at) => [...columns.values()].filter((one) => one === at).length);
  const leading = new Set(edges.map(({ from }) => from));
  const movable = cards.filter(({ id }) => columns.get(id) === 1 && !leading.has(id));
  // Moves every second card, so that its arrow has a short path between its neighbours.
  for (const { id } of [...movable.filter((_, at) => at % 2), ...movable.filter((_, at) => at % 2 === 0)]) {
    const [first = 0, lowest] = [heights[1], Math.min(...heights.slice(2))];
    if (first <= TALL_COLUMN || first - lowest < 2) return;
    const column = heights.indexOf(lowest, 2);
    columns.set(id, column);
    heights[1] = first - 1;
    heights[column] = lowest + 1;
  }
}

/** A chain that is too long for `width` goes on downwards in the last column. */
export function columnsFor(picture: Picture, width: number): Columns {
  const room = width - Math.max(RIGHT_EDGE, BOX_MARGIN * nestingOf(picture.boxes)) - NARROWEST.card;
  const most = Math.max(1, Math.floor(room / (NARROWEST.card + NARROWEST.gap)));
  const of = new Map([...depthsOf(picture)].map(([id, depth]) => [id, Math.min(depth, most)]));
  balance(picture, of, most);
  const used = Math.max(1, ...of.values());
  const spare = Math.max(0, room - used * (NARROWEST.card + NARROWEST.gap));
  const cardWidth = Math.min(WIDEST.card, NARROWEST.card + Math.floor((0.7 * spare) / (used + 1)));
  const left = spare - (cardWidth - NARROWEST.card) * (used + 1);
  return { of, cardWidth, gap: Math.min(WIDEST.gap, NARROWEST.gap + Math.floor(left / used)) };
}
