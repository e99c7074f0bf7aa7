import { append, groupBy, remember, uniqueBy } from "../../../model/collections.ts";
import type { Box, Card, Edge, Picture } from "../picture.ts";
import { Board, type Cell, type Piece, type Slot, type Span } from "./board.ts";
import { type Arrow, type Layer, layersOf } from "./layers.ts";
import { asBefore, closeGaps, shelve, spanOf } from "./packing.ts";

/** By id: the cells of each card and box, counted from the corner of the box around it. */
export type Slots = Record<string, Slot>;

type Parent = string | undefined;

/** A picture as boxes within boxes. An edge belongs to the innermost box that holds both of its ends. */
export interface Nesting {
  /** From the outermost box down to the shape itself. */
  pathOf(id: string): string[];
  childrenOf(box: Parent): (Card | Box)[];
  arrowsIn(box: Parent): (Arrow & { edge: Edge })[];
}

export function nestingOf({ cards, boxes, edges }: Picture): Nesting {
  const paths = new Map<Parent, string[]>();
  for (const { id, box } of [...boxes, ...cards]) paths.set(id, [...(paths.get(box) ?? []), id]);
  const pathOf = (id: string): string[] => paths.get(id) ?? [];
  const children = groupBy([...cards, ...boxes], ({ box }) => box);
  const arrows = new Map<Parent, (Arrow & { edge: Edge })[]>();
  for (const edge of edges) {
    const [from, to] = [pathOf(edge.from), pathOf(edge.to)];
    const depth = from.findIndex((id, at) => id !== to[at]);
    append(arrows, from[depth - 1], { from: from[depth] ?? "", to: to[depth] ?? "", edge });
  }
  return { pathOf, childrenOf: (box) => children.get(box) ?? [], arrowsIn: (box) => arrows.get(box) ?? [] };
}

/** A shape's cell, counted from the corner of the first shape on `path`'s parent. */
export function cellAlong(path: string[], slots: Slots): Cell {
  const sum = (axis: keyof Cell): number => path.reduce((total, id) => total + (slots[id]?.[axis] ?? 0), 0);
  return { column: sum("column"), row: sum("row") };
}

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/**
 * Gives each card a cell, within `room` if it can. A chain runs to the right while there are columns, and otherwise
 * downwards. Shapes that `earlier` knows keep their places.
 */
