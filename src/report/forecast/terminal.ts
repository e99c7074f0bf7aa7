import type { Review, Stack } from "../../model/review.ts";
import { code, formatCount, plural, say } from "../phrase.ts";
import { type Page, styled } from "../terminal/page.ts";
import { glyph, writeNotices, writeSteps } from "../terminal/parts.ts";
import { type Leg, untoldLegs } from "./chains.ts";
import {
  acrossStacks,
  FORECAST_TITLE,
  type ForecastRow,
  forecastReport,
  MAY_FOLLOW,
  rowsWithOwnChain,
  type StackForecast,
  UPSTREAM_TITLE,
} from "./index.ts";

const MAX_STACKS = 20;
const MAX_ROWS = 12;
const MAX_CHAINS = 3;
const MAX_CAUSES = 8;

/** `told` holds the legs that the reader has seen already. */
function writeChain(page: Page, indent: number, chain: Leg[], told = new Set<string>()): void {
  const { repeated, rest } = untoldLegs(chain, told);
  if (repeated) page.write(indent, repeated);
  for (const { name, steps } of rest) {
    page.write(indent, say`In ${code(name)}:`);
    writeSteps(page, indent + 2, steps);
  }
}

function writeRows(page: Page, rows: ForecastRow[]): void {
  for (const { label, count, action, text } of rows.slice(0, MAX_ROWS)) {
    const times = count > 1 ? [" ", styled("dim", `×${formatCount(count)}`)] : [];
    page.write(2, [styled(undefined, label), ...times, " ", ...text], glyph(action));
  }
  const more = rows.slice(MAX_ROWS).reduce((sum, { count }) => sum + count, 0);
  if (more > 0) page.aside(2, say`and ${more} more`);
}

function writeStack(
  page: Page,
  { name, when, rows, mayFollow, caveats }: StackForecast,
  chains: number,
  told: Set<string>,
): void {
  page.gap();
  page.write(0, say`${code(name)}, ${when}:`);
  writeRows(page, rows);
  if (mayFollow.length > 0) page.write(2, say`${MAY_FOLLOW}:`);
  writeRows(page, mayFollow);
  for (const caveat of caveats) page.aside(2, caveat);
  for (const { label, chain } of rowsWithOwnChain(rows, chains)) {
    page.write(2, say`Why ${code(label)} changes:`);
    writeChain(page, 4, chain, told);
  }
}

/** Stands between the overview of the stacks and their real plans. */
export function writeForecast(page: Page, review: Review): void {
  const { order, stacks, causes, notices } = forecastReport(review);
  const told = new Set<string>();
  writeNotices(page, notices);
  if (order) {
    page.heading(0, FORECAST_TITLE);
    page.write(0, order);
  }
  for (const stack of stacks.slice(0, MAX_STACKS))
    writeStack(page, stack, stacks.length > MAX_CHAINS ? 1 : MAX_CHAINS, told);
  if (stacks.length > MAX_STACKS) page.aside(0, say`and ${plural(stacks.length - MAX_STACKS, "more stack")}`);
  if (causes.length > 0) page.heading(0, UPSTREAM_TITLE);
  for (const { name, title, chain } of causes.slice(0, MAX_CAUSES)) {
    page.write(0, say`In ${code(name)}, ${title}. Before that:`);
    writeChain(page, 2, chain, told);
  }
  if (causes.length > MAX_CAUSES) page.aside(0, say`and ${plural(causes.length - MAX_CAUSES, "more cause")}`);
}

/** For `--address`: what other stacks have to do with the first few of these instances. */
export function writeAcrossStacks(page: Page, review: Review, stack: Stack, instances: number[]): void {
  const position = review.stacks.indexOf(stack);
  const parts = instances.slice(0, MAX_CHAINS).flatMap((instance) => acrossStacks(review, position, instance));
  for (const { title, text, chain } of parts) {
    page.heading(0, title);
    page.write(0, text);
    writeChain(page, 2, chain);
  }
}
