// Blocks as terminal text.

import { glyphOf } from "../../query/actions.ts";
import type { DiffEntry } from "../../query/diff.ts";
import {
  type Block,
  blocksOf,
  type Content,
  joined,
  type Line,
  type Marker,
  type Piece,
  type Room,
  type View,
} from "../document/blocks.ts";
import { SEVERITY_LABELS } from "../document/findings.ts";
import { formatCount } from "../phrase.ts";
import { Page, type Style, type Styled, styled, type Words } from "./page.ts";

export interface TerminalStyle {
  colour: boolean;
  /** In columns. */
  width: number;
}

/** By action, tone, or the first character of a line of a diff. */
const STYLES = new Map<string | undefined, Style>(
  Object.entries<Style>({
    ...{ delete: "red", replace: "magenta", update: "yellow", create: "green", read: "blue", "no-op": "dim" },
    ...{ danger: "red", warning: "yellow", note: "blue", fix: "green" },
    ...{ "-": "red", "+": "green", "~": "yellow", "@": "dim" },
  }),
);
const ENTRY_SIGNS: Record<DiffEntry["kind"], string> = { added: "+", removed: "-", changed: "~", same: " " };

function pieceWords(piece: Piece): Words {
  if (typeof piece === "string") return [piece];
  if ("counts" in piece)
    return piece.counts.flatMap(({ action, count }, at) => [
      at > 0 ? " · " : "",
      styled(STYLES.get(action), `${glyphOf(action)} ${formatCount(count)} ${action}`),
    ]);
  if ("tag" in piece) return [styled(piece.isDoubt ? "yellow" : "dim", `[${piece.tag}]`)];
  if ("alert" in piece) return [styled(STYLES.get(piece.severity), piece.alert)];
  if ("link" in piece) return [piece.link];
  if ("place" in piece) return [styled("dim", piece.place)];
  return ["faint" in piece ? styled("dim", piece.faint) : piece];
}

const wordsOf = (line: Line): Words => line.flatMap(pieceWords);

function markerOf(marker: Marker | undefined, isSpaced?: boolean): Styled | undefined {
  if (marker?.kind === "number") return styled(isSpaced ? "bold" : "dim", `${marker.number}.`);
  if (marker?.kind === "action") return styled(STYLES.get(marker.action), glyphOf(marker.action));
  if (marker?.kind === "label") return styled(STYLES.get(marker.tone), `${marker.label}:`);
  return marker && marker.kind !== "bullet" ? styled("dim", marker.kind === "more" ? "…" : "-") : undefined;
}

function entryWords({ label, kind, beforeText, afterText, lines, forces, workedOut, note }: DiffEntry): Words {
  const last = lines ? undefined : (afterText ?? beforeText);
  const lead = kind === "changed" && beforeText !== undefined ? [": ", { value: beforeText }, " → "] : [" = "];
  const remark = (style: Style, text: string | false | undefined): Words =>
    text ? ["  ", styled(style, `# ${text}`)] : [];
  return [
    { value: label },
    ...(last === undefined ? [] : [...lead, { value: last }]),
    ...remark("red", forces && "forces replacement"),
    ...remark("dim", workedOut && "worked out by whyplan"),
    ...remark("dim", note),
  ];
}

const untabbed = (line: string): string => line.replaceAll("\t", "  ");

export function terminalText(content: Content, { colour, width }: TerminalStyle, view: View = "short"): string {
  const page = new Page(colour, width);
  const room: Room = { view, allows: () => true };
  let previous: Block | undefined;

  /** `start` is called before the first block, if there is one. */
  const writeAll = (under: Content, indent: number, language?: string, start?: () => void): void => {
    const begin = (): void => {
      start?.();
      start = undefined;
    };
    for (const block of blocksOf(under, room)) {
      if (block.kind === "section")
        writeAll(block.under, indent + (block.isFlush ? 0 : 2), language, () => {
          begin();
          if (block.title) page.heading(indent, block.title);
        });
      else if (block.kind === "code") writeAll(block.under, indent, block.language, begin);
      else {
        begin();
        write(block, indent, language);
      }
    }
  };

  const write = (block: Block, indent: number, language?: string): void => {
    const followsNotice = previous?.kind === "notice";
    previous = block;
    if (block.kind === "text") {
      const marker = markerOf(block.marker, block.isSpaced);
      const hang = marker && block.marker?.kind !== "action" ? marker.styled.length + 1 : marker ? 4 : 2;
      if (block.isSpaced) page.gap();
      page.write(indent, wordsOf(block.line), marker);
      // A severity is too long a word to indent a whole finding by.
      writeAll(block.under, indent + (hang > 5 ? 3 : hang));
    } else if (block.kind === "notice") {
      if (!followsNotice) page.gap();
      page.write(
        indent,
        wordsOf(block.line),
        styled(STYLES.get(block.severity), `${SEVERITY_LABELS[block.severity]}:`),
      );
    } else if (block.kind === "cells" && !block.isHead) page.write(indent, wordsOf(joined("  ", ...block.cells)));
    else if (block.kind === "excerpt") {
      const lines = block.lines.map(untabbed);
      const beside = lines.length === 1 ? ["  ", { value: lines.join("").trim() }] : [];
      page.write(indent, [styled("dim", block.place), ...beside]);
      if (lines.length > 1) for (const value of lines) page.write(indent, [{ value }], styled("dim", "│"));
    } else if (block.kind === "verbatim") {
      const style = language === "diff" ? STYLES.get(block.text[0]) : undefined;
      page.write(block.text ? indent : 0, [styled(style, untabbed(block.text))]);
    } else if (block.kind === "entry") {
      const sign = ENTRY_SIGNS[block.entry.kind];
      page.write(indent, entryWords(block.entry), styled(STYLES.get(sign), sign));
      writeAll(block.under, indent + 2, language);
    }
  };

  writeAll(content, 0);
  return page.toString();
}
