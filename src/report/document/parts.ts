// Small blocks that several answers share.

import type { Stack } from "../../model/review.ts";
import type { Excerpt } from "../../model/review-parts.ts";
import { destroys } from "../../query/actions.ts";
import { cut } from "../../query/values/value-text.ts";
import type { Notice, Phrase, Row, Step } from "../answers.ts";
import { code, formatCount, listOf } from "../phrase.ts";
import { oneForEachInstance, rowAddress, sumCounts } from "../rows.ts";
import { type Content, joined, type Line, more, numbered, type Piece, some, type Text, text } from "./blocks.ts";

const MAX_EXCERPT_LINES = 4;
const MAX_SOURCE_WIDTH = 240;
const MAX_NOTICES = 20;
export const MAX_ROWS = 8;
const MAX_HARMLESS_ROWS = 12;
/** Up to this many destroyed instances of one block are named one by one. */
const MAX_UNFOLDED = 6;

export const namesOf = (names: string[], limit?: number): Phrase =>
  listOf(
    names.map((name) => code(name)),
    limit,
  );

export const doubt = (tag: string, applies: boolean): Line => (applies ? [" ", { tag, isDoubt: true }] : []);
export const times = (count: number): Line => (count > 1 ? [" ", { faint: `×${formatCount(count)}` }] : []);
export const placeOf = ({ file, line }: Excerpt): Piece => ({ place: `${file}:${line}` });
export const sourceLines = (source = ""): string[] =>
  source ? source.split(/\r?\n/).map((line) => cut(line, MAX_SOURCE_WIDTH)) : [];

/** The lines around the focus. */
export function excerptBlock(excerpt: Excerpt | undefined): Content {
  if (!excerpt?.text) return excerpt && text([placeOf(excerpt)]);
  const all = sourceLines(excerpt.text);
  const focused = excerpt.text.slice(0, excerpt.focus?.[0] ?? 0).split("\n").length - 1;
  const start = focused < MAX_EXCERPT_LINES ? 0 : focused - 1;
  const end = start + MAX_EXCERPT_LINES;
  const lines = [...all.slice(start, end), ...(end < all.length ? ["…"] : [])];
  return { kind: "excerpt", place: `${excerpt.file}:${excerpt.line + start}`, lines };
}

/** `seen` is an excerpt that the reader has just seen. */
export function stepBlocks(steps: Step[], seen?: Excerpt): Content {
  return steps.map(({ text: words, evidence, excerpt, passes = [] }, at) => {
    const stops = passes.map(({ name, excerpt }) => [code(name), ...(excerpt ? [" (", placeOf(excerpt), ")"] : [])]);
    return text([...words, ...doubt("inferred", evidence === "inferred")], {
      marker: numbered(at),
      under: [
        excerpt !== seen && excerptBlock(excerpt),
        stops.length > 0 && text(["through ", ...joined(" → ", ...stops)]),
      ],
    });
  });
}

/** Dangers come first, and a terminal shows all of them. */
export function noticeBlocks(notices: Notice[]): Content {
  const short = MAX_NOTICES + notices.filter(({ severity }) => severity === "danger").length;
  return some(notices, { priority: "notices", short, rest: "notice" }, ({ severity, text }) => ({
    kind: "notice",
    severity,
    line: text,
  }));
}

export function rowBlock(stack: Stack, row: Row, remark: Line = [], under?: Content): Text {
  const novelties = new Set(row.instances.map((at) => stack.instances[at]?.detail.novelty));
  const isCompared = stack.detail.comparison?.earlier !== undefined;
  const news = (["new", "different"] as const).filter((one) => isCompared && novelties.has(one)).join(" or ");
  const tag = news ? [" ", { tag: novelties.size > 1 ? `partly ${news}` : news }] : [];
  return text([{ value: rowAddress(row) }, ...times(row.instances.length), ...tag, ...remark], {
    marker: { kind: "action", action: row.action },
    under,
  });
}

export function withLossesUnfolded(stack: Stack, rows: Row[]): Row[] {
  return rows.flatMap((row) =>
    destroys(row.action) && row.instances.length > 1 && row.instances.length <= MAX_UNFOLDED
      ? oneForEachInstance(stack, row)
      : [row],
  );
}

export const rowPriority = ({ action }: { action: string }): "destroys" | "harmlessRows" =>
  destroys(action) ? "destroys" : "harmlessRows";

export function restOfRows(left: Row[], total: number): Content {
  const counts = sumCounts([left.map(({ action, instances }) => ({ action, count: instances.length }))]);
  const words = counts.map(({ action, count }) => {
    const counted = `${formatCount(count)} ${action === "no-op" ? "unchanged" : `to ${action}`}`;
    return [destroys(action) ? { strong: counted } : counted];
  });
  return more([left.length < total ? "and more: " : "", ...joined(", ", ...words)]);
}

/** A line for each row, and one that counts the rest. `rows` has what is destroyed first. */
export function rowBlocks(
  stack: Stack,
  rows: Row[],
  short = MAX_ROWS,
  show = (row: Row) => rowBlock(stack, row),
): Content {
  const comment = rows.findLastIndex(({ action }) => destroys(action)) + 1 + MAX_HARMLESS_ROWS;
  return some(rows, { priority: rowPriority, short, comment, rest: (left) => restOfRows(left, rows.length) }, show);
}
