import type { Review, Stack } from "../../model/review.ts";
import { destroys } from "../../query/actions.ts";
import { isDestroyedBy } from "../../query/chain.ts";
import { changesOfCause } from "../../query/diff.ts";
import { indexOf } from "../../query/stack-index.ts";
import { NULL_AGAINST_EMPTY } from "../../query/values/compare.ts";
import { isUnknown } from "../../query/values/shape.ts";
import type { CauseCard, Row } from "../answers.ts";
import { editPhrase } from "../edits.ts";
import { overviewOf } from "../overview.ts";
import { code, formatCount, listOf, plural, say } from "../phrase.ts";
import { planLine } from "../plan-line.ts";
import { countsOf, rowAddress } from "../rows.ts";
import { fateOf } from "../sentences/names.ts";
import { worstChain } from "../worst-chain.ts";
import { writeEntry } from "./diff.ts";
import { writeOrigin } from "./edits.ts";
import { type Page, styled } from "./page.ts";
import {
  countsLine,
  glyph,
  rowLine,
  writeFindings,
  writeNotices,
  writeRows,
  writeSections,
  writeSteps,
} from "./parts.ts";

/** Causes told in full, then those given a line each. */
const MAX_DETAILED = 12;
const MAX_LISTED = 40;
/** A cause with few rows shows what changes in each. */
const MAX_ROWS_WITH_VALUES = 4;
const MAX_VALUES = 3;
const MAX_VALUE_LINES = 10;
const MAX_STATE_ROWS = 60;

/** Returns whether it left any out. */
function writeRowWithValues(page: Page, indent: number, stack: Stack, row: Row, cause: string): boolean {
  const [instance = 0] = row.instances;
  page.write(indent, rowLine(row), glyph(row.action));
  if (row.action !== "update" && row.action !== "replace") return false;
  const all = changesOfCause(stack, instance, cause);
  const real = all.filter(({ note, forces }) => forces || note !== NULL_AGAINST_EMPTY);
  const changes = real.length > 0 ? real : all;
  if (row.instances.length > 1 && changes.length > 0) {
    page.write(indent + 4, [styled("dim", `in ${stack.instances[instance]?.address}:`)]);
  }
  const shown = changes.length > MAX_VALUES + 1 ? changes.slice(0, MAX_VALUES) : changes;
  for (const entry of shown) {
    // The hints of an unknown are detail for `--address`.
    writeEntry(page, indent + 4, isUnknown(entry.after) ? { ...entry, note: undefined } : entry, MAX_VALUE_LINES);
  }
  if (changes.length > shown.length) page.aside(indent + 4, say`and ${changes.length - shown.length} more`);
  return all.length > shown.length || shown.some(({ lines = [] }) => lines.length > MAX_VALUE_LINES);
}

function writeTitle(page: Page, card: CauseCard, number: number, withChange: boolean): void {
  const guess = card.certainty === "likely" ? [" ", styled("yellow", "[likely]")] : [];
  const change = withChange && card.change && say`: ${card.change}`;
  page.write(0, [...say`${card.title}${change}`, ...guess], styled("bold", `${number}.`));
}

/** Returns whether it left any out. */
function writeCause(page: Page, stack: Stack, card: CauseCard, number: number): boolean {
  const indent = String(number).length + 2;
  const worst = worstChain(stack, card);
  const withValues = card.rows.length <= MAX_ROWS_WITH_VALUES;
  page.gap();
  writeTitle(page, card, number, true);
  writeOrigin(page, indent, card);
  let folded = false;
  if (!withValues) {
    folded = writeRows(page, indent, card.rows);
    if (folded) page.write(indent, ["In all: ", ...countsLine(card.counts)]);
  }
  for (const row of withValues ? card.rows : []) {
    const besides = destroys(row.action) && !row.instances.some((each) => isDestroyedBy(stack, each, card.id));
    const remark = besides ? [" ", styled("dim", `(another cause ${row.action}s it)`)] : [];
    if (besides) page.write(indent, [...rowLine(row), ...remark], glyph(row.action));
    else folded = writeRowWithValues(page, indent, stack, row, card.id) || folded;
  }
  // A chain of one link says what the title and the row have just said.
  if (worst && (worst.chain.links.length > 1 || worst.chain.steps.some(({ passes }) => (passes?.length ?? 0) > 1))) {
    const instance = stack.instances[worst.instance];
    page.write(indent, say`Why ${code(instance?.address ?? "")} ${fateOf(instance)}:`);
    writeSteps(page, indent + 2, worst.chain.steps, card.excerpt);
  }
  return folded;
}

function writeCauses(page: Page, stack: Stack, causes: CauseCard[]): boolean {
  if (causes.length > 0) page.heading(0, "Causes");
  const folded = causes.slice(0, MAX_DETAILED).map((card, at) => writeCause(page, stack, card, at + 1));
  page.gap();
  causes.slice(MAX_DETAILED, MAX_LISTED).forEach((card, at) => {
    const where = card.excerpt ? [styled("dim", `${card.excerpt.file}:${card.excerpt.line}`)] : [];
    writeTitle(page, card, MAX_DETAILED + at + 1, true);
    page.write(4, [...countsLine(card.counts), ...where]);
    if (card.edit) page.write(4, editPhrase(card.edit));
  });
  const rest = causes.slice(MAX_LISTED);
  if (rest.length > 0) {
    page.aside(0, say`and ${plural(rest.length, "more cause")}, which reach:`);
    page.write(
      2,
      countsLine(countsOf(stack, new Set(rest.flatMap(({ rows }) => rows.flatMap((row) => row.instances))))),
    );
  }
  return causes.length > MAX_DETAILED || folded.includes(true);
}

/** Each block of a state, with the blocks that depend on it. */
function writeResources(page: Page, stack: Stack, rows: Row[]): boolean {
  const index = indexOf(stack);
  if (rows.length > 0) page.heading(0, "Resources");
  for (const row of rows.slice(0, MAX_STATE_ROWS)) {
    const dependents = index.dependentsOf(index.blockOf(row.instances[0] ?? 0));
    page.write(2, rowLine(row));
    if (dependents.length > 0) page.write(4, say`needed by ${listOf(dependents.map((block) => code(block)))}`);
  }
  const next = rows[MAX_STATE_ROWS];
  if (next)
    page.aside(2, say`and ${formatCount(rows.length - MAX_STATE_ROWS)} more, from ${code(rowAddress(next))} on`);
  return next !== undefined;
}

/** The short answer for one stack. Returns whether it left anything out. */
export function writeSummary(page: Page, review: Review, stack: Stack): boolean {
  const { label, headline, gist, counts, notices, findings, causes, sections } = overviewOf(review, stack);
  page.write(0, [styled("dim", label)]);
  page.write(0, [{ strong: `${headline}.` }, " ", ...gist]);
  if (counts.length > 0) page.write(0, [styled(undefined, planLine(stack)), "  ", ...countsLine(counts)]);
  writeNotices(page, notices);
  const isState = stack.detail.input === "state";
  const stateRows = isState ? sections.flatMap(({ items }) => items.flatMap(({ rows = [] }) => rows)) : [];
  const counted = sections.map(({ title, items }) => ({ title, items: items.map(({ text }) => ({ text })) }));
  return [
    writeSections(
      page,
      sections.filter(({ leads }) => leads),
    ),
    writeFindings(page, findings),
    writeCauses(page, stack, causes),
    writeResources(page, stack, stateRows),
    writeSections(page, isState ? counted : sections.filter(({ leads }) => !leads)),
  ].includes(true);
}
