import { groupBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { destroys } from "../../query/actions.ts";
import type { CauseCard, Phrase, Row } from "../answers.ts";
import { doubtPhrase } from "../certainty.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { countsOf, rowsOf } from "../rows.ts";
import { fateOf } from "../sentences/names.ts";
import { sumCounts } from "../stacks.ts";
import { worstChain } from "../worst-chain.ts";
import type { Budget } from "./budget.ts";
import { diffLines } from "./diff.ts";
import { editBlocks } from "./edits.ts";
import { bullets, codeSpan, fence, folded, inline } from "./escape.ts";
import { countsText, editText, placeText, rowLines, stepBlocks } from "./parts.ts";

const MAX_DIFFS = 8;
const MAX_STACKS_NAMED = 40;

interface Member {
  stack: Stack;
  card: CauseCard;
}

/** A cause in one stack, or the same cause in several. */
export interface Told {
  title: Phrase;
  change?: Phrase;
  members: Member[];
}

export function isDestructive({ members }: Told): boolean {
  return members.some(({ card }) => card.counts.some(({ action }) => destroys(action)));
}

function originText({ members }: Told): string | undefined {
  const { edit, excerpt } = members[0]?.card ?? {};
  const start = excerpt && members.length === 1 ? `Starts at ${placeText(excerpt)}.` : undefined;
  if (edit?.kind === "edited")
    return editText({ ...edit, lines: members.flatMap(({ card }) => card.edit?.lines ?? []) });
  // The heading above says already that it is not from this pull request.
  const text = edit?.text.filter((span) => typeof span === "string" || !("strong" in span));
  return [start, text && inline(text).trim()].filter(Boolean).join(" ") || undefined;
}

function chainBlocks({ stack, card }: Member): string[] {
  const worst = worstChain(stack, card);
  const instance = worst && stack.instances[worst.instance];
  if (!worst || !instance) return [];
  return [inline(say`Why ${code(instance.address)} ${fateOf(instance)}:`), ...stepBlocks(worst.chain.steps)];
}

function diffBlocks({ stack, card }: Member, budget: Budget): string[] {
  const changed = card.rows.filter(({ action }) => action === "update" || action === "replace");
  const allowed = changed
    .slice(0, MAX_DIFFS)
    .filter(({ action }) => budget.allows(destroys(action) ? "diffs" : "harmlessDiffs"));
  const lines = allowed.flatMap((row: Row) => diffLines(stack, row, card.id));
  const more =
    changed.length > allowed.length
      ? [`The diffs of ${plural(changed.length - allowed.length, "more block")} are not shown.`]
      : [];
  return lines.length > 0 ? [fence("diff", lines), ...more] : [];
}

/** Stacks in which the cause does the same are named together. */
function effectLines({ members }: Told, budget: Budget): string[] {
  const [only] = members;
  if (only && members.length === 1) return rowLines(only.stack, only.card.rows, budget);
  const effectsIn = ({ stack, card }: Member): string =>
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

function causeBlocks(told: Told, number: number, budget: Budget): string[] {
  const [first] = told.members;
  if (!first) return [];
  const guess = first.card.certainty === "likely" ? " _(likely)_" : "";
  const doubt = first.card.doubt && inline(doubtPhrase(first.card.doubt));
  const head = `**${number}.** ${inline(say`${told.title}${told.change && say`: ${told.change}`}`)}${guess}`;
  const details = [...(budget.allows("chains") ? chainBlocks(first) : []), ...diffBlocks(first, budget)];
  const where = told.members.length > 1 && details.length > 0 ? [`In ${codeSpan(first.stack.detail.name)}:`] : [];
  return [
    [head, originText(told), first.card.advice && inline(first.card.advice), doubt].filter(Boolean).join("  \n"),
    ...(budget.allows("chains") ? editBlocks(first.card) : []),
    ...bullets(effectLines(told, budget)),
    ...folded("Why, and what changes", [...where, ...details]),
  ];
}

function reachedBy(causes: Told[]): Map<Stack, Set<number>> {
  const reached = new Map<Stack, Set<number>>();
  for (const { stack, card } of causes.flatMap(({ members }) => members)) {
    const instances = reached.get(stack) ?? new Set();
    for (const row of card.rows) for (const instance of row.instances) instances.add(instance);
    reached.set(stack, instances);
  }
  return reached;
}

/** Causes that there is no room for: what they come to, and what they destroy. */
function restBlocks(rest: Told[], isAll: boolean, budget: Budget): string[] {
  const reached = [...reachedBy(rest)];
  const counts = sumCounts(reached.map(([stack, instances]) => countsOf(stack, instances)));
  const lost = reached.flatMap(([stack, instances]) => {
    // Even a line that only counts is too much for each of hundreds of stacks.
    if (budget.hasRunOut("destroys")) return [];
    const lines = rowLines(
      stack,
      rowsOf(stack, instances).filter(({ action }) => destroys(action)),
      budget,
    );
    return reached.length > 1 ? lines.map((line) => `${line} in ${codeSpan(stack.detail.name)}`) : lines;
  });
  return [
    `${isAll ? "" : "And "}${plural(rest.length, isAll ? "cause" : "more cause")}: ${countsText(counts)}`,
    ...bullets(lost),
  ];
}

/** Lazy, so that a draft that cannot fit is given up early. `counter` numbers causes across all lists. */
export function* causeList(
  heading: string,
  causes: Told[],
  counter: { next: number },
  budget: Budget,
): Iterable<string> {
  if (causes.length === 0) return;
  yield heading;
  const rest: Told[] = [];
  for (const told of causes) {
    const fits = budget.allows(isDestructive(told) ? "causes" : "harmlessCauses");
    if (fits) yield* causeBlocks(told, counter.next++, budget);
    else rest.push(told);
  }
  if (rest.length > 0) yield* restBlocks(rest, rest.length === causes.length, budget);
}
