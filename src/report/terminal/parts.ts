import type { Severity } from "../../model/finding.ts";
import type { Excerpt } from "../../model/review-parts.ts";
import { glyphOf } from "../../query/actions.ts";
import { cut } from "../../query/values/value-text.ts";
import type { Counts, FindingCard, Notice, Row, Section, Step } from "../answers.ts";
import { code, formatCount, listOf, plural, say } from "../phrase.ts";
import { rowAddress } from "../resource/rows.ts";
import { type Line, type Page, type Style, type Styled, styled } from "./page.ts";

const MAX_EXCERPT_LINES = 4;
const MAX_ITEMS = 12;
const MAX_ROWS = 8;
const MAX_FINDINGS = 8;
const MAX_TITLES = 20;
const MAX_PATCH_LINES = 24;

const ACTION_STYLES = new Map<string, Style>([
  ["delete", "red"],
  ["replace", "magenta"],
  ["update", "yellow"],
  ["create", "green"],
  ["read", "blue"],
  ["no-op", "dim"],
]);
const PATCH_STYLES = new Map<string | undefined, Style>([
  ["-", "red"],
  ["+", "green"],
  ["@", "dim"],
]);
const SEVERITY_STYLES: Record<Severity, Style> = { danger: "red", warning: "yellow", note: "blue" };

export function glyph(action: string): Styled {
  return styled(ACTION_STYLES.get(action), glyphOf(action));
}

export function actionWord(action: string, prefix = ""): Styled {
  return styled(ACTION_STYLES.get(action), `${glyphOf(action)} ${prefix}${action}`);
}

export function countsLine(counts: Counts): Line {
  return counts.flatMap(({ action, count }) => [actionWord(action, `${formatCount(count)} `), "  "]);
}

export function severityMarker(severity: Severity): Styled {
  return styled(SEVERITY_STYLES[severity], `${severity[0]?.toUpperCase()}${severity.slice(1)}:`);
}

function place({ file, line }: Excerpt): string {
  return `${file}:${line}`;
}

/** Shows the lines around the focus, on the line of `file:line` when there is one and it fits. */
export function writeExcerpt(page: Page, indent: number, excerpt: Excerpt | undefined): void {
  if (!excerpt) return;
  const text = excerpt.text ?? "";
  const all = text.replaceAll("\t", "  ").split(/\r?\n/);
  const focused = text.slice(0, excerpt.focus?.[0] ?? 0).split("\n").length - 1;
  const start = focused < MAX_EXCERPT_LINES ? 0 : focused - 1;
  const lines = all.slice(start, start + MAX_EXCERPT_LINES).map((line) => cut(line, 2 * page.width));
  const where = styled("dim", place({ ...excerpt, line: excerpt.line + start }));
  if (all.length === 1) {
    page.write(indent, [where, "  ", styled(undefined, lines.join("").trim())]);
    return;
  }
  page.write(indent, [where]);
  for (const line of lines) page.write(indent, [styled(undefined, line)], styled("dim", "│"));
  if (start + lines.length < all.length) page.write(indent, [styled("dim", "│ …")]);
}

function passesLine(passes: NonNullable<Step["passes"]>): Line {
  return passes.flatMap(({ name, excerpt }, at) => [
    at === 0 ? "through " : " → ",
    code(name),
    ...(excerpt ? [" ", styled("dim", `(${place(excerpt)})`)] : []),
  ]);
}

/** `shown` is an excerpt that the reader has just seen. */
export function writeSteps(page: Page, indent: number, steps: Step[], shown?: Excerpt): void {
  const digits = String(steps.length).length;
  steps.forEach((step, at) => {
    const guess = step.evidence === "inferred" ? [" ", styled("yellow", "[inferred]")] : [];
    page.write(indent, [...step.text, ...guess], styled("dim", `${at + 1}.`.padStart(digits + 1)));
    if (step.excerpt !== shown) writeExcerpt(page, indent + digits + 2, step.excerpt);
    if (step.passes) page.write(indent + digits + 2, passesLine(step.passes));
  });
}

