import { groupBy } from "../../model/collections.ts";
import type { Marks } from "../../model/marks.ts";
import type { Review } from "../../model/review.ts";
import type { Checklist } from "../../query/ticks.ts";
import { reviewNotices } from "../overview/notices.ts";
import { formatCount } from "../phrase.ts";
import { type MarkedItem, markedStacks, STRAYS_TITLE } from "../progress/marks.ts";
import { codeSpan, inline } from "./escape.ts";

const MOST_UNNOTED = 50;

function itemLines({ title, isTicked, notes }: MarkedItem): string[] {
  // Markdown cuts a long span, and a note must arrive whole.
  const quote = (line: string): string => `  > ${inline(line.trim().match(/.{1,300}(?:\s|$)|.{1,300}/gu) ?? [])}`;
  const quotes = notes.map(({ text, by }) => `${by ? `${by}: ` : ""}${text}`.split(/\r?\n/).map(quote).join("\n"));
  return [`- [${isTicked ? "x" : " "}] ${inline(title)}`, ...(quotes.length > 0 ? [quotes.join("\n  >\n")] : [])];
}

function listBlocks(title: string, items: MarkedItem[]): string[] {
  let unnoted = 0;
  const shown = items.filter(({ notes }) => notes.length > 0 || ++unnoted <= MOST_UNNOTED);
  const rest = items.length - shown.length;
  const lines = [...shown.flatMap(itemLines), ...(rest > 0 ? [`- and ${formatCount(rest)} more, with no notes`] : [])];
  return items.length > 0 ? [`**${title}**`, lines.join("\n")] : [];
}

/** Ticks as a task list with the notes quoted under them, to paste into a pull request. */
export function marksMarkdown(review: Review, checklists: Checklist[], marks: Marks): string {
  const blocks = markedStacks(review, checklists, marks).flatMap(({ name, progress, items, strays }) => {
    const byKind = groupBy(items, ({ isCause }) => isCause);
    return [
      `### ${codeSpan(name)}: ${progress}`,
      ...listBlocks("Causes", byKind.get(true) ?? []),
      ...listBlocks("Resources", byKind.get(false) ?? []),
      ...listBlocks(STRAYS_TITLE, strays),
    ];
  });
  return `${[...blocks, ...reviewNotices(review).map(({ text }) => inline(text))].join("\n\n")}\n`;
}
