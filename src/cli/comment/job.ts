import { appendFileSync } from "node:fs";
import { groupBy, sumOf } from "../../model/collections.ts";
import type { Review } from "../../model/review.ts";
import { destroys, isChange } from "../../query/actions.ts";
import { openFindings, worstFirst } from "../../query/stacks.ts";
import type { CauseCard, FindingCard } from "../../report/answers.ts";
import { overviewOf } from "../../report/overview/index.ts";
import { formatCount, plainText, visible } from "../../report/phrase.ts";
import { rowAddress } from "../../report/rows.ts";
import { systemRefusal } from "../output.ts";

/** GitHub keeps ten annotations of each level from a step. */
const MAX_ANNOTATIONS = 10;
const MAX_ROWS = 8;

interface Annotation {
  level: "error" | "warning" | "notice";
  file: string;
  line: number | null;
  title: string;
  lines: string[];
}

/** Adds to one of the files that GitHub Actions reads after a step. */
export function appendToJob(path: string, text: string): void {
  try {
    appendFileSync(path, text);
  } catch (error) {
    throw systemRefusal(`write ${path}`, error);
  }
}

export function stepOutputs({ stacks, detail }: Review): string {
  const counts = {
    add: sumOf(stacks, ({ summary }) => summary.add),
    change: sumOf(stacks, ({ summary }) => summary.change),
    destroy: sumOf(stacks, ({ summary }) => summary.destroy),
    replace: sumOf(stacks, ({ instances }) => instances.filter(({ action }) => action === "replace").length),
    changes: sumOf(stacks, ({ instances }) => instances.filter(isChange).length),
    causes: sumOf(stacks, ({ causes }) => causes.length),
    unrelated: sumOf(stacks, ({ causes }) => causes.filter(({ edited }) => edited?.length === 0).length),
    dangers: sumOf(stacks, (stack) => openFindings(stack, "danger")),
    warnings: sumOf(stacks, (stack) => openFindings(stack, "warning")),
    unreadable: detail.unreadable.length,
  };
  return Object.entries(counts)
    .map(([name, count]) => `${name}=${count}\n`)
    .join("");
}

function annotationsOf(card: CauseCard, dangers: FindingCard[], where: string): Annotation[] {
  const lines = card.edit?.lines.filter(({ deleted }) => !deleted) ?? [];
  if (lines.length === 0) return [];
  const own = dangers.filter(({ causes }) => causes.includes(card.id));
  const level = own.length > 0 ? "error" : card.counts.some(({ action }) => destroys(action)) ? "warning" : "notice";
  const title = `whyplan${where}: ${card.counts.map(({ action, count }) => `${formatCount(count)} to ${action}`).join(", ")}`;
  const text = [
    ...own.map((finding) => `Danger: ${plainText(finding.title)}`),
    ...card.rows
      .slice(0, MAX_ROWS)
      .map((row) => `${row.action} ${rowAddress(row)}${row.instances.length > 1 ? ` ×${row.instances.length}` : ""}`),
    ...(card.rows.length > MAX_ROWS ? ["…"] : []),
  ];
  return lines.map(({ file, line }) => ({ level, file, line, title, lines: text }));
}

function command({ level, file, line, title, lines }: Annotation): string {
  const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
  const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);
  const place = `file=${property(file)}${line === null ? "" : `,line=${line}`}`;
  return `::${level} ${place},title=${property(visible(title))}::${data(lines.map(visible).join("\n"))}\n`;
}

/** Workflow commands that mark each edited line with what it causes. There are none without `--base`. */
export function annotationCommands(review: Review): string {
  const all = worstFirst(review).flatMap((position) => {
    const stack = review.stacks[position];
    if (!stack) return [];
    const { causes, findings } = overviewOf(review, stack);
    const dangers = findings.filter(({ severity, accepted }) => severity === "danger" && !accepted);
    const where = review.stacks.length > 1 ? ` in ${stack.detail.name}` : "";
    return causes.map((card) => annotationsOf(card, dangers, where));
  });
  // Every cause gets its first line marked before any gets a second.
  const ordered = [...all.flatMap((marks) => marks.slice(0, 1)), ...all.flatMap((marks) => marks.slice(1))];
  return [...groupBy(ordered, ({ level }) => level).values()]
    .flatMap((marks) => marks.slice(0, MAX_ANNOTATIONS).map(command))
    .join("");
}
