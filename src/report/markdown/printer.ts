// Blocks as Markdown.

import type { Severity } from "../../model/finding.ts";
import { destroys, glyphOf } from "../../query/actions.ts";
import type { DiffEntry } from "../../query/diff.ts";
import { cut } from "../../query/values/value-text.ts";
import { type Block, blocksOf, type Content, type Line, type Piece, type Room, type Text } from "../document/blocks.ts";
import { formatCount } from "../phrase.ts";
import { adjoined, codeSpan, fence, html, inline, link, tableRow } from "./escape.ts";
import { pictureLines } from "./picture.ts";

export const SIGNS: Record<Severity | "fix", string> = { danger: "🔴 ", warning: "🟠 ", note: "", fix: "" };
/** Leaves room in a line for the remark that follows a value. */
const MAX_SIDE = 120;

const actionText = (action: string, words: string): string => inline([destroys(action) ? { strong: words } : words]);

function pieceText(piece: Piece): string {
  if (typeof piece === "string") return inline([piece]);
  if ("counts" in piece)
    return piece.counts
      .map(({ action, count }) => actionText(action, `${formatCount(count)} to ${action}`))
      .join(" · ");
  if ("tag" in piece) return `*(${inline([piece.tag])})*`;
  if ("alert" in piece) return SIGNS[piece.severity ?? "note"] + inline([piece.alert]);
  if ("link" in piece) return link(inline([piece.link]), piece.url);
  if ("place" in piece) return codeSpan(piece.place);
  return inline(["faint" in piece ? piece.faint : piece]);
}

const lineText = (line: Line): string => adjoined(line.map(pieceText));

function entryLines({ label, kind, beforeText, afterText, lines, forces, workedOut, note }: DiffEntry): string[] {
  const remarks = [forces && "forces replacement", workedOut && "worked out by whyplan", note].filter(Boolean);
  const remark = remarks.length > 0 ? `  # ${remarks.join("; ")}` : "";
  if (lines) return [`  ${label}:${remark}`];
  const side = (sign: string, text: string | false | undefined): string[] =>
    typeof text === "string" ? [`${sign} ${label} = ${cut(text, MAX_SIDE)}`] : [];
  const sides = [...side("-", kind !== "added" && beforeText), ...side("+", kind !== "removed" && afterText)];
  return [...sides.slice(0, -1), (sides.at(-1) ?? `! ${label}`) + remark];
}

function codeLines(content: Content, room: Room): string[] {
  return [...blocksOf(content, room)].flatMap((block) => {
    if (block.kind === "entry") return [...entryLines(block.entry), ...codeLines(block.under, room)];
    if (block.kind === "text") return `  … ${block.line.filter((piece) => typeof piece === "string").join("")}`;
    return block.kind === "verbatim" ? block.text : [];
  });
}

/** How a block joins the one before it. */
type Shape = "line" | "bullet" | "quote" | "cells" | "block";

function shapeOf(block: Block, previous: Shape): Shape {
  if (block.kind !== "text") return block.kind === "notice" ? "quote" : block.kind === "cells" ? "cells" : "block";
  const { kind = "label" } = block.marker ?? {};
  if (kind === "more") return previous === "bullet" ? "bullet" : "line";
  return kind === "number" || block.isSpaced ? "block" : kind === "label" ? "line" : "bullet";
}

function separator(previous: Shape, shape: Shape, isUnderText: boolean): string {
  if (isUnderText && previous === "line" && shape !== "block") return shape === "line" ? "  \n" : "\n";
  if (previous !== shape || shape === "line" || shape === "block") return "\n\n";
  return shape === "quote" ? "\n>\n" : "\n";
}

function markerText({ marker }: Text): string {
  if (marker?.kind === "label") return `${marker.tone ? SIGNS[marker.tone] : ""}**${marker.label}:** `;
  if (marker?.kind !== "action") return marker?.kind === "more" ? "… " : "";
  return `${codeSpan(glyphOf(marker.action))} ${marker.isSaid ? "" : `${actionText(marker.action, marker.action)} `}`;
}

function blockText(block: Block, shape: Shape, room: Room): string {
  switch (block.kind) {
    case "text": {
      const whole = markerText(block) + lineText(block.line) + [...markdownParts(block.under, room, true)].join("");
      const item = block.marker?.kind === "number" ? `${block.marker.number}. ` : shape === "bullet" ? "- " : "";
      return item + whole.replace(/\n(?=.)/g, `\n${" ".repeat(item.length)}`);
    }
    case "notice":
      return `> ${SIGNS[block.severity]}${lineText(block.line)}`;
    case "cells":
      return tableRow(block.cells.map(lineText)) + (block.isHead ? `\n${tableRow(block.cells.map(() => "---"))}` : "");
    case "excerpt":
      return fence("hcl", [`# ${block.place}`, ...block.lines]);
    case "picture":
      return fence("mermaid", pictureLines(block.stack, block.chain), Number.POSITIVE_INFINITY);
    case "code": {
      // Only a diff may have its lines cut: other code is there to be pasted.
      const lines = codeLines(block.under, room);
      const width = block.language === "diff" ? undefined : Number.POSITIVE_INFINITY;
      return lines.length > 0 ? fence(block.language, lines, width) : "";
    }
    default:
      return "";
  }
}

/** Nothing at all, if there are no parts. */
function* between(opening: string, parts: Iterable<string>, closing: string): Iterable<string> {
  let isOpen = false;
  for (const part of parts) {
    yield isOpen ? part : opening + part;
    isOpen = true;
  }
  if (isOpen) yield closing;
}

/** Each part starts with the line breaks that set it apart. Lazy, so that a draft that cannot fit is given up early. */
export function* markdownParts(content: Content, room: Room, isUnderText = false): Iterable<string> {
  let previous: Shape = isUnderText ? "line" : "block";
  for (const block of blocksOf(content, room)) {
    if (block.kind === "section" || (block.kind === "text" && block.fold)) {
      const parts = markdownParts(block.under, room);
      const title = block.kind === "section" && block.title ? `\n\n#### ${inline(block.title)}` : "";
      yield* block.fold
        ? between(`\n\n<details><summary>${html(block.fold)}</summary>`, parts, "\n\n</details>")
        : between(title, parts, "");
      previous = "block";
      continue;
    }
    const shape: Shape = shapeOf(block, previous);
    const text = blockText(block, shape, room);
    if (!text) continue;
    yield separator(previous, shape, isUnderText) + text;
    // After a fence or a list, a further line would be read as a part of it.
    previous = shape === "line" && text.includes("\n") ? "block" : shape;
  }
}
