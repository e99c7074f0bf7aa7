import { type Look, widthOf } from "./card-size.ts";
import type { Span } from "./layout/board.ts";
import type { Slots } from "./layout/grid.ts";
import { type Arrangement, arrange, type Measures, measure } from "./layout/index.ts";
import type { Picture, Placement, Point } from "./picture.ts";

/** The narrowest and the widest card, the least gaps, and about what a row takes with its gap. In pixels. */
const SIZES = {
  compact: { narrowest: 108, usual: 136, widest: 176, gap: { x: 26, y: 16 }, row: 62 },
  full: { narrowest: 156, usual: 188, widest: 216, gap: { x: 36, y: 20 }, row: 84 },
};
/** Spare room goes to the gaps, up to what an edge's label needs. */
const WIDEST_GAP = { x: 104, y: 34 };
const WIDEST_CAUSE = 380;
/** About how much taller the card of a cause gets when it is selected. */
const OPEN_CAUSE = 64;

/** What a picture keeps when it changes a little, so that its cards stay where they were. */
export interface Frame {
  measures: Measures;
  grid: Span;
  slots: Slots;
}

export interface Fitted {
  placement: Placement;
  frame: Frame;
  /** How far it must shrink to be seen whole: 1 if not at all. */
  scale: number;
}

function scaleFor({ width, height }: Placement, room: Point): number {
  return Math.min(1, room.x / width, room.y / height);
}

export function usualMeasures(look: Look): Measures {
  return { look, cardWidth: SIZES[look].usual, gap: SIZES[look].gap };
}

/** How many compact cards the room holds in comfort. */
export function capacityOf(room: Point): number {
  return Math.max(12, (room.x * room.y) / 15_000);
}

function gridFor(room: Point, look: Look): Span {
  const { narrowest, gap, row } = SIZES[look];
  const columns = Math.floor((room.x + gap.x) / (narrowest + gap.x + 12));
  return { columns: Math.max(2, columns), rows: Math.max(2, Math.floor(room.y / row)) };
}

/** Gives the width that the gaps leave to the cards, and what is still spare to the gaps. */
function stretched(arrangement: Arrangement, grid: Span, room: Point, look: Look): Fitted {
  const { narrowest, usual, widest, gap } = SIZES[look];
  const { columns, rows, slots } = arrangement;
  const tight = measure(arrangement, { look, cardWidth: narrowest, gap });
  // A picture that is too tall is seen from further away, where the room is wider.
  const width = room.x * Math.max(1, tight.height / room.y);
  const share = Math.max(0, Math.floor((width - tight.width) / columns / 2) * 2);
  const cardWidth = Math.min(narrowest + share, Math.max(usual, Math.min(widest, narrowest + share - 40)));
  // A cause has one line, so it gets most of the width that is still spare.
  const titles = arrangement.picture.cards.map(({ cause, title }) => (cause ? widthOf(title, "title") + 16 : 0));
  const unused = width - tight.width - (cardWidth - narrowest) * columns;
  const causeWidth = 2 * Math.floor(Math.min(Math.max(0, ...titles), cardWidth + 0.8 * unused, WIDEST_CAUSE) / 2);
  let measures = { look, cardWidth, causeWidth, gap };
  let placement = measure(arrangement, measures);
  const wider = (axis: keyof Point, used: number, lines: number): number =>
    Math.min(WIDEST_GAP[axis], gap[axis] + 2 * Math.floor(Math.max(0, room[axis] - used) / Math.max(1, lines - 1) / 2));
  const spare = arrangement.picture.cards[0]?.cause ? OPEN_CAUSE : 0;
  if (scaleFor(placement, room) === 1) {
    measures = {
      ...measures,
      gap: { x: wider("x", placement.width, columns), y: wider("y", placement.height + spare, rows) },
    };
    placement = measure(arrangement, measures);
  }
  return { placement, frame: { measures, grid, slots }, scale: scaleFor(placement, room) };
}

/** Lays a picture out to fit the room, or as nearly as it can. */
export function fitted(picture: Picture, room: Point, look: Look): Fitted {
  const { columns, rows } = gridFor(room, look);
  // A picture that cannot fit keeps the room's shape, and so shrinks least.
  const excess = Math.sqrt(Math.max(1, picture.cards.length / (columns * rows)));
  const most = Math.round(columns * excess);
  let best: Fitted | undefined;
  for (const grid of [
    { columns: most, rows: Math.round(rows * excess) },
    { columns: most, rows: Math.round(rows * excess * 0.7) },
    { columns: Math.max(2, most - 1), rows: Math.round(rows * excess) },
  ]) {
    const tried = stretched(arrange(picture, grid), grid, room, look);
    if (!best || tried.scale > best.scale) best = tried;
    if (best.scale === 1) break;
  }
  return best as Fitted;
}

/** Lays a picture out around the places that its shapes had. A shape's first place counts, so a change can be undone. */
export function reframed(picture: Picture, room: Point, frame: Frame): Fitted {
  const arrangement = arrange(picture, frame.grid, frame.slots);
  const placement = measure(arrangement, frame.measures);
  const slots = { ...arrangement.slots, ...frame.slots };
  return { placement, frame: { ...frame, slots }, scale: scaleFor(placement, room) };
}
