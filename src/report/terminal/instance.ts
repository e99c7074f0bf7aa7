import type { Stack } from "../../model/review.ts";
import { isChange } from "../../query/actions.ts";
import type { Explanation, Phrase, Row } from "../answers.ts";
import { code, plural, say } from "../phrase.ts";
import { explanationOf } from "../resource/explanation.ts";
import { relativeRows } from "../resource/relatives.ts";
import { countsOf, rowsOf } from "../resource/rows.ts";
import { absenceOf } from "../sentences/absence.ts";
import { toolName } from "../sentences/action.ts";
import { writeDiff } from "./diff.ts";
import { type Page, styled } from "./page.ts";
import { actionWord, countsLine, writeFindings, writeRows, writeSteps } from "./parts.ts";

const MAX_EXPLAINED = 10;
const MAX_ROWS = 40;

function writeRelated(page: Page, title: string, rows: Row[], otherwise?: Phrase): void {
  if (rows.length === 0 && !otherwise) return;
  page.heading(0, title);
  if (rows.length === 0) page.write(2, say`${otherwise}`);
  writeRows(page, 2, rows, MAX_ROWS);
}

function writeWhy(page: Page, { chains, whyNot, caveats }: Explanation): void {
  if (chains.length > 0) page.heading(0, "Why");
  chains.forEach((chain, at) => {
    if (at > 0) page.gap();
    if (chains.length > 1) page.write(2, say`${{ strong: `Cause ${at + 1}:` }} ${chain.title}`);
    writeSteps(page, 2, chain.steps);
  });
  if (whyNot.length > 0) page.heading(0, "Why it does not change");
  writeSteps(page, 2, whyNot);
  if (caveats.length > 0) page.gap();
  for (const caveat of caveats) page.write(2, caveat, styled("blue", "Note:"));
}

function writeInstance(page: Page, stack: Stack, position: number): void {
  const explanation = explanationOf(stack, position);
  const { address, action, manner } = explanation;
  const changes = stack.instances[position] !== undefined && isChange(stack.instances[position]);
  page.gap();
  page.write(0, [styled("bold", address)]);
  page.write(0, changes ? [actionWord(action), ": ", ...manner] : manner);
  writeFindings(page, explanation.findings);
  writeWhy(page, explanation);
  writeDiff(page, explanation.diff, toolName(stack));
  writeRelated(page, "What it causes", explanation.effects, changes ? absenceOf(stack, "effects").text : undefined);
  if (changes) return;
  const upstream = relativeRows(stack, explanation.instance, "upstream");
  const { direct, further, byBlock } = relativeRows(stack, explanation.instance, "downstream");
  writeRelated(page, "Depends on", upstream.direct);
  writeRelated(page, "Its block also depends on", upstream.byBlock);
  writeRelated(
    page,
    "Needed by",
    [...direct, ...further],
    byBlock.length > 0 ? undefined : absenceOf(stack, "dependents").text,
  );
  writeRelated(page, "Its block is also needed by", byBlock);
}

/** Explains what an address covers: a few instances one by one, and of many, one for each row. */
export function writeInstances(page: Page, stack: Stack, address: string, instances: number[]): void {
  const rows = rowsOf(stack, instances);
  const changed = rows.filter(({ action }) => action !== "no-op");
  const wanted = changed.length > 0 ? changed : rows;
  const all = wanted.flatMap((row) => row.instances);
  const firsts = wanted.slice(0, MAX_EXPLAINED).flatMap((row) => row.instances.slice(0, 1));
  const explained = all.length <= MAX_EXPLAINED / 2 ? all : firsts;
  if (instances.length > 1) {
    page.gap();
    page.write(0, [
      ...say`${code(address)} covers ${plural(instances.length, "instance")}.  `,
      ...countsLine(countsOf(stack, instances)),
    ]);
    writeRows(page, 2, rows, MAX_ROWS);
  }
  for (const position of explained) {
    if (instances.length > 1) {
      page.gap();
      page.write(0, [styled("dim", "─".repeat(40))]);
    }
    writeInstance(page, stack, position);
  }
  if (explained.length === instances.length) return;
  page.gap();
  const rest = plural(instances.length - explained.length, "more instance is", "more instances are");
  page.aside(0, say`${rest} not explained here. Give ${code("--address")} the full address of one.`);
}
