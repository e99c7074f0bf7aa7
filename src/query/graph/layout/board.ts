import { append } from "../../../model/collections.ts";

export interface Cell {
  column: number;
  row: number;
}

export interface Span {
  columns: number;
  rows: number;
}

/** The cells that a card or a box takes. */
export interface Slot extends Cell, Span {}

/** A card, or a box whose contents are placed already. */
export interface Piece extends Slot {
  id: string;
  /** The column that its place in the flow asks for. */
  wanted: number;
  /** The columns in which it may start. */
  first: number;
  last: number;
}

/** An edge between two pieces, from and to these cells inside them. */
interface Tie {
  from: Piece;
  to: Piece;
  start: Cell;
  end: Cell;
}

/** How far from its neighbours' rows a piece looks for a place. */
const REACH = 7;
const PASSES = 3;

/** An edge reads best straight to the right, then to the right with a bend, then downwards, and worst backwards. */
function costOfTie({ from, to, start, end }: Tie): number {
  const across = to.column + end.column - from.column - start.column;
  const down = to.row + end.row - from.row - start.row;
  const distance = 0.55 * Math.abs(down);
  if (across > 0) return 1.3 * (across - 1) + distance + (down === 0 ? 0 : 0.8);
  if (across < 0) return 6 - 1.5 * across + distance + (down < 0 ? 2 : 0);
  return (down === 1 ? 1.8 : down > 0 ? 3.6 : 6) + distance;
}

/** The cells of one box. It puts each piece where its edges are short and lead forward. */
export class Board {
  private readonly cells: (Piece | undefined)[][] = [];
  private readonly ties = new Map<Piece, Tie[]>();
  private readonly placed = new Set<Piece>();
  private readonly rows: number;

  /** A piece goes below `rows` only if it must. */
  constructor(rows: number, ties: Tie[]) {
    this.rows = rows;
    for (const tie of ties) for (const piece of [tie.from, tie.to]) append(this.ties, piece, tie);
  }

  put(piece: Piece, { column, row }: Cell): void {
    Object.assign(piece, { column, row });
    this.mark(piece, piece);
    this.placed.add(piece);
  }

  /** Puts a piece in the best free place. */
  add(piece: Piece): void {
    this.put(piece, this.bestFor(piece, 1.2));
  }

  /** Moves and swaps these pieces while that helps. `allows` may forbid a row. */
  improve(pieces: Piece[], allows: (piece: Piece, row: number) => boolean): void {
    for (let pass = 0, moved = true; pass < PASSES && moved; pass++) {
      moved = false;
      for (const piece of pieces) {
        const { column, row } = piece;
        this.mark(piece, undefined);
        this.put(
          piece,
          this.bestFor(piece, 0.3, (other) => allows(piece, other), { column, row }),
        );
        for (const other of pieces) if (allows(piece, other.row) && allows(other, piece.row)) this.swap(piece, other);
        moved ||= piece.column !== column || piece.row !== row;
      }
    }
  }

  /** How bad the whole is. */
  total(): number {
    return [...this.placed].reduce((sum, piece) => sum + this.cost(piece, 0), 0);
  }

  private mark({ column, row, columns, rows }: Slot, owner: Piece | undefined): void {
    for (let at = row; at < row + rows; at++) {
      const line = this.cells[at] ?? [];
      for (let across = column; across < column + columns; across++) line[across] = owner;
      this.cells[at] = line;
    }
  }

  private isFree({ column, row, columns, rows }: Slot): boolean {
    for (let at = row; at < row + rows; at++)
      for (let across = column; across < column + columns; across++) if (this.cells[at]?.[across]) return false;
    return true;
  }

  private cost(piece: Piece, pull: number): number {
    const overflow = Math.max(0, piece.row + piece.rows - this.rows);
    let cost = pull * Math.abs(piece.column - piece.wanted) + 7 * overflow + 0.08 * piece.row;
    for (const tie of this.ties.get(piece) ?? [])
      if (this.placed.has(tie.from === piece ? tie.to : tie.from)) cost += costOfTie(tie);
    return cost;
  }

  /** It tries each place by moving the piece there, so `put` must follow. */
  private bestFor(piece: Piece, pull: number, allows = (_row: number): boolean => true, present?: Cell): Cell {
    let best = present ?? { column: piece.first, row: this.cells.length };
    let lowest = this.cost(Object.assign(piece, best), pull) - 0.01;
    const [top, bottom] = present ? [Math.max(0, present.row - REACH), present.row + REACH] : [0, Infinity];
    for (piece.row = top; piece.row <= Math.min(bottom, Math.max(this.rows, this.cells.length)); piece.row++) {
      for (piece.column = piece.first; piece.column <= piece.last && allows(piece.row); piece.column++) {
        const cost = this.isFree(piece) ? this.cost(piece, pull) : Infinity;
        if (cost < lowest) [best, lowest] = [{ column: piece.column, row: piece.row }, cost];
      }
    }
    return best;
  }

  private swap(a: Piece, b: Piece): void {
    if (a === b || a.columns !== b.columns || a.rows !== b.rows || Math.abs(a.row - b.row) > REACH) return;
    if (a.first !== b.first || a.last !== b.last) return;
    const total = (): number => this.cost(a, 0.3) + this.cost(b, 0.3);
    const exchange = (): void => {
      [a.column, a.row, b.column, b.row] = [b.column, b.row, a.column, a.row];
    };
    const before = total();
    exchange();
    if (total() > before - 0.01) exchange();
    else for (const piece of [a, b]) this.mark(piece, piece);
  }
}
