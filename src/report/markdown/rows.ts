// The part of the comment that is never folded: one row for each cause. It is a list, because a long address cannot
// wrap in a table, and would push the finding out of sight.

import { unique } from "../../model/collections.ts";
import { destroys } from "../../query/actions.ts";
import {
  alongsideText,
  type CauseRow,
  type FindingGroup,
  furtherFindings,
  isDestructive,
  needsAttention,
} from "../causes/rows.ts";
import { ELSEWHERE } from "../edits/notes.ts";
import { code, listOf, plural, say, spanText } from "../phrase.ts";
import { rowAddress } from "../resource/rows.ts";
import type { Budget } from "./budget.ts";
import { bullets, inline, link, listItem } from "./escape.ts";
import { findingTitle } from "./findings.ts";
import { countsText, editLinks, placeText } from "./parts.ts";

/** A row with a danger is shown even beyond this. */
const MAX_ROWS = 12;
const MAX_NAMED = 2;

const joined = (separator: string, ...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(separator);

function editLine({ title, change, members }: CauseRow, url: string | undefined): string {
  const { edit, excerpt, certainty } = members[0]?.card ?? {};
  const edited = members.flatMap(({ card }) => card.edit?.lines ?? []);
  return joined(
    " · ",
    inline(say`${title}${change && say`: ${change}`}`) + (certainty === "likely" ? " *(likely)*" : ""),
    edited.length > 0 ? editLinks(edited, MAX_NAMED) : excerpt && members.length === 1 && placeText(excerpt),
    edit?.kind === "elsewhere" && `**${ELSEWHERE}**`,
    edit?.kind === "unknown" && "May not be from this pull request",
    url && link("Open", url),
  );
}

/** Names what is destroyed, or the one thing that changes, unless another line of the row does. */
function effectLine({ members, title, findings, counts, alongside }: CauseRow, namesStacks: boolean): string {
  const rows = members[0]?.card.rows ?? [];
  const named = new Set([...title, ...(findings[0]?.card.title ?? [])].map(spanText));
  const destroyed = rows.filter(({ action }) => alongside === 0 && destroys(action));
  const addresses = unique((rows.length === 1 ? rows : destroyed).map(rowAddress));
  const names =
    addresses.some((address) => !named.has(address)) &&
    listOf(
      addresses.map((address) => code(address)),
      MAX_NAMED,
    );
  const [worst, others] = [
    counts.filter(({ action }) => destroys(action)),
    counts.filter(({ action }) => !destroys(action)),
  ];
  const [first, rest] = worst.length > 0 ? [worst, others] : [others, []];
  const stacks =
    members.length > MAX_NAMED
      ? [plural(members.length, "stack")]
      : members.map(({ stack }) => code(stack.detail.name));
  return joined(
    " · ",
    namesStacks && inline(say`In ${listOf(stacks)}`),
    first.length > 0 && joined(": ", countsText(first), names && inline(names)),
    countsText(rest),
    alongside > 0 && alongsideText(alongside),
  );
}

function findingLine(row: CauseRow): string | undefined {
  const [worst] = row.findings;
  const further = furtherFindings(row);
  return worst && findingTitle(worst.card) + (further && ` (and ${further})`);
}

const hasDanger = ({ findings: [worst] }: CauseRow): boolean =>
  worst?.card.severity === "danger" && !worst.card.accepted;

function restText(rest: CauseRow[]): string {
  const count = (test: (row: CauseRow) => boolean, words: string): string | false => {
    const amount = rest.filter(test).length;
    return amount > 0 && `${amount} ${words}`;
  };
  const remarks = joined(
    ", ",
    count(({ findings }) => findings.some(needsAttention), "with findings"),
    count(isDestructive, "destructive"),
  );
  return `And ${plural(rest.length, "more cause")}${remarks && ` (${remarks})`}.`;
}

/** `loose` are the findings that come from no cause. */
export function causeRowBlocks(
  rows: CauseRow[],
  loose: FindingGroup[],
  namesStacks: boolean,
  budget: Budget,
  urlOf: (row: CauseRow) => string | undefined,
): string[] {
  const wanted = rows.filter((row, at) => at < MAX_ROWS || rows.length === MAX_ROWS + 1 || hasDanger(row));
  const shown = budget.take("rows", wanted);
  const rest = rows.slice(shown.length);
  return [
    ...bullets(budget.take("rows", loose.filter(needsAttention)).map(({ card }) => findingTitle(card))),
    ...shown.map((row, at) =>
      listItem(`${at + 1}.`, [
        joined("  \n", editLine(row, urlOf(row)), effectLine(row, namesStacks), findingLine(row)),
      ]),
    ),
    ...(rest.length > 0 ? [restText(rest)] : []),
  ];
}
