import type { Card } from "./picture.ts";

export const USUAL_CARD_WIDTH = 184;
export const LINE_HEIGHT = 16;
/** Longer text is cut, and stands whole in the card's tooltip. */
const MOST_LINES = 4;

/** In pixels, a little above the average of each font, since there is no page to measure text on. */
const LETTER_WIDTHS = { caption: 6.2, title: 7.1, code: 7.25 };
/** What a card's padding, border and glyph take of its width. */
const SIDES = { resource: 34, other: 18 };

const LONG_WORD = 19;

/** The pieces of a name, between which a line may break. Only a long word breaks at its underscores. */
export function breakablePieces(text: string): string[] {
  return text
    .split(/(?<=[\s./])(?![\s./\d])|(?=\[)/)
    .flatMap((word) => (word.length > LONG_WORD ? word.split(/(?<=[_-])(?![_-])/) : word));
}

/** Wraps as a browser would: between pieces, and inside one only if it is longer than a line. */
function wrapped(text: string, width: number, font: keyof typeof LETTER_WIDTHS, mostLines = MOST_LINES): string[] {
  const most = Math.floor(width / LETTER_WIDTHS[font]);
  const lines: string[] = [];
  for (const piece of breakablePieces(text.slice(0, most * (mostLines + 1)))) {
    const last = lines.at(-1);
    const fitsNoLine = piece.trimEnd().length > most;
    const rest =
      last !== undefined && (fitsNoLine || (last + piece).trimEnd().length <= most) ? lines.pop() + piece : piece;
    for (let at = 0; at < rest.trimEnd().length; at += most) lines.push(rest.slice(at, at + most));
  }
  const last = `${lines[mostLines - 1]?.slice(0, most - 1)}…`;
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
