import picocolors from "picocolors";
import type { Phrase, Span } from "../answers.ts";
import { spanText, visible } from "../phrase.ts";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan" | "magenta" | "blue";

/** Text with a look of its own, which is never broken across lines. */
export interface Styled {
  styled: string;
  style?: Style;
}

export type Words = (Span | Styled)[];

const MIN_WIDTH = 40;

export function styled(style: Style | undefined, text: string): Styled {
  return { styled: text, style };
}

/** All terminal output goes through here and is escaped, so text from a plan cannot control the terminal. */
export class Page {
  private readonly lines: string[] = [];
  private readonly colours: ReturnType<typeof picocolors.createColors>;
  private readonly width: number;

  constructor(colour: boolean, width: number) {
    this.colours = picocolors.createColors(colour);
    this.width = Math.max(MIN_WIDTH, width);
  }

  /** Writes one paragraph. Later lines are indented to stand under the text, past the `marker`. */
  write(indent: number, line: Words, marker?: Styled): void {
    const hang = indent + (marker ? marker.styled.length + 1 : 0);
    let text = " ".repeat(indent) + (marker ? `${this.paint(marker)} ` : "");
    let used = hang;
    let pending = "";
    for (const word of this.wordsOf(line)) {
      if (used > hang && used + pending.length + word.length > this.width) {
        this.lines.push(text);
        [text, used, pending] = [" ".repeat(hang), hang, ""];
      }
      text += pending + word.text;
      used += pending.length + word.length;
      pending = word.space;
    }
    this.lines.push(text);
  }

  heading(indent: number, title: Phrase): void {
    this.gap();
    this.write(
      indent,
      title.map((span) => (typeof span === "string" ? { strong: span.toUpperCase() } : span)),
    );
  }

  gap(): void {
    if (this.lines.at(-1)) this.lines.push("");
  }

  toString(): string {
    return `${this.lines.join("\n").trimEnd()}\n`;
  }

  private paint({ styled: text, style }: Styled): string {
    return style ? this.colours[style](visible(text)) : visible(text);
  }

  private piecesOf(span: Span | Styled): (Styled | { space: string })[] {
    if (typeof span !== "string" && "styled" in span) return [span];
    if (typeof span !== "string" && "value" in span) return [styled(undefined, span.value)];
    if (typeof span !== "string" && "code" in span) {
      return [styled("cyan", this.colours.isColorSupported ? span.code : `\`${span.code}\``)];
    }
    const style = typeof span === "string" ? undefined : "bold";
    const parts = spanText(span).split(/( +)/).filter(Boolean);
    return parts.map((part) => (part.startsWith(" ") ? { space: part } : styled(style, part)));
  }

  /** Pieces with no space between them, such as a name and its comma, stay together. */
  private wordsOf(line: Words): { text: string; length: number; space: string }[] {
    const words = [];
    for (const piece of line.flatMap((span) => this.piecesOf(span))) {
      const open: { text: string; length: number; space: string } | undefined = words.at(-1);
      if ("space" in piece) {
        if (open) open.space += piece.space;
      } else if (open && !open.space) {
        open.text += this.paint(piece);
        open.length += visible(piece.styled).length;
      } else words.push({ text: this.paint(piece), length: visible(piece.styled).length, space: "" });
    }
    return words;
  }
}
