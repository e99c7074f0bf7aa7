import { formatCount } from "../../model/count.ts";
import { glyphOf } from "../actions.ts";
import { isGenericName, shortType } from "./kinds.ts";
import type { Card } from "./picture.ts";

/** A compact card cuts its type and its name to a line each. A full one wraps them. */
export type Look = "compact" | "full";

/** In pixels. No text on a card is smaller. */
export const FONT_SIZE = 12;
/** The strip with a resource's icon and action. */
export const BAND_WIDTH = 20;
export const CARD_PADDING = 6;
export const LINE_HEIGHTS: Record<Look, number> = { compact: 14, full: 16 };
const MOST_LINES = 3;

/** `title` and `tag` are bold. */
export type Font = "caption" | "title" | "code" | "tag";

export interface Line {
  text: string;
  font: Font;
}

/** Shares of the font's size, a little above the real ones, since the worker has no page to measure text on. */
const LETTER_WIDTHS: [RegExp, number][] = [
  [/[ijl.,:' ]/, 0.27],
  [/[ftr[\]/()]/, 0.38],
  [/[_"-]/, 0.47],
  [/[acekszxvy]/, 0.56],
  [/[A-LN-VX-Z]/, 0.72],
  [/[mwMW@%]/, 0.9],
];
const USUAL_LETTER_WIDTH = 0.61;
const ASCII_WIDTHS = Array.from(
  { length: 128 },
  (_, code) => LETTER_WIDTHS.find(([letters]) => letters.test(String.fromCharCode(code)))?.[1] ?? USUAL_LETTER_WIDTH,
);

const LONG_WORD = 19;
const LONGEST_TEXT = 200;

/** The pieces of a name, between which a line may break. Only a long word breaks at its underscores. */
export function breakablePieces(text: string): string[] {
  return text
    .split(/(?<=[\s./])(?![\s./\d])|(?=\[)/)
    .flatMap((word) => (word.length > LONG_WORD ? word.split(/(?<=[_-])(?![_-])/) : word));
}

export function widthOf(text: string, font: Font): number {
  let shares = 0;
  for (const letter of text) {
    const code = letter.charCodeAt(0);
    shares += code > 0x2000 ? 1 : font === "code" ? 0.6 : (ASCII_WIDTHS[code] ?? 0.68);
  }
  return shares * FONT_SIZE * (font === "title" || font === "tag" ? 1.04 : 1);
}

/** Cuts text to a width, at its end or at its start. */
export function cutTo(text: string, width: number, font: Font, keeps: "start" | "end" = "start"): string {
  if (widthOf(text, font) <= width) return text;
  const letters = keeps === "start" ? [...text.slice(0, LONGEST_TEXT)] : [...text.slice(-LONGEST_TEXT)].reverse();
  let room = width - widthOf("…", font);
  const kept = letters.filter((letter) => {
    room -= widthOf(letter, font);
    return room >= 0;
  });
  return keeps === "start" ? `${kept.join("").trimEnd()}…` : `…${kept.reverse().join("")}`;
}

/** Wraps between pieces, and inside one only if it is longer than a line. */
function wrapped(text: string, width: number, font: Font, mostLines = MOST_LINES): Line[] {
  const fits = (line: string): boolean => widthOf(line.trimEnd(), font) <= width;
  const split = (piece: string): string[] => (fits(piece) ? [piece] : [...piece]);
  const parts = fits(text)
    ? [text]
    : breakablePieces(text.slice(0, LONGEST_TEXT)).flatMap((piece) =>
        fits(piece) ? [piece] : piece.split(/(?<=[_-])/).flatMap(split),
      );
  const lines: string[] = [];
  for (const part of parts) {
    const last = lines.at(-1);
    if (last !== undefined && (lines.length === mostLines || fits(last + part))) lines[lines.length - 1] = last + part;
    else if (part) lines.push(part);
  }
  return lines.map((line) => ({ text: cutTo(line.trimEnd(), width, font), font }));
}

/** The old value and the new one each start a line, unless both fit on one. */
function changeLines(change: string, width: number): Line[] {
  const sides = widthOf(change, "code") > width ? change.split(/ (?=→ )/, 2) : [change];
  return sides.flatMap((side) => wrapped(side, width, "code", 2));
}

/** A resource has a band at its left, and a group its icon. */
export function indentOf({ cause, kind }: Card): number {
  return cause || !kind ? CARD_PADDING + 2 : BAND_WIDTH + CARD_PADDING - 1;
}

/** Two lines. Types that are alike differ at their ends, so a long one loses its middle. */
function bothEnds(text: string, width: number): Line[] {
  const lines = wrapped(text, width, "title");
  if (lines.length <= 2) return lines;
  return (["start", "end"] as const).map((end) => ({ text: cutTo(text, width, "title", end), font: "title" }));
}

/** The text of a card, line by line. A group's counts follow it. */
export function linesOf(card: Card, width: number, look: Look): Line[] {
  const { caption, title, cause, size } = card;
  const room = width - indentOf(card) - CARD_PADDING + 2;
  if (cause && !cause.isOpen)
    return [{ text: widthOf(title, "title") <= room ? title : cutTo(card.short, room, "title"), font: "title" }];
  if (cause) {
    const place = wrapped(caption, room, "caption");
    return [...place, ...wrapped(title, room, "title", 5), ...changeLines(cause.change ?? "", room)];
  }
  const notes = [...wrapped(card.tag ?? "", room, "tag", 2), ...(card.notes ?? [])].map((line) => ({
    ...line,
    text: cutTo(line.text, room, line.font),
  }));
  if (card.isGroup) {
    const name = look === "full" ? card.name : card.short;
    return [...wrapped(name, room, "title", look === "full" ? MOST_LINES : 2), ...notes];
  }
  const count = size > 1 ? ` ×${size}` : "";
  if (look === "full")
    return [...wrapped(caption, room, "caption"), ...wrapped(title + count, room, "title"), ...notes];
  // Where every resource is called `main`, the type tells them apart.
  if (isGenericName(title)) return [...bothEnds(shortType(caption) + count, room), ...notes];
  const name = cutTo(title, room - widthOf(count, "title"), "title", title.endsWith("]") ? "end" : "start");
  return [
    { text: cutTo(shortType(caption), room, "caption"), font: "caption" },
    { text: name + count, font: "title" },
    ...notes,
  ];
}

/** A lone dot would be a riddle, so a group in which nothing changes says that. */
export function countText({ action, count }: Card["counts"][number], { counts }: Pick<Card, "counts">): string {
  const number = formatCount(count);
  return action === "no-op" && counts.length === 1 ? `${number} unchanged` : `${glyphOf(action)} ${number}`;
}

/** A group's counts, as many to a line as fit. */
export function countLines({ isGroup, counts, ...card }: Card, width: number): Card["counts"][] {
  const lines: Card["counts"][] = [];
  let room = 0;
  for (const count of isGroup ? counts : []) {
    const needed = widthOf(countText(count, { counts }), "title");
    if (needed > room) {
      lines.push([]);
      room = width - indentOf({ ...card, counts }) - 2;
    }
    lines.at(-1)?.push(count);
    room -= needed + CARD_PADDING;
  }
  return lines;
}

export function heightOf(card: Card, width: number, look: Look): number {
  const lines = linesOf(card, width, look).length + countLines(card, width).length;
  return Math.max(card.kind ? 34 : 26, lines * LINE_HEIGHTS[look] + (look === "full" ? 12 : 6));
}
