import type { Review, Stack } from "../../model/review.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { FindingCard, Row, Step } from "../answers.ts";
import { causeRows, findingGroups } from "../causes/rows.ts";
import { ToldSteps } from "../causes/told-steps.ts";
import { overviewOf } from "../overview/index.ts";
import { standsFirst, withoutReviewNotices } from "../overview/notices.ts";
import { planPhrase } from "../overview/plan-line.ts";
import { firstLine, hasOwnHeadline, verdictOf } from "../overview/verdict.ts";
import { code, formatCount, listOf, say, strong } from "../phrase.ts";
import { rowAddress } from "../resource/rows.ts";
import { writeCauseRows, writeChanges } from "./causes.ts";
import { type Page, styled } from "./page.ts";
import { rowLine, writeFindings, writeNotices, writeSections } from "./parts.ts";

const MAX_STATE_ROWS = 60;

/** Each block of a state, with the blocks that depend on it. */
function writeResources(page: Page, stack: Stack, rows: Row[]): boolean {
  const index = indexOf(stack);
  const limit = page.limit(MAX_STATE_ROWS);
  if (rows.length > 0) page.heading(0, "Resources");
  for (const row of rows.slice(0, limit)) {
    const dependents = index.dependentsOf(index.blockOf(row.instances[0] ?? 0));
    page.write(2, rowLine(row));
    if (dependents.length > 0) page.write(4, say`needed by ${listOf(dependents.map((block) => code(block)))}`);
  }
  const next = rows[limit];
  if (next) page.aside(2, say`and ${formatCount(rows.length - limit)} more, from ${code(rowAddress(next))} on`);
  return next !== undefined;
}

/** The short answer for one stack, in the order of the comment. Returns whether it left anything out. */
export function writeSummary(page: Page, review: Review, stack: Stack): boolean {
  // Among several stacks, what concerns the whole Review stands once, at the top.
  const own = review.stacks.length > 1 ? { ...withoutReviewNotices(review), stacks: [stack] } : review;
  const overview = overviewOf(own, stack);
  const { label, headline, gist, counts, notices, findings, sections } = overview;
  const isState = stack.detail.input === "state";
  const verdict = verdictOf(own, [overview]);
  page.write(0, [styled("dim", label)]);
  if (hasOwnHeadline(stack, overview)) page.write(0, [{ strong: `${headline}.` }, " ", ...gist]);
  if (!hasOwnHeadline(stack, overview) || findings.length > 0 || (verdict.severity && !stack.detail.apply))
    page.write(0, strong(say`${firstLine(verdict)}.`));
  if (counts.length > 0 && !isState) page.write(0, planPhrase([stack]));
  writeNotices(page, notices.filter(standsFirst));

  const rows = causeRows([{ stack, overview }], findingGroups([{ stack, overview }]));
  const told = new ToldSteps();
  const stepsOf = ({ severity, accepted, steps }: FindingCard): Step[] =>
    page.showsAll ? steps : accepted || severity === "note" ? [] : told.untold(stack, steps);
  const stateRows = isState ? sections.flatMap(({ items }) => items.flatMap(({ rows = [] }) => rows)) : [];
  const counted = sections.map(({ title, items }) => ({ title, items: items.map(({ text }) => ({ text })) }));
  const leading = sections.filter(({ leads }) => leads);
  const folded = [
    writeSections(page, stack.detail.apply ? leading : []),
    writeCauseRows(page, stack, rows),
    writeSections(page, stack.detail.apply ? [] : leading),
    writeFindings(page, findings, stepsOf),
    writeChanges(page, stack, rows, told),
    writeResources(page, stack, stateRows),
    writeSections(page, isState ? counted : sections.filter(({ leads }) => !leads)),
  ];
  writeNotices(
    page,
    notices.filter((notice) => !standsFirst(notice)),
  );
  return folded.includes(true);
}
