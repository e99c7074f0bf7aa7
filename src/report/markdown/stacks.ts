import type { StackEntry, StacksOverview } from "../overview/stacks.ts";
import { code, formatCount, listOf, say } from "../phrase.ts";
import type { Budget } from "./budget.ts";
import { codeSpan, folded, inline, tableRow } from "./escape.ts";
import { countsText, SIGNS } from "./parts.ts";

const MAX_UNCHANGED_NAMED = 40;

function entryRow({ name, severity, headline, flags, counts, stack }: StackEntry): string {
  const state = stack === undefined ? "could not be read" : flags.join(", ");
  const changes = countsText(counts) || (stack === undefined ? "unknown" : headline);
  return tableRow([codeSpan(name), changes, SIGNS[severity ?? "note"] + state]);
}

/** One row for each stack, the worst first. */
export function stackBlocks({ entries, unchanged }: StacksOverview, budget: Budget): string[] {
  const listed = budget.take("stacks", entries);
  const table = ["| Stack | Changes | Look out for |", "|---|---|---|", ...listed.map(entryRow)].join("\n");
  const quiet = listOf(
    unchanged.map(({ name }) => code(name)),
    MAX_UNCHANGED_NAMED,
  );
  const blocks = [
    listed.length > 0 && table,
    listed.length < entries.length && `And ${formatCount(entries.length - listed.length)} more, none of them worse.`,
    unchanged.length > 0 && inline(say`No changes in ${quiet}.`),
  ];
  return folded(
    "Each stack",
    blocks.filter((block) => block !== false),
  );
}
