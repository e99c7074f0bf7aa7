// One row for each cause: the edit, what it does, and its worst finding. It is a list, because a long address cannot
// wrap in a table, and would push the finding out of sight.

import { remember, unique } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { destroys } from "../../query/actions.ts";
import { alongsideText, type CauseRow, furtherFindings, isDestructive, needsAttention } from "../causes/rows.ts";
import { ELSEWHERE } from "../edits/notes.ts";
import { plural, say, spanText } from "../phrase.ts";
import { countsOf, rowAddress, sumCounts } from "../rows.ts";
import { type Content, joined, type Line, more, numbered, optional, section, some, text } from "./blocks.ts";
import { findingTitle, isDanger } from "./findings.ts";
import type { Material } from "./material.ts";
import { editedPlaces, originBlocks } from "./origin.ts";
import { doubt, namesOf, placeOf } from "./parts.ts";

/** A terminal shows where this many start. */
export const MAX_DETAILED = 10;
const MAX_LISTED = 20;
/** A row with a danger is shown even beyond this. */
const MAX_IN_COMMENT = 12;
const MAX_NAMED = 2;
const MAX_REPEATED_URL = 500;

/** The page's address, with the cause selected. A signed address is too long to repeat in every row. */
function pageLink({ review: { stacks }, pageUrl }: Material, { members: [first] }: CauseRow): Line {
  if (!pageUrl || !first || pageUrl.length > MAX_REPEATED_URL) return [];
  const stack = stacks.length > 1 && { stack: String(stacks.indexOf(first.stack)) };
  const query = new URLSearchParams({ ...stack, why: first.card.id });
  return [{ link: "Open", url: `${pageUrl.replace(/#.*/s, "")}#${query}` }];
}

function briefOrigin(row: CauseRow): Line {
  const { edit, excerpt } = row.members[0]?.card ?? {};
  const edited = editedPlaces(row, MAX_NAMED);
  return joined(
    " · ",
    edited.length > 0 ? edited : excerpt && row.members.length === 1 && [placeOf(excerpt)],
    edit?.kind === "elsewhere" && [{ strong: ELSEWHERE }],
    edit?.kind === "unknown" && ["May not be from this pull request"],
  );
}

/** Names what is destroyed, or the one thing that changes, unless another line of the row does. */
function effectLine({ members, title, findings, counts, alongside }: CauseRow, namesStacks: boolean): Line {
  const rows = members[0]?.card.rows ?? [];
  const named = new Set([...title, ...(findings[0]?.card.title ?? [])].map(spanText));
  const destroyed = rows.filter(({ action }) => alongside === 0 && destroys(action));
  const addresses = unique((rows.length === 1 ? rows : destroyed).map(rowAddress));
  const names = addresses.some((address) => !named.has(address)) && namesOf(addresses, MAX_NAMED);
  const worst = counts.filter(({ action }) => destroys(action));
  const [first, rest] = worst.length > 0 ? [worst, counts.filter((one) => !worst.includes(one))] : [counts, []];
  const stacks = members.map(({ stack }) => stack.detail.name);
  return joined(
    " · ",
    namesStacks && say`In ${stacks.length > MAX_NAMED ? plural(stacks.length, "stack") : namesOf(stacks)}`,
    first.length > 0 && joined(": ", [{ counts: first }], names),
    rest.length > 0 && [{ counts: rest }],
    alongside > 0 && [alongsideText(alongside)],
  );
}

function rowBlock(material: Material, row: CauseRow, at: number): Content {
  const { view, several } = material;
  const [worst] = row.findings;
  const further = furtherFindings(row);
  const hasOrigin = view === "all" || (view === "short" && at < MAX_DETAILED);
  const isLikely = row.members[0]?.card.certainty === "likely";
  const title = [...say`${row.title}${row.change && say`: ${row.change}`}`, ...doubt("likely", isLikely)];
  return text(joined(" · ", title, !hasOrigin && briefOrigin(row), pageLink(material, row)), {
    marker: numbered(at),
    isSpaced: hasOrigin || at === MAX_DETAILED,
    under: [
      optional({ [view]: Number(hasOrigin) }, () => originBlocks(row)),
      text(effectLine(row, !!several)),
      worst && findingTitle(worst.card, further ? [` (and ${further})`] : []),
    ],
  });
}

/** The instances that these causes change, stack by stack. */
export function reachedBy(causes: CauseRow[]): [Stack, Set<number>][] {
  const reached = new Map<Stack, Set<number>>();
  for (const { stack, card } of causes.flatMap(({ members }) => members)) {
    const instances = remember(reached, stack, () => new Set());
    for (const row of card.rows) for (const instance of row.instances) instances.add(instance);
  }
  return [...reached];
}

export const totalOf = (causes: CauseRow[]): Line => [
  { counts: sumCounts(reachedBy(causes).map(([stack, instances]) => countsOf(stack, instances))) },
];

function restBlock(rest: CauseRow[]): Content {
  const count = (some: CauseRow[], words: string): string[] => (some.length > 0 ? [`${some.length} ${words}`] : []);
  const flagged = rest.filter(({ findings }) => findings.some(needsAttention));
  const remarks = [...count(flagged, "with findings"), ...count(rest.filter(isDestructive), "destructive")].join(", ");
  return more([
    `and ${plural(rest.length, "more cause")}${remarks && ` (${remarks})`}, which reach: `,
    ...totalOf(rest),
  ]);
}

export function causeRowBlocks(material: Material): Content {
  const { view, rows, findings } = material;
  const comment = Math.max(MAX_IN_COMMENT, rows.filter(({ findings }) => findings.some(isDanger)).length);
  const list = some(rows, { priority: "rows", short: MAX_LISTED, comment, rest: restBlock }, (row, at) =>
    rowBlock(material, row, at),
  );
  if (view !== "comment") return section("Causes", list, { isFlush: true });
  // A comment folds the findings away, so those that come from no cause need a row of their own.
  const loose = findings.filter((group) => group.card.causes.length === 0 && needsAttention(group));
  return [some(loose, { priority: "rows", rest: "finding" }, ({ card }) => findingTitle(card)), list];
}
