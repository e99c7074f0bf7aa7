import { groupBy } from "../../model/collections.ts";
import { sizeOf } from "./card-size.ts";
import { columnRoutes } from "./column-routes.ts";
import { BOX_MARGIN, columnsFor } from "./columns.ts";
import { type Box, boundsOf, type Card, type Picture, type Placement, type Point } from "./picture.ts";

const ROW_GAP = 18;
const BOX_GAP = 10;
const BOX_TITLE = 29;

/** The cards in reading order: cause by cause, each card right after the last of those that lead to it. */
function readingOrder({ cards, edges }: Picture): Map<string, number> {
  const [into, outOf] = [groupBy(edges, ({ to }) => to), groupBy(edges, ({ from }) => from)];
  const causes = new Set(cards.filter(({ cause }) => cause).map(({ id }) => id));
  const order = new Map<string, number>();
  const visit = (id: string): void => {
    if (order.has(id)) return;
    order.set(id, order.size);
    for (const { to } of outOf.get(id) ?? []) {
      const isReady = into.get(to)?.every(({ from }) => order.has(from) || causes.has(from));
      if (isReady || causes.has(id)) visit(to);
    }
  };
  for (const { id } of cards) visit(id);
  return order;
}

/**
 * Causes at the left in their own order, and what they change packed into columns beside them. Graphviz cannot keep a
 * picture within a width, nor a column in order.
 */
export function columnPlacement(picture: Picture, room: Point): Placement {
  const { of, cardWidth, gap } = columnsFor(picture, room.x);
  const order = readingOrder(picture);
  const shapes: Placement["shapes"] = {};
  const columnOf = (id: string): number => of.get(id) ?? 0;
  const effects = picture.cards.filter(({ cause }) => !cause);
  const [cardsIn, boxesIn] = [groupBy(effects, ({ box }) => box), groupBy(picture.boxes, ({ box }) => box)];
  const into = groupBy(picture.edges, ({ to }) => to);
  const within = (box: string): Card[] => [
    ...(cardsIn.get(box) ?? []),
    ...(boxesIn.get(box) ?? []).flatMap(({ id }) => within(id)),
  ];
  /** By column: where the next thing may start. */
  const floors = new Map<number, number>();

  function placeCard(card: Card): void {
    const column = columnOf(card.id);
    const size = sizeOf(card, cardWidth);
    // Level with what leads to it, so that the arrow is straight.
    const before = into.get(card.id)?.flatMap(({ from }) => (columnOf(from) < column && shapes[from]) || []) ?? [];
    const level = before.length === 1 ? before.map(({ y, height }) => y + (height - size.height) / 2) : [];
    const y = Math.round(Math.max(floors.get(column) ?? 0, ...level));
    shapes[card.id] = { x: column * (cardWidth + gap), y, ...size };
    floors.set(column, y + size.height + ROW_GAP);
  }

  function placeBox({ id }: Box): void {
    const columns = within(id).map((card) => columnOf(card.id));
    const first = Math.min(...columns);
    const spanned = Array.from({ length: Math.max(...columns) - first + 1 }, (_, at) => first + at);
    const top = Math.max(...spanned.map((column) => floors.get(column) ?? 0)) - (ROW_GAP - BOX_GAP);
    for (const column of spanned) floors.set(column, top + BOX_TITLE);
    const inner = boundsOf(placeContents(id).flatMap((child) => shapes[child.id] ?? []));
    const bottom = inner.y + inner.height + BOX_MARGIN;
    shapes[id] = { x: inner.x - BOX_MARGIN, y: top, width: inner.width + 2 * BOX_MARGIN, height: bottom - top };
    for (const column of spanned) floors.set(column, bottom + ROW_GAP - 2);
  }

  function placeContents(box: string | undefined): (Card | Box)[] {
    const rankOf = (child: Card | Box): number =>
      Math.min(...("caption" in child ? [child] : within(child.id)).map(({ id }) => order.get(id) ?? 0));
    const children = [...(cardsIn.get(box) ?? []), ...(boxesIn.get(box) ?? [])];
    for (const { child } of children.map((child) => ({ child, rank: rankOf(child) })).sort((a, b) => a.rank - b.rank)) {
      if ("caption" in child) placeCard(child);
      else placeBox(child);
    }
    return children;
  }

  placeContents(undefined);
  placeCauses(picture, shapes, cardWidth, room.y - BOX_GAP);
  return { shapes, routes: columnRoutes(picture, shapes, of, gap), plain: false };
}

/** Aligns each cause with the first card that it changes, but keeps it high enough for all causes to be visible. */
function placeCauses({ cards, edges }: Picture, shapes: Placement["shapes"], width: number, sight: number): void {
  const causes = cards.filter(({ cause }) => cause).map((card) => ({ id: card.id, ...sizeOf(card, width) }));
  const outOf = groupBy(edges, ({ from }) => from);
  let below = causes.reduce((sum, { height }) => sum + height + BOX_GAP, -BOX_GAP);
  let floor = 0;
  for (const { id, height } of causes) {
    const middles =
      outOf.get(id)?.flatMap(({ to }) => (shapes[to] ? [shapes[to].y + shapes[to].height / 2] : [])) ?? [];
    const y = Math.round(Math.max(floor, Math.min(Math.min(...middles) - height / 2, sight - below)));
    shapes[id] = { x: 0, y, width, height };
    floor = y + height + BOX_GAP;
    below -= height + BOX_GAP;
  }
}
