import { append, unique } from "../../../model/collections.ts";
import type { Cell, Slot, Span } from "./board.ts";

export function spanOf(slots: Slot[]): Span {
  return {
    columns: Math.max(0, ...slots.map(({ column, columns }) => column + columns)),
    rows: Math.max(0, ...slots.map(({ row, rows }) => row + rows)),
  };
}

/** Removes the rows and columns that nothing stands in. */
export function closeGaps(slots: Slot[]): void {
  for (const [start, length] of [
    ["column", "columns"],
    ["row", "rows"],
  ] as const) {
    const used = unique(slots.flatMap((slot) => Array.from({ length: slot[length] }, (_, at) => slot[start] + at)));
    const positions = new Map(used.sort((a, b) => a - b).map((line, at) => [line, at]));
    for (const slot of slots) slot[start] = positions.get(slot[start]) ?? 0;
  }
}

/** Sets boxes side by side and on in the next line, as words are. */
export function shelve(slots: Slot[], columns: number): void {
  let [column, row, bottom] = [0, 0, 0];
  for (const slot of slots) {
    if (column + slot.columns > columns) [column, row] = [0, bottom];
    Object.assign(slot, { column, row });
    column += slot.columns;
    bottom = Math.max(bottom, row + slot.rows);
  }
}

/**
 * Where shapes go that were drawn before, and may have grown. A wider one pushes later columns to the right, and a
 * taller one pushes what is under it down, so no two of them change sides.
 */
export function asBefore(shapes: { was: Slot; now: Span }[]): Cell[] {
  const ending = new Map<number, typeof shapes>();
  for (const shape of shapes) append(ending, shape.was.column + shape.was.columns, shape);
  const lefts = [0];
  for (let column = 1; column <= Math.max(0, ...ending.keys()); column++) {
    const rights = ending.get(column)?.map(({ was, now }) => (lefts[was.column] ?? 0) + now.columns) ?? [];
    lefts.push(Math.max(lefts[column - 1] ?? 0, ...rights));
  }
  const bottoms: number[] = [];
  const cells: Cell[] = [];
  for (const [at, { was, now }] of [...shapes.entries()].sort(([, a], [, b]) => a.was.row - b.was.row)) {
    const column = lefts[was.column] ?? 0;
    const under = Array.from({ length: now.columns }, (_, across) => column + across);
    const row = Math.max(was.row, ...under.map((one) => bottoms[one] ?? 0));
    for (const one of under) bottoms[one] = row + now.rows;
    cells[at] = { column, row };
  }
  return cells;
}
