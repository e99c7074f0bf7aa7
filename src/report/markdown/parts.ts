import { unique, uniqueBy } from "../../model/collections.ts";
import type { Severity } from "../../model/finding.ts";
import type { Stack } from "../../model/review.ts";
import type { Excerpt } from "../../model/review-parts.ts";
import { destroys, glyphOf } from "../../query/actions.ts";
import type { Counts, EditNote, Notice, Row, Section, Step } from "../answers.ts";
import { code, formatCount, listOf, plural, say } from "../phrase.ts";
import { countsOf, oneForEachInstance, rowAddress } from "../resource/rows.ts";
import type { Budget } from "./budget.ts";
import { bullets, codeSpan, fence, folded, inline, link, listItem, tableRow } from "./escape.ts";

const MAX_EDITS = 5;
const MAX_EXCERPT_LINES = 4;
const MAX_HARMLESS_ROWS = 12;
const MAX_ITEMS = 30;
const MAX_DETAILS = 25;
/** Up to this many destroyed instances of one block are named one by one. */
const MAX_UNFOLDED = 6;

export const SIGNS: Record<Severity, string> = { danger: "🔴 ", warning: "🟠 ", note: "" };
export const INFERRED = " *(inferred)*";

function actionText(action: string, words: string): string {
  return inline(destroys(action) ? [{ strong: words }] : [words]);
}

/** "**2 to replace** · 5 to update": a replacement is not also an addition and a deletion. */
export function countsText(counts: Counts): string {
  return counts.map(({ action, count }) => actionText(action, `${formatCount(count)} to ${action}`)).join(" · ");
}

function rowText(stack: Stack, row: Row): string {
  const { action, instances } = row;
  const times = instances.length > 1 ? ` ×${formatCount(instances.length)}` : "";
  const novelties = new Set(instances.map((position) => stack.instances[position]?.detail.novelty));
  const news =
    stack.detail.comparison?.earlier === undefined
      ? []
      : (["new", "different"] as const).filter((one) => novelties.has(one));
  const tag = news.length > 0 ? ` *(${novelties.size > 1 ? "partly " : ""}${news.join(" or ")})*` : "";
  return `${codeSpan(glyphOf(action))} ${actionText(action, action)} ${codeSpan(rowAddress(row))}${times}${tag}`;
}

function unfolded(stack: Stack, row: Row): Row[] {
  return row.instances.length === 1 || row.instances.length > MAX_UNFOLDED ? [row] : oneForEachInstance(stack, row);
}

/** One line for each row, destroys first, and one that counts what is not listed. */
export function rowLines(stack: Stack, rows: Row[], budget: Budget): string[] {
  const destroying = rows.filter(({ action }) => destroys(action)).flatMap((row) => unfolded(stack, row));
  const harmless = rows.filter(({ action }) => !destroys(action));
  const shown = new Set([
    ...budget.take("destroys", destroying),
    ...budget.take(
      "harmlessRows",
      harmless.length > MAX_HARMLESS_ROWS + 1 ? harmless.slice(0, MAX_HARMLESS_ROWS) : harmless,
    ),
  ]);
  const rest = countsOf(
    stack,
    [...destroying, ...harmless].filter((row) => !shown.has(row)).flatMap(({ instances }) => instances),
  );
  const more = rest.length > 0 ? [`${shown.size > 0 ? "and " : ""}${countsText(rest)}`] : [];
  return [...[...shown].map((row) => rowText(stack, row)), ...more];
}

export function placeText({ file, line }: Excerpt): string {
  return codeSpan(`${file}:${line}`);
}

/** The edited lines, each linked to the forge. */
export function editLinks(lines: EditNote["lines"], limit = MAX_EDITS): string {
  const distinct = uniqueBy(lines, (line) => `${line.deleted} ${line.label}`);
  const places = distinct
    .slice(0, limit)
    .map(({ label, url, deleted }) => link(codeSpan(label), url) + (deleted ? " (deleted)" : ""));
  const more = distinct.length > limit ? ` and ${formatCount(distinct.length - limit)} more` : "";
  return places.join(", ") + more;
}

export const editText = ({ text, lines }: EditNote): string => `${inline(text)} ${editLinks(lines)}`.trim();

function excerptBlocks(excerpt: Excerpt | undefined): string[] {
  if (!excerpt?.text) return [];
  const all = excerpt.text.split(/\r?\n/);
  const focused = excerpt.text.slice(0, excerpt.focus?.[0] ?? 0).split("\n").length - 1;
  const start = focused < MAX_EXCERPT_LINES ? 0 : focused - 1;
  const more = start + MAX_EXCERPT_LINES < all.length ? ["…"] : [];
  return [fence("hcl", [...(start > 0 ? ["…"] : []), ...all.slice(start, start + MAX_EXCERPT_LINES), ...more])];
}

export function stepBlocks(steps: Step[]): string[] {
  return steps.map(({ text, evidence, excerpt, passes = [] }, at) => {
    const names =
      passes.length > 0 &&
      say` Through ${listOf(
        unique(passes.map(({ name }) => name)).map((name) => code(name)),
        6,
      )}.`;
    const line =
      inline(say`${text}${names}`) +
      (evidence === "inferred" ? INFERRED : "") +
      (excerpt ? ` (${placeText(excerpt)})` : "");
    return listItem(`${at + 1}.`, [line, ...excerptBlocks(excerpt)]);
  });
}

export function noticeBlocks(notices: Notice[], budget: Budget): string[] {
  const lines = budget.take("notices", notices).map(({ severity, text }) => SIGNS[severity] + inline(text));
  return lines.length > 0 ? [lines.map((line) => `> ${line}`).join("\n>\n")] : [];
}

export function sectionBlocks(stack: Stack, { title, items, leads, table }: Section, budget: Budget): string[] {
  const shown = budget.take("sectionItems", items.slice(0, MAX_ITEMS));
  const lines = shown.map(({ text, details = [], rows = [] }) =>
    [inline(text), ...bullets([...details.slice(0, MAX_DETAILS).map(inline), ...rowLines(stack, rows, budget)])].join(
      "\n",
    ),
  );
  if (shown.length === 0) return [`${title}: ${plural(items.length, "item")}, not listed.`];
  const more = items.length > shown.length ? [`and ${formatCount(items.length - shown.length)} more`] : [];
  if (table) {
    const rows = table.rows.slice(0, shown.length).map((cells) => tableRow(cells.map(inline)));
    const rest = table.rows.length > rows.length ? [`And ${plural(table.rows.length - rows.length, "more row")}.`] : [];
    const head = [table.head, table.head.map(() => "---")].map(tableRow);
    return [`#### ${title}`, [...head, ...rows].join("\n"), ...rest, ...table.notes.map(inline)];
  }
  const list = bullets([...lines, ...more]);
  return leads ? [`#### ${title}`, list.join("\n")] : folded(title, list);
}
