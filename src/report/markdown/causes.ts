// The folded part of the comment: for each cause its findings, what it changes, and why.

import { groupBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { destroys } from "../../query/actions.ts";
import { doubtPhrase } from "../causes/certainty.ts";
import { type CauseMember, type CauseRow, type FindingGroup, isDestructive } from "../causes/rows.ts";
import { ToldSteps } from "../causes/told-steps.ts";
import { worstChain } from "../causes/worst-chain.ts";
import { sumCounts } from "../overview/stacks.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { countsOf, rowsOf } from "../resource/rows.ts";
import { fateOf } from "../sentences/names.ts";
import type { Budget } from "./budget.ts";
import { diffBlocks } from "./diff.ts";
import { editBlocks } from "./edits.ts";
import { bullets, codeSpan, folded, html, inline } from "./escape.ts";
import { findingBlocks } from "./findings.ts";
import { countsText, editText, rowLines, stepBlocks } from "./parts.ts";

const MAX_STACKS_NAMED = 40;
/** More folds than this go inside one. */
const MAX_FOLDS = 6;

function originBlocks({ members }: CauseRow, budget: Budget): string[] {
  const { card } = members[0] ?? {};
  if (!card) return [];
  const edit =
    card.edit && editText({ ...card.edit, lines: members.flatMap((member) => member.card.edit?.lines ?? []) });
  const text = [edit, card.advice && inline(card.advice), card.doubt && inline(doubtPhrase(card.doubt))]
    .filter(Boolean)
    .join("  \n");
  return [...(text ? [text] : []), ...(budget.allows("chains") ? editBlocks(card) : [])];
}

function chainBlocks({ stack, card }: CauseMember, told: ToldSteps): string[] {
  const worst = worstChain(stack, card);
  const instance = worst && stack.instances[worst.instance];
  // Where the edited lines are shown, a chain of one link only repeats them.
  if (!worst || !instance || (worst.chain.links.length <= 1 && card.edit?.kind === "edited")) return [];
  const steps = told.untold(stack, worst.chain.steps);
  return steps.length > 0
    ? [inline(say`Why ${code(instance.address)} ${fateOf(instance)}:`), ...stepBlocks(steps)]
    : [];
}

/** Stacks in which the cause does the same are named together. */
function effectLines({ members }: CauseRow, namesStacks: boolean, budget: Budget): string[] {
  const [only] = members;
  if (only && !namesStacks) return rowLines(only.stack, only.card.rows, budget);
  const effectsIn = ({ stack, card }: CauseMember): string =>
    JSON.stringify(
      card.rows
        .flatMap(({ instances }) => instances.flatMap((at) => stack.instances[at] ?? []))
        .map(({ address, action, detail }) => [address, action, detail.novelty]),
    );
  return [...groupBy(members, effectsIn).values()].flatMap((alike) => {
    const [first] = alike;
    if (!first) return [];
    const names = listOf(
      alike.map(({ stack }) => code(stack.detail.name)),
      MAX_STACKS_NAMED,
    );
    const head = inline(say`In ${alike.length > 1 && "each of "}${names}:`);
    return [[head, ...bullets(rowLines(first.stack, first.card.rows, budget))].join("\n")];
  });
}

function reachedBy(causes: CauseRow[]): Map<Stack, Set<number>> {
  const reached = new Map<Stack, Set<number>>();
  for (const { stack, card } of causes.flatMap(({ members }) => members)) {
    const instances = reached.get(stack) ?? new Set();
    for (const row of card.rows) for (const instance of row.instances) instances.add(instance);
    reached.set(stack, instances);
  }
  return reached;
}

/** For the causes that do not fit: their totals, and what they destroy. */
function restBlocks(rest: CauseRow[], budget: Budget): string[] {
  const reached = [...reachedBy(rest)];
  const counts = sumCounts(reached.map(([stack, instances]) => countsOf(stack, instances)));
  const lost = reached.flatMap(([stack, instances]) => {
    // With hundreds of stacks, even one line of counts for each is too long.
    if (budget.hasRunOut("destroys")) return [];
    const lines = rowLines(
      stack,
      rowsOf(stack, instances).filter(({ action }) => destroys(action)),
      budget,
    );
    return reached.length > 1 ? lines.map((line) => `${line} in ${codeSpan(stack.detail.name)}`) : lines;
  });
  return [`No room for the details of ${plural(rest.length, "cause")}: ${countsText(counts)}`, ...bullets(lost)];
}

/** Lazy, so that a draft that cannot fit is given up early. Each finding stands under the first of its causes. */
export function* causeFolds(
  rows: CauseRow[],
  findings: FindingGroup[],
  namesStacks: boolean,
  budget: Budget,
): Iterable<string> {
  const told = new ToldSteps();
  const untold = new Set(findings);
  const tell = (groups: FindingGroup[]): string[] =>
    budget
      .take(
        "findings",
        groups.filter((group) => untold.delete(group)),
      )
      .flatMap((group) => findingBlocks(group, namesStacks, told, budget));
  const rest: CauseRow[] = [];
  if (rows.length > MAX_FOLDS) yield "<details><summary>Each cause in detail</summary>";
  for (const [at, row] of rows.entries()) {
    const [first] = row.members;
    if (!first || !budget.allows(isDestructive(row) ? "causes" : "harmlessCauses")) {
      rest.push(row);
      continue;
    }
    yield* folded(rows.length > 1 ? `Details of ${at + 1}: ${html(row.title)}` : "Details", [
      ...originBlocks(row, budget),
      ...tell(row.findings),
      "**What changes**",
      ...bullets(effectLines(row, namesStacks, budget)),
      ...(row.members.length > 1 ? [`In ${codeSpan(first.stack.detail.name)}:`] : []),
      ...(budget.allows("chains") ? chainBlocks(first, told) : []),
      ...diffBlocks(first, budget),
    ]);
  }
  if (rows.length > MAX_FOLDS) yield "</details>";
  yield* folded(rows.length > 0 ? "Other findings" : "The findings in detail", tell([...untold]));
  if (rest.length > 0) yield* restBlocks(rest, budget);
}
