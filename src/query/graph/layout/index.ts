import { heightOf, type Look } from "../card-size.ts";
import type { Picture, Placement, Point, Rectangle } from "../picture.ts";
import type { Slot, Span } from "./board.ts";
import { cellAlong, nestingOf, type Slots, slotsOf } from "./grid.ts";
import { spanOf } from "./packing.ts";
import { onTracks, TRACK } from "./tracks.ts";
import { type Way, waysOf } from "./ways.ts";

/** In pixels. */
export interface Measures {
  look: Look;
  cardWidth: number;
  causeWidth?: number;
  /** The least room between two columns and between two rows. */
  gap: Point;
}

/** A layout without its pixels. It serves for any size of card. */
export interface Arrangement extends Span {
  picture: Picture;
  slots: Slots;
  /** The same, counted from the corner of the picture. */
  cells: Map<string, Slot>;
  ways: Way[];
  tracks: ReturnType<typeof onTracks>;
}

export const BOX_TITLE_HEIGHT = 24;
const BOX_PADDING = 7;
const TRACK_PITCH = 7;
/** Between a card and the nearest track: room for a corner and an arrowhead. */
const CLEARANCE = { x: 13, y: 10 };
const AXES = { x: ["column", "columns"], y: ["row", "rows"] } as const;

export function arrange(picture: Picture, room: Span, earlier: Slots = {}): Arrangement {
  const nesting = nestingOf(picture);
  const slots = slotsOf(picture, nesting, room, earlier);
  const cells = new Map(
    Object.entries(slots).map(([id, slot]) => [id, { ...slot, ...cellAlong(nesting.pathOf(id), slots) }]),
  );
  const ways = waysOf(picture, nesting, cells);
  return { ...spanOf([...cells.values()]), picture, slots, cells, ways, tracks: onTracks(ways) };
}

/** Turns channels into pixels along one axis. */
interface Ruler {
  length: number;
  at(channel: number): number;
  /** Where a box starts and ends. */
  extent(box: string): [number, number];
}

/** A gap holds the borders of the boxes that end there, then its tracks, then the borders of those that start. */
function rulerOf(arrangement: Arrangement, axis: keyof Point, sizes: number[], gap: number): Ruler {
  const { picture, cells, tracks } = arrangement;
  const [start, span] = AXES[axis];
  const gapsOf = (id: string): [number, number] => {
    const slot = cells.get(id) as Slot;
    return [slot[start], slot[start] + slot[span]];
  };
  const insets = [new Map<string | undefined, number>(), new Map<string | undefined, number>()] as const;
  const borders: [number[], number[]] = [[], []];
  for (const { id, box } of picture.boxes.toReversed()) {
    for (const side of [0, 1] as const) {
      const inset = (insets[side].get(id) ?? 0) + (axis === "y" && side === 0 ? BOX_TITLE_HEIGHT : BOX_PADDING);
      const line = gapsOf(id)[side];
      insets[side].set(id, inset);
      borders[side][line] = Math.max(inset, borders[side][line] ?? 0);
      if (box && gapsOf(box)[side] === line) insets[side].set(box, Math.max(inset, insets[side].get(box) ?? 0));
    }
  }
  const [middles, starts]: [number[], number[]] = [[], []];
  let length = 0;
  for (let channel = 0; channel <= 2 * sizes.length; channel++) {
    const [line, count] = [channel >> 1, tracks[axis].get(channel) ?? 0];
    const [opening, closing] = channel % 2 ? [0, 0] : [borders[0][line] ?? 0, borders[1][line] ?? 0];
    const isOuter = channel === 0 || channel === 2 * sizes.length;
    const clearance = CLEARANCE[axis] - (opening && closing ? 4 : 0);
    const busy = count > 0 ? (count - 1) * TRACK_PITCH + 2 * clearance : isOuter ? 0 : 8;
    const least = channel % 2 ? (sizes[line] ?? 0) : isOuter ? 0 : gap;
    const size = 2 * Math.ceil(Math.max(least, opening + busy + closing) / 2);
    starts.push(length);
    middles.push(length + Math.round((closing + size - opening) / 2));
    length += size;
  }
  return {
    length,
    at: (channel) => (middles[Math.round(channel)] ?? 0) + ((channel - Math.round(channel)) / TRACK) * TRACK_PITCH,
    extent(box) {
      const [first, last] = gapsOf(box);
      return [
        (starts[2 * first + 1] ?? 0) - (insets[0].get(box) ?? 0),
        (starts[2 * last] ?? 0) + (insets[1].get(box) ?? 0),
      ];
    },
  };
}

/** A card is large enough for all the edges that meet it side by side. */
function portSpans({ ways }: Arrangement): Map<string, Point> {
  const spans = new Map<string, Point>();
  for (const { edge, corners } of ways) {
    for (const [id, corner] of [[edge.from, corners[0]] as const, [edge.to, corners.at(-1)] as const]) {
      const needed = (axis: keyof Point): number => {
        const offset = Math.abs((corner?.[axis] ?? 0) - Math.round(corner?.[axis] ?? 0)) / TRACK;
        return Math.max(spans.get(id)?.[axis] ?? 0, 2 * offset * TRACK_PITCH + 12);
      };
      spans.set(id, { x: needed("x"), y: needed("y") });
    }
  }
  return spans;
}

/** Where a line from the middle of a card towards `next` leaves the card. */
function onBorder(end: Point, next: Point, { x, y, width, height }: Rectangle): Point {
  if (end.y === next.y) return { x: next.x > end.x ? x + width : x, y: end.y };
  return { x: end.x, y: next.y > end.y ? y + height : y };
}

export function measure(arrangement: Arrangement, { look, cardWidth, causeWidth = 0, gap }: Measures): Placement {
  const { picture, cells, ways, columns, rows } = arrangement;
  const ports = portSpans(arrangement);
  const [widths, heights] = [new Array<number>(columns).fill(cardWidth), new Array<number>(rows).fill(0)];
  const sized = picture.cards.map((card) => {
    const [{ column, row }, needed] = [cells.get(card.id) as Slot, ports.get(card.id)];
    const width = Math.max(cardWidth, card.cause ? causeWidth : 0, needed?.x ?? 0);
    const height = Math.max(heightOf(card, width, look), needed?.y ?? 0);
    widths[column] = Math.max(width, widths[column] ?? 0);
    heights[row] = Math.max(height, heights[row] ?? 0);
    return { id: card.id, column, row, width, height };
  });
  const [across, down] = [rulerOf(arrangement, "x", widths, gap.x), rulerOf(arrangement, "y", heights, gap.y)];
  const shapes: Placement["shapes"] = {};
  for (const { id, column, row, width, height } of sized)
    shapes[id] = { x: across.at(2 * column + 1) - width / 2, y: down.at(2 * row + 1) - height / 2, width, height };
  for (const { id } of picture.boxes) {
    const [[x, right], [y, bottom]] = [across.extent(id), down.extent(id)];
    shapes[id] = { x, y, width: right - x, height: bottom - y };
  }
  const routes = ways.map(({ edge: { id, from, to }, corners }): [string, Point[]] => {
    const points = corners.map(({ x, y }) => ({ x: across.at(x), y: down.at(y) }));
    const first = onBorder(points[0] as Point, points[1] as Point, shapes[from] as Rectangle);
    const last = onBorder(points.at(-1) as Point, points.at(-2) as Point, shapes[to] as Rectangle);
    return [id, [first, ...points.slice(1, -1), last]];
  });
  return { look, width: across.length, height: down.length, shapes, routes: Object.fromEntries(routes) };
}
