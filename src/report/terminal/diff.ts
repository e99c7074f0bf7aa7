import type { Diff, DiffEntry, DiffLine } from "../../query/diff.ts";
import { unchangedCount } from "../../query/unchanged-count.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { type Line, type Page, type Styled, styled } from "./page.ts";

const MARKERS: Record<DiffEntry["kind"] | DiffLine["kind"], Styled> = {
  added: styled("green", "+"),
  removed: styled("red", "-"),
  changed: styled("yellow", "~"),
  same: styled(undefined, " "),
  gap: styled("dim", "…"),
};

function sides({ kind, beforeText, afterText, lines }: DiffEntry): Line {
  const text = afterText ?? beforeText;
  if (lines || text === undefined) return [];
  if (kind !== "changed" || beforeText === undefined) return [" = ", { value: text }];
  return [": ", { value: beforeText }, " → ", { value: text }];
}

function writeLines(page: Page, indent: number, lines: DiffLine[], limit: number): void {
  for (const { kind, text } of lines.slice(0, limit)) {
    page.write(indent, [styled(MARKERS[kind].style, text.replaceAll("\t", "  "))], MARKERS[kind]);
  }
  if (lines.length > limit) page.aside(indent, say`and ${plural(lines.length - limit, "more line")}`);
}

export function writeEntry(page: Page, indent: number, entry: DiffEntry, maxLines = Number.POSITIVE_INFINITY): void {
  const remarks: Line = [
    ...(entry.forces ? ["  ", styled("red", "# forces replacement")] : []),
    ...(entry.workedOut ? ["  ", styled("dim", "# worked out by whyplan")] : []),
    ...(entry.note ? ["  ", styled("dim", `# ${entry.note}`)] : []),
  ];
  page.write(indent, [styled(undefined, entry.label), ...sides(entry), ...remarks], MARKERS[entry.kind]);
  writeLines(page, indent + 4, entry.lines ?? [], maxLines);
}

export function writeDiff(page: Page, diff: Diff, tool: string): void {
  const { changes, computed, unchanged, drift, withheld } = diff;
  const changing = changes.length + computed.length > 0;
  if (changing || withheld || unchanged.length > 0) page.heading(0, changing ? "What changes" : "Values");
  if (withheld)
    page.write(2, say`This review holds no values for it. To see them, open the plan with ${code("--values all")}.`);
  for (const entry of changing ? changes : unchanged) writeEntry(page, 2, entry);
  if (computed.length > 0) {
    const names = listOf(
      computed.map(({ label }) => code(label)),
      4,
    );
    page.aside(2, say`${plural(computed.length, "value")} that the provider recomputes: ${names}`);
  }
  if (changing && unchanged.length > 0) page.aside(2, say`${unchangedCount(diff)} unchanged`);
  if (drift.length > 0) page.heading(0, `Changed outside ${tool}`);
  for (const entry of drift) writeEntry(page, 2, entry);
}
