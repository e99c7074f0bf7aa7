import { type ChangeObject, diffArrays } from "diff";
import { formatCount } from "../../model/count.ts";
import type { Shown } from "../../model/shown.ts";
import type { DiffLine } from "../diff.ts";
import { cut, cutAround, splitLines, valueLines } from "./value-text.ts";

const CONTEXT = 2;
const MAX_LINES = 400;
const LINE_WIDTH = 240;
const NESTED_WIDTH = 60;
/** The diff library's work grows with the number of lines times the number of edits. */
const MAX_WORK = 20_000_000;
const MAX_EDITS = 1000;

type Part = ChangeObject<string[]>;

interface LineDiff {
  lines: DiffLine[];
  note?: string;
}

function gap(count: number, what: string): DiffLine {
  return { kind: "gap", text: `${formatCount(count)} ${what}` };
}

function linesOf(kind: DiffLine["kind"], texts: string[]): DiffLine[] {
  const shown = texts.slice(0, MAX_LINES / 2).map((text) => ({ kind, text: cut(text, LINE_WIDTH) }));
  return texts.length > shown.length ? [...shown, gap(texts.length - shown.length, `more ${kind}, not shown`)] : shown;
}

/** A whole value that is added, removed or unchanged. */
export function wholeLines(kind: DiffLine["kind"], value: Shown): DiffLine[] {
  const lines: DiffLine[] = [];
  for (const text of valueLines(value, NESTED_WIDTH)) {
    if (lines.length === MAX_LINES) return [...lines, { kind: "gap", text: "the rest is not shown" }];
    lines.push({ kind, text: cut(text, LINE_WIDTH * 10) });
  }
  return lines;
}

function contextLines(texts: string[], first: boolean, last: boolean): DiffLine[] {
  const head = first ? 0 : CONTEXT;
  const tail = last ? 0 : CONTEXT;
  const skipped = texts.length - head - tail;
  if (skipped < 2) return linesOf("same", texts);
  return [
    ...linesOf("same", texts.slice(0, head)),
    gap(skipped, "unchanged lines"),
    ...linesOf("same", texts.slice(head + skipped)),
  ];
}

/** A long line and the one that takes its place are cut around where they differ. */
function changedLines(removed: string[], added: string[]): DiffLine[] {
  const oldLines = [...removed];
  const newLines = [...added];
  for (let at = 0; at < Math.min(removed.length, added.length, MAX_LINES); at++) {
    [oldLines[at], newLines[at]] = cutAround(removed[at] ?? "", added[at] ?? "", LINE_WIDTH - 2);
  }
  return [...linesOf("removed", oldLines), ...linesOf("added", newLines)];
}

function partLines(parts: Part[]): DiffLine[] {
  return parts.flatMap((part, at) => {
    const next = parts[at + 1];
    if (part.removed) return changedLines(part.value, next?.added ? next.value : []);
    if (part.added) return parts[at - 1]?.removed ? [] : changedLines([], part.value);
    return contextLines(part.value, at === 0, !next);
  });
}

/** Compares the lines from the first difference on, as many as are quick to compare. */
function firstDifferences(before: string[], after: string[]): LineDiff {
  const differs = before.findIndex((line, at) => line !== after[at]);
  const start = Math.max(0, (differs < 0 ? before.length : differs) - CONTEXT);
  const parts = diffArrays(before.slice(start, start + MAX_LINES), after.slice(start, start + MAX_LINES));
  // What follows the last match may differ only because the two sides are cut at different places.
  const end = parts.findLastIndex((part) => !part.added && !part.removed);
  const lines = partLines(end > 0 ? parts.slice(0, end + 1) : parts).slice(0, MAX_LINES + 2);
  return {
    lines: [
      ...(start > 0 ? [gap(start, "unchanged lines")] : []),
      ...lines,
      { kind: "gap", text: "the rest is not compared" },
    ],
    note: "too many lines differ to match them all up, so only the first differences are shown",
  };
}

/** Changes that splitting into lines would hide. */
function endingsNote(before: string, after: string): string | undefined {
  if (before.includes("\r\n") !== after.includes("\r\n")) return "line endings differ too (CRLF against LF)";
  return before.endsWith("\n") === after.endsWith("\n") ? undefined : "the trailing newline differs too";
}

/** Undefined when the lines are the same and only their endings differ. */
export function diffByLine(before: string, after: string): LineDiff | undefined {
  const oldLines = splitLines(before);
  const newLines = splitLines(after);
  const maxEditLength = Math.min(MAX_EDITS, Math.ceil(MAX_WORK / (oldLines.length + newLines.length)));
  const parts = diffArrays(oldLines, newLines, { maxEditLength });
  if (!parts) return firstDifferences(oldLines, newLines);
  if (!parts.some((part) => part.added || part.removed)) return undefined;
  const lines = partLines(parts);
  const rest = lines.splice(MAX_LINES + 2).filter((line) => line.kind !== "same" && line.kind !== "gap");
  if (rest.length > 0) lines.push({ kind: "gap", text: "further changed lines are not shown" });
  return { lines, note: endingsNote(before, after) };
}
