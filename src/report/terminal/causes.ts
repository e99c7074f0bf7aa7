import type { Stack } from "../../model/review.ts";
import { isUnknown } from "../../model/shown-shape.ts";
import { destroys } from "../../query/actions.ts";
import { isDestroyedBy } from "../../query/chain.ts";
import { changesOfCause } from "../../query/diff.ts";
import { indexOf } from "../../query/stack-index.ts";
import { NULL_AGAINST_EMPTY } from "../../query/values/compare.ts";
import type { CauseCard, Row } from "../answers.ts";
import { alongsideText, type CauseRow, furtherFindings } from "../causes/rows.ts";
import type { ToldSteps } from "../causes/told-steps.ts";
import { worstChain } from "../causes/worst-chain.ts";
import { editPhrase } from "../edits/notes.ts";
import { code, plural, say } from "../phrase.ts";
import { countsOf, oneForEachInstance } from "../resource/rows.ts";
import { fateOf } from "../sentences/names.ts";
import { writeEntry } from "./diff.ts";
import { writeOrigin } from "./edits.ts";
import { type Page, styled } from "./page.ts";
import { countsLine, glyph, rowLine, severityMarker, writeRows, writeSteps } from "./parts.ts";

/** Causes told in full, then those given a line each. */
const MAX_DETAILED = 10;
const MAX_LISTED = 20;
/** A cause with few rows shows what changes in each. */
const MAX_ROWS_WITH_VALUES = 4;
const MAX_BREAKING_ROWS = 8;
/** Past this many changes, the details of further causes stop after about a screen. */
const LARGE_PLAN = 100;
const SCREEN_LINES = 30;
const MAX_VALUES = 3;
const MAX_VALUE_LINES = 10;

const indentOf = (number: number): number => String(number).length + 2;

function writeCauseRow(page: Page, row: CauseRow, card: CauseCard, number: number): void {
  const indent = indentOf(number);
  const isDetailed = number <= page.limit(MAX_DETAILED);
  const guess = card.certainty === "likely" ? [" ", styled("yellow", "[likely]")] : [];
  if (number <= page.limit(MAX_DETAILED) + 1) page.gap();
  page.write(0, [...say`${card.title}${card.change && say`: ${card.change}`}`, ...guess], styled("bold", `${number}.`));
  if (isDetailed) writeOrigin(page, indent, card);
  const { counts, alongside } = row;
  const start = card.excerpt ? [styled("dim", `${card.excerpt.file}:${card.excerpt.line}`)] : [];
  const where = isDetailed ? [] : card.edit ? editPhrase(card.edit) : start;
  page.write(indent, [...countsLine(counts), ...(alongside > 0 ? [`${alongsideText(alongside)}  `] : []), ...where]);
  const { card: worst } = row.findings[0] ?? {};
  const further = furtherFindings(row);
  if (worst)
    page.write(
      indent,
      say`${worst.title}${worst.accepted && " (accepted)"}${further && ` (and ${further})`}`,
      severityMarker(worst.severity),
    );
}

/** For each cause: the edit, what it does, and its worst finding. Returns whether it left any out. */
export function writeCauseRows(page: Page, stack: Stack, rows: CauseRow[]): boolean {
  if (rows.length > 0) page.heading(0, "Causes");
  const listed = page.limit(MAX_LISTED);
  for (const [at, row] of rows.slice(0, listed).entries())
    if (row.members[0]) writeCauseRow(page, row, row.members[0].card, at + 1);
  const rest = rows.slice(listed).flatMap(({ members }) => members);
  if (rest.length > 0) {
    page.aside(0, say`and ${plural(rest.length, "more cause")}, which reach:`);
    page.write(
      2,
      countsLine(countsOf(stack, new Set(rest.flatMap(({ card }) => card.rows.flatMap((row) => row.instances))))),
    );
  }
  return rows.length > page.limit(MAX_DETAILED);
}

