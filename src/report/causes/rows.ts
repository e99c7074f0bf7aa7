// One row for each cause: the edit, what it does, and the findings that come of it.

import { append, groupBy, remember, sumOf } from "../../model/collections.ts";
import { SeveritySchema } from "../../model/finding.ts";
import type { Stack } from "../../model/review.ts";
import { destroys } from "../../query/actions.ts";
import { isDestroyedBy } from "../../query/chain.ts";
import type { CauseCard, Counts, FindingCard, Overview, Phrase } from "../answers.ts";
import { plainText, plural } from "../phrase.ts";
import { countsOf, sumCounts } from "../rows.ts";

export interface StackOverview {
  stack: Stack;
  overview: Overview;
}

export interface CauseMember {
  stack: Stack;
  card: CauseCard;
}

/** A cause in one stack, or the same cause in several. */
interface SharedTitle {
  title: Phrase;
  change?: Phrase;
  members: CauseMember[];
}

/** A finding, with every stack in which it reads the same. */
export interface FindingGroup {
  card: FindingCard;
  members: { stack: Stack; card: FindingCard }[];
}

export interface CauseRow extends SharedTitle {
  /** What it does. */
  counts: Counts;
  /** How many instances it changes too, but another cause destroys. */
  alongside: number;
  /** The worst first. */
  findings: FindingGroup[];
}

const QUIETEST = 2 * SeveritySchema.options.length;

/** An accepted finding ranks below any that is open. */
function rankOf(group: FindingGroup | undefined): number {
  if (!group) return QUIETEST;
  return SeveritySchema.options.indexOf(group.card.severity) + (group.card.accepted ? QUIETEST / 2 : 0);
}

export const needsAttention = ({ card }: FindingGroup): boolean => !card.accepted && card.severity !== "note";

export function findingGroups(stacks: StackOverview[]): FindingGroup[] {
  const all = stacks.flatMap(({ stack, overview }) => overview.findings.map((card) => ({ stack, card })));
  const alike = groupBy(all, ({ card }) =>
    JSON.stringify([card.severity, card.accepted, plainText(card.title), plainText(card.text), card.addresses]),
  );
  return [...alike.values()]
    .flatMap((members) => (members[0] ? [{ card: members[0].card, members }] : []))
    .sort((a, b) => rankOf(a) - rankOf(b));
}

export const isDestructive = ({ counts }: CauseRow): boolean => counts.some(({ action }) => destroys(action));

/** Those with a danger or a warning come first, and then those that destroy. */
export function causeRows(stacks: StackOverview[], findings: FindingGroup[], shared: SharedTitle[] = []): CauseRow[] {
  const byCause = new Map<Stack, Map<string, FindingGroup[]>>();
  for (const group of findings)
    for (const { stack, card } of group.members)
      for (const id of card.causes)
        append(
          remember(byCause, stack, () => new Map()),
          id,
          group,
        );
  const sharedIds = new Map<Stack, Set<string>>();
  for (const { stack, card } of shared.flatMap(({ members }) => members))
    remember(sharedIds, stack, () => new Set()).add(card.id);
  const own = stacks.flatMap(({ stack, overview }) =>
    overview.causes
      .filter(({ id }) => !sharedIds.get(stack)?.has(id))
      .map((card) => ({ title: card.title, change: card.change, members: [{ stack, card }] })),
  );
  const rows = [...shared, ...own].map((cause) => {
    const groups = new Set(cause.members.flatMap(({ stack, card }) => byCause.get(stack)?.get(card.id) ?? []));
    return { ...cause, ...effectsOf(cause), findings: [...groups].sort((a, b) => rankOf(a) - rankOf(b)) };
  });
  const urgency = ({ findings: [worst] }: CauseRow): number =>
    worst && needsAttention(worst) ? rankOf(worst) : QUIETEST;
  return rows.sort((a, b) => urgency(a) - urgency(b) || Number(isDestructive(b)) - Number(isDestructive(a)));
}

function effectsOf({ members }: SharedTitle): Pick<CauseRow, "counts" | "alongside"> {
  let alongside = 0;
  const counts = members.map(({ stack, card }) => {
    const all = card.rows.flatMap(({ action, instances }) =>
      destroys(action) ? instances.filter((at) => isDestroyedBy(stack, at, card.id)) : instances,
    );
    alongside += sumOf(card.rows, ({ instances }) => instances.length) - all.length;
    return countsOf(stack, all);
  });
  return { counts: sumCounts(counts), alongside };
}

export const alongsideText = (count: number): string =>
  `changes ${plural(count, "resource")} that another cause destroys`;

/** "1 more danger and 2 more warnings", to follow the worst finding. Empty if there are none. */
export function furtherFindings({ findings }: CauseRow): string {
  const others = groupBy(findings.slice(1).filter(needsAttention), ({ card }) => card.severity);
  return [...others].map(([severity, groups]) => plural(groups.length, `more ${severity}`)).join(" and ");
}