export function rowLine(row: Row): Line {
  const times = row.instances.length > 1 ? [" ", styled("dim", `×${formatCount(row.instances.length)}`)] : [];
  return [styled(undefined, rowAddress(row)), ...times];
}

/** Returns whether it left any out. */
export function writeRows(page: Page, indent: number, rows: Row[], limit = page.limit(MAX_ROWS)): boolean {
  const shown = rows.length > limit + 1 ? rows.slice(0, limit) : rows;
  for (const row of shown) page.write(indent, rowLine(row), glyph(row.action));
  const rest = new Map<string, number>();
  for (const { action, instances } of rows.slice(shown.length))
    rest.set(action, (rest.get(action) ?? 0) + instances.length);
  const counts = [...rest].map(
    ([action, count]) => `${formatCount(count)} ${action === "no-op" ? "unchanged" : `to ${action}`}`,
  );
  if (counts.length > 0) page.aside(indent, say`and more: ${counts.join(", ")}`);
  return counts.length > 0;
}

export function writeNotices(page: Page, notices: Notice[]): void {
  if (notices.length > 0) page.gap();
  for (const { severity, text } of notices) page.write(0, text, severityMarker(severity));
}

function writeCode(page: Page, text: string | undefined): void {
  for (const line of text?.split("\n") ?? []) page.write(line ? 8 : 0, [styled(undefined, line)]);
}

function writePatch(page: Page, patch: string | undefined): void {
  const lines = patch?.split("\n").filter((line) => !line.startsWith("--- ")) ?? [];
  const shown = lines.slice(0, page.limit(MAX_PATCH_LINES));
  for (const line of shown) {
    const isFile = line.startsWith("+++ ");
    page.write(8, [isFile ? styled("dim", line.slice("+++ b/".length)) : styled(PATCH_STYLES.get(line[0]), line)]);
  }
  if (shown.length < lines.length) page.aside(8, say`and ${plural(lines.length - shown.length, "more line")}`);
}

/** Returns whether it left any out. `stepsOf` gives the steps to show. Past a few findings, only the titles are. */
export function writeFindings(
  page: Page,
  findings: FindingCard[],
  stepsOf = (card: FindingCard): Step[] => card.steps,
): boolean {
  if (findings.length > 0) page.heading(0, "Look before you apply");
  const [detailed, listed] = [page.limit(MAX_FINDINGS), page.limit(MAX_TITLES)];
  for (const [at, card] of findings.slice(0, listed).entries()) {
    const { severity, accepted, title, rule, text, fix, addresses, acceptance } = card;
    if (at <= detailed) page.gap();
    page.write(0, [...title, " ", styled("dim", `[${rule}${accepted ? ", accepted" : ""}]`)], severityMarker(severity));
    if (at >= detailed) continue;
    page.write(3, text);
    if (addresses.length > 1)
      page.write(
        3,
        say`In ${listOf(
          addresses.map((address) => code(address)),
          page.limit(3),
        )}.`,
      );
    writeSteps(page, 3, stepsOf(card));
    if (fix) page.write(3, fix.text, styled("green", "Fix:"));
    writeCode(page, fix?.code);
    writePatch(page, fix?.patch);
    if (fix?.result) page.write(8, fix.result);
    if (acceptance) page.write(3, say`To accept it, add this to ${code(".whyplan.yml")}:`);
    writeCode(page, acceptance);
  }
  if (findings.length > listed) page.aside(0, say`and ${plural(findings.length - listed, "more finding")}`);
  return findings.length > detailed;
}

/** Returns whether it left any out. */
export function writeSections(page: Page, sections: Section[]): boolean {
  const limit = page.limit(MAX_ITEMS);
  let folded = false;
  for (const { title, items } of sections) {
    page.heading(0, title);
    for (const { text, details = [], excerpt, rows = [] } of items.slice(0, limit)) {
      page.write(2, text);
      for (const detail of details) page.write(4, detail);
      writeExcerpt(page, 4, excerpt);
      folded = writeRows(page, 4, rows) || folded;
    }
    if (items.length > limit) page.aside(2, say`and ${items.length - limit} more`);
    folded ||= items.length > limit;
  }
  return folded;
}