/** Returns whether it left any out. What a new resource is configured with is shown only with everything else. */
function writeRowWithValues(page: Page, indent: number, stack: Stack, row: Row, cause: string): boolean {
  const [instance = 0] = row.instances;
  page.write(indent, rowLine(row), glyph(row.action));
  if (row.action === "create" && !page.showsAll) return true;
  if (!["update", "replace", "create"].includes(row.action)) return false;
  const all = changesOfCause(stack, instance, cause);
  const real = all.filter(({ note, forces }) => forces || note !== NULL_AGAINST_EMPTY);
  const changes = real.length > 0 && !page.showsAll ? real : all;
  if (row.instances.length > 1 && changes.length > 0) {
    page.write(indent + 4, [styled("dim", `in ${stack.instances[instance]?.address}:`)]);
  }
  const shown = changes.length > page.limit(MAX_VALUES) + 1 ? changes.slice(0, MAX_VALUES) : changes;
  for (const entry of shown) {
    // The hints of an unknown are detail for `--address`.
    writeEntry(
      page,
      indent + 4,
      isUnknown(entry.after) ? { ...entry, note: undefined } : entry,
      page.limit(MAX_VALUE_LINES),
    );
  }
  if (changes.length > shown.length) page.aside(indent + 4, say`and ${changes.length - shown.length} more`);
  return all.length > shown.length || shown.some(({ lines = [] }) => lines.length > MAX_VALUE_LINES);
}

/** Of an upgrade's many changes, those that replace something or take a value away. */
function breakingRows(stack: Stack, { rows, id }: CauseCard): Row[] {
  const losesValue = ({ instances: [instance = 0] }: Row): boolean =>
    changesOfCause(stack, instance, id).some(
      ({ before, after, note }) => note !== NULL_AGAINST_EMPTY && !!before && (after ?? null) === null,
    );
  return rows
    .filter((row) => destroys(row.action) || (row.action === "update" && losesValue(row)))
    .slice(0, MAX_BREAKING_ROWS);
}

/** Returns whether it left any out. */
function writeChangedRows(page: Page, indent: number, stack: Stack, card: CauseCard): boolean {
  if (card.rows.length > page.limit(MAX_ROWS_WITH_VALUES)) {
    const worst = indexOf(stack).cause(card.id)?.detail.kind === "upgrade" ? breakingRows(stack, card) : [];
    for (const row of worst) writeRowWithValues(page, indent, stack, row, card.id);
    writeRows(
      page,
      indent,
      card.rows.filter((row) => !worst.includes(row)),
    );
    return true;
  }
  const rows = page.showsAll ? card.rows.flatMap((row) => oneForEachInstance(stack, row)) : card.rows;
  let folded = false;
  for (const row of rows) {
    const besides = destroys(row.action) && !row.instances.some((each) => isDestroyedBy(stack, each, card.id));
    const remark = besides ? [" ", styled("dim", `(another cause ${row.action}s it)`)] : [];
    if (besides) page.write(indent, [...rowLine(row), ...remark], glyph(row.action));
    else folded = writeRowWithValues(page, indent, stack, row, card.id) || folded || row.instances.length > 1;
  }
  return folded;
}

function writeChain(page: Page, indent: number, stack: Stack, card: CauseCard, told: ToldSteps): void {
  const { instance = -1, chain } = worstChain(stack, card) ?? {};
  // A chain of one link says what the title and the row have just said.
  if (!chain || (chain.links.length <= 1 && chain.steps.every(({ passes = [] }) => passes.length <= 1))) return;
  const steps = told.untold(stack, chain.steps);
  if (steps.length > 0)
    page.write(
      indent,
      say`Why ${code(stack.instances[instance]?.address ?? "")} ${fateOf(stack.instances[instance])}:`,
    );
  writeSteps(page, indent + 2, steps, card.excerpt);
}

/** For each cause: the resources, their values, and the chain. Returns whether it left any out. */
export function writeChanges(page: Page, stack: Stack, rows: CauseRow[], told: ToldSteps): boolean {
  if (rows.length > 0) page.heading(0, "What changes");
  const { add, change, destroy } = stack.summary;
  const lastLine =
    add + change + destroy > LARGE_PLAN ? page.length + page.limit(SCREEN_LINES) : Number.POSITIVE_INFINITY;
  const cards = rows.flatMap(({ members }) => members.map(({ card }) => card));
  let folded = false;
  for (const [at, card] of cards.entries()) {
    page.gap();
    if (at >= page.limit(MAX_DETAILED) || page.length > lastLine) {
      page.aside(0, say`and ${plural(cards.length - at, "more cause")}`);
      return true;
    }
    if (rows.length > 1) page.write(0, card.title, styled("bold", `${at + 1}.`));
    folded = writeChangedRows(page, indentOf(at + 1), stack, card) || folded;
    writeChain(page, indentOf(at + 1), stack, card, told);
  }
  return folded;
}
