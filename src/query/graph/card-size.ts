import type { Card } from "./picture.ts";

export const USUAL_CARD_WIDTH = 184;
export const LINE_HEIGHT = 16;
/** Longer text is cut. The card's tooltip shows all of it. */
const MOST_LINES = 4;

/** In pixels. The title is 13 px and bold. */
const FONT_SIZES = { caption: 12, title: 13.7, code: 12 };
type Font = keyof typeof FONT_SIZES;
/** Shares of the font's size, a little above the real ones, since the worker has no page to measure text on. */
const LETTER_WIDTHS: [RegExp, number][] = [
  [/[ijl.,:' ]/, 0.29],
  [/[ftr[\]/()]/, 0.39],
  [/[_"-]/, 0.48],
  [/[A-LN-VX-Z]/, 0.72],
  [/[mwMW@%]|[^ -~]/, 0.9],
];
const USUAL_LETTER_WIDTH = 0.605;
/** What a card's padding, border and glyph take of its width. */
const SIDES = { resource: 34, other: 18 };

const LONG_WORD = 19;
const LONGEST_TEXT = 200;

/** The pieces of a name, between which a line may break. Only a long word breaks at its underscores. */
export function breakablePieces(text: string): string[] {
  return text
    .split(/(?<=[\s./])(?![\s./\d])|(?=\[)/)
    .flatMap((word) => (word.length > LONG_WORD ? word.split(/(?<=[_-])(?![_-])/) : word));
}

function widthOf(text: string, font: Font): number {
  const shareOf = (letter: string): number =>
    (font !== "code" && LETTER_WIDTHS.find(([letters]) => letters.test(letter))?.[1]) || USUAL_LETTER_WIDTH;
  return [...text.trimEnd()].reduce((sum, letter) => sum + shareOf(letter), 0) * FONT_SIZES[font];
}

/** Wraps as a browser would: between pieces, and inside one only if it is longer than a line. */
function wrapped(text: string, width: number, font: Font, mostLines = MOST_LINES): string[] {
  const fits = (line: string): boolean => widthOf(line, font) <= width;
  const lines: string[] = [];
  for (const piece of breakablePieces(text.slice(0, LONGEST_TEXT))) {
    for (const [at, part] of (fits(piece) ? [piece] : [...piece]).entries()) {
      const last = lines.at(-1);
      // The browser starts a new line for an overlong piece. Code is drawn from these lines, and saves the room.
      const goesOn = last !== undefined && fits(last + part) && (at > 0 || part === piece || font === "code");
      if (goesOn) lines[lines.length - 1] = last + part;
      else if (part) lines.push(part);
    }
  }
  const last = `${lines[mostLines - 1]?.slice(0, -1)}…`;
  return lines.length > mostLines ? [...lines.slice(0, mostLines - 1), last] : lines;
}

/** The old value and the new one each start a line, unless both fit on one. */
function changeLines(change: string, width: number): string[] {
  const whole = wrapped(change, width, "code");
  const sides = change.split(/ (?=→ )/);
  return whole.length > 1 && sides.length === 2 ? sides.flatMap((side) => wrapped(side, width, "code", 2)) : whole;
}

/** The text of a card, line by line. */
export function faceOf(card: Card, width: number): { caption: string[]; title: string[]; change: string[] } {
  const isResource = card.group === undefined && !card.cause;
  const room = width - (isResource ? SIDES.resource : SIDES.other);
  const count = isResource && card.size > 1 ? ` ×${card.size}` : "";
  const isModule = card.group !== undefined && !card.cause;
  return {
    caption: isModule ? [] : wrapped(card.caption, room, "caption"),
    // A module's caption and its button share the line with its name.
    title: isModule ? wrapped(card.name, room - 16, "title") : wrapped(card.title + count, room, "title"),
    change: changeLines(card.cause?.change ?? "", room),
  };
}

/** A card grows in height until its names fit. */
export function sizeOf(card: Card, width = USUAL_CARD_WIDTH): { width: number; height: number } {
  const { caption, title, change } = faceOf(card, width);
  const counts = card.group !== undefined && !card.cause ? Math.ceil(card.counts.length / 3) * 19 : 0;
  return { width, height: (caption.length + title.length + change.length) * LINE_HEIGHT + counts + 12 };
}