export function slotsOf(
  picture: Picture,
  { pathOf, childrenOf, arrowsIn }: Nesting,
  room: Span,
  earlier: Slots,
): Slots {
  const slots: Slots = {};
  const causes = picture.cards.filter(({ cause }) => cause).map(({ id }) => id);
  const isCause = new Set(causes);
  const cardsIn = groupBy(
    picture.cards.flatMap((card) => pathOf(card.id).map((id) => ({ id, card }))),
    ({ id }) => id,
  );
  const sizeOf = (id: string): number => cardsIn.get(id)?.length ?? 1;
  const known = new Map<Parent, Layer[]>();
  const lengthOf = (id: string): number => Math.max(1, ...layersIn(id).map(({ through }) => through));
  const layersIn = (box: Parent): Layer[] =>
    remember(known, box, () => {
      const ids = childrenOf(box).map(({ id }) => id);
      const arrows = uniqueBy(arrowsIn(box), ({ from, to }) => from + to);
      return ids.length > 0 ? layersOf(ids, arrows, lengthOf) : [];
    });

  function pieceOf(id: string, wanted: number, first: number, inner: Span, columns: number): Piece {
    const span = childrenOf(id).length > 0 ? arrange(id, inner) : { columns: 1, rows: 1 };
    const last = isCause.has(id) ? 0 : Math.max(first, columns - span.columns);
    const piece = { id, column: 0, row: 0, ...span, wanted: clamp(wanted, first, last), first, last };
    slots[id] = piece;
    return piece;
  }

  /** Shares the columns out along each chain. Causes have the first one to themselves. */
  function piecesIn(box: Parent, { columns, rows }: Span): Piece[] {
    const reserved = box === undefined && causes.length > 0 && columns > 1 ? 1 : 0;
    const free = columns - reserved;
    const layers = layersIn(box);
    const total = layers.reduce((sum, { id }) => sum + (isCause.has(id) ? 0 : sizeOf(id)), 0);
    return layers.map(({ id, length, before, through }) => {
      if (isCause.has(id)) return pieceOf(id, 0, 0, room, columns);
      const scale = Math.min(1, free / Math.max(1, through - reserved));
      // A box that opens in a picture on screen may make it wider, since the reader can pan.
      const least = Math.ceil(earlier[id] ? Math.sqrt(sizeOf(id) / 2) : sizeOf(id) / rows);
      const width = clamp(Math.max(Math.round(length * scale), least), 1, earlier[id] ? Math.max(free, least) : free);
      const height = Math.ceil((rows * free * sizeOf(id)) / (total * width));
      const wanted = reserved + Math.floor(Math.max(0, before - reserved) * scale);
      return pieceOf(id, wanted, reserved, { columns: width, rows: clamp(height, 1, rows) }, columns);
    });
  }

  function arrange(box: Parent, budget: Span): Span {
    const pieces = piecesIn(box, budget);
    const area = (some: Piece[]): number => some.reduce((sum, { columns, rows }) => sum + columns * rows, 0);
    const [pinned, others] = [pieces.filter(({ id }) => isCause.has(id)), pieces.filter(({ id }) => !isCause.has(id))];
    const needed = Math.ceil(area(others) / (budget.columns - (others[0]?.first ?? 0)));
    const stacks = [...groupBy(others, ({ wanted }) => wanted).values()];
    const natural = Math.max(0, ...stacks.map((stack) => stack.reduce((sum, { rows }) => sum + rows, 0)));
    const rows = Math.max(needed, pinned.length, Math.min(natural, budget.rows), ...others.map((one) => one.rows));
    const inside = (piece: string, card: string): Cell => cellAlong(pathOf(card).slice(pathOf(piece).length), slots);
    const ties = arrowsIn(box).map(({ from, to, edge }) => ({
      from: slots[from] as Piece,
      to: slots[to] as Piece,
      start: inside(from, edge.from),
      end: inside(to, edge.to),
    }));
    // What no edge touches can go anywhere, so it goes last.
    const tied = new Set(ties.flatMap(({ from, to }) => [from, to]));
    const byFlow = pieces.toSorted((a, b) => Number(tied.has(b)) - Number(tied.has(a)));
    const isLarge = (piece: Piece): boolean => piece.columns * piece.rows > 2;
    const orders = [
      byFlow,
      ...(pieces.some(isLarge) ? [byFlow.toSorted((a, b) => Number(isLarge(b)) - Number(isLarge(a)))] : []),
    ];
    const tries = orders.map((order) => ({
      cost: fill(new Board(rows, ties), order, rows),
      cells: pieces.map(({ column, row }) => ({ column, row })),
    }));
    const [best] = tries.sort((a, b) => a.cost - b.cost);
    for (const [at, piece] of pieces.entries()) Object.assign(piece, best?.cells[at]);
    closeGaps(pieces);
    return spanOf(pieces);
  }

  /** Places the pieces in this order, and returns how bad the result is. */
  function fill(board: Board, pieces: Piece[], rows: number): number {
    const fresh = restore(pieces, (piece, cell) => board.put(piece, cell));
    const spread = fresh.length === pieces.length && pieces.some(({ id }) => isCause.has(id)) ? causes : [];
    for (const [at, id] of spread.entries())
      board.put(slots[id] as Piece, { column: 0, row: Math.floor((at * rows) / causes.length) });
    for (const piece of fresh) if (spread.length === 0 || !isCause.has(piece.id)) board.add(piece);
    board.improve(fresh, keepsCausesInOrder);
    return board.total();
  }

  function keepsCausesInOrder({ id }: Piece, row: number): boolean {
    if (!isCause.has(id)) return true;
    const at = causes.indexOf(id);
    return row > (slots[causes[at - 1] ?? ""]?.row ?? -1) && row < (slots[causes[at + 1] ?? ""]?.row ?? Infinity);
  }

  /** Puts back the pieces that were drawn before, and returns the others. */
  function restore(pieces: Piece[], put: (piece: Piece, cell: Cell) => void): Piece[] {
    const old = pieces.filter(({ id }) => earlier[id]);
    if (2 * old.length < pieces.length) return pieces;
    const cells = asBefore(old.map((now) => ({ was: earlier[now.id] as Slot, now })));
    for (const [at, piece] of old.entries()) put(piece, cells[at] as Cell);
    return pieces.filter(({ id }) => !earlier[id]);
  }

  /** Waves and roles stand in their order: side by side if there is a column for each, and otherwise as bands. */
  function arrangeInOrder(): void {
    const rankOf = (id: string): number => cardsIn.get(id)?.[0]?.card.rank ?? 0;
    const ids = childrenOf(undefined).map(({ id }) => id);
    const share = Math.floor(room.columns / ids.length);
    const isAcross = ids.every((id) => sizeOf(id) <= share * room.rows);
    const pieces = ids
      .sort((a, b) => rankOf(a) - rankOf(b))
      .map((id) => {
        const band = { columns: Math.min(room.columns, sizeOf(id)), rows: 1 };
        return pieceOf(id, 0, 0, isAcross ? { columns: share, rows: room.rows } : band, room.columns);
      });
    if (pieces.every(({ id }) => earlier[id])) restore(pieces, Object.assign);
    else shelve(pieces, room.columns);
    closeGaps(pieces);
  }

  if (picture.cards.some(({ rank }) => rank !== undefined)) arrangeInOrder();
  else arrange(undefined, room);
  return Object.fromEntries(
    Object.entries(slots).map(([id, { column, row, columns, rows }]) => [id, { column, row, columns, rows }]),
  );
}
