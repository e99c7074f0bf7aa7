import { groupBy } from "../../model/collections.ts";
import type { Comparison, Novelty } from "../../model/comparison.ts";
import type { Stack } from "../../model/review.ts";
import { actionRank, isChange } from "../../query/actions.ts";
import { coverageOf } from "../../query/coverage.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Notice, Phrase, Section } from "../answers.ts";
import { code, formatCount, listOf, plural, say } from "../phrase.ts";
import { rowsOf } from "../rows.ts";

export const SINCE_TITLE = "Since the earlier plan";
const titleOf = ({ predicted, detail }: Stack): string =>
  detail.comparison?.isRealPlan ? "Compared with the real plan" : predicted ? "Since the last one" : SINCE_TITLE;
const MAX_GONE = 20;

const NOVELTIES: [Novelty, brief: string, heading: string][] = [
  ["new", "new", "New"],
  ["different", "different", "Different"],
  ["unsure", "that cannot be compared", "Cannot be compared, because a secret changes or something was left out"],
];

function byNovelty(stack: Stack, shown: Iterable<number>): Map<Novelty | undefined, number[]> {
  const changes = [...shown].filter((position) => stack.instances[position] && isChange(stack.instances[position]));
  return groupBy(changes, (position) => stack.instances[position]?.detail.novelty);
}

function isPartial({ detail, targeting }: Stack): boolean {
  return Boolean(detail.errored || detail.incomplete) || targeting !== null;
}

const OUTPUT_NEWS = { new: "new", different: "different", unsure: "cannot be compared", gone: "gone" };

function outputsSentence({ outputs }: Comparison): Phrase {
  return [...groupBy(outputs ?? [], ({ novelty }) => novelty)].flatMap(([novelty, all]) => {
    const [names, isOne] = [listOf(all.map(({ name }) => code(name))), all.length === 1];
    return say` The ${isOne ? "change to output" : "changes to outputs"} ${names} ${novelty !== "unsure" && (isOne ? "is " : "are ")}${OUTPUT_NEWS[novelty]}.`;
  });
}

/** A sentence or two on how the stack differs from the earlier review, if it was compared with one. */
export function sinceText(stack: Stack): Phrase | undefined {
  const { comparison } = stack.detail;
  if (!comparison) return undefined;
  if (comparison.earlier === undefined) return say`The earlier review has no stack of this name.`;
  const found = byNovelty(stack, stack.instances.keys());
  const counted = (count: number | undefined, words: string): string[] =>
    count ? [`${formatCount(count)} ${words}`] : [];
  const news = [
    ...NOVELTIES.flatMap(([novelty, brief]) => counted(found.get(novelty)?.length, brief)),
    ...counted(comparison.gone.length, isPartial(stack) ? "gone or not planned" : "gone"),
  ];
  const changes =
    news.length > 0
      ? listOf([...news, ...counted(found.get(undefined)?.length, "as before")], 5)
      : say`no ${comparison.outputs && "resource "}change is new, different or gone${coverageOf(stack).changes && " in what this input shows"}`;
  return say`${{ strong: `${titleOf(stack)}:` }} ${changes}.${outputsSentence(comparison)}`;
}

export function sinceNotices(stack: Stack): Notice[] {
  const text = sinceText(stack);
  return text ? [{ severity: "note", leads: true, text }] : [];
}

const AVOIDED: Record<string, string> = {
  create: "created",
  update: "updated",
  replace: "replaced",
  delete: "destroyed",
  read: "read during apply",
  move: "moved",
};

/** A prediction starts from the same objects as the real plan, so it still has most of those that stop changing. */
function avoidedItems(stack: Stack, gone: Comparison["gone"]): Section["items"] {
  const { atAddress } = indexOf(stack);
  return Array.from(
    groupBy(gone, ({ action }) => action),
    ([action, changes]) => {
      const absent = changes
        .filter(({ address }) => atAddress(address).length === 0)
        .map(({ address }) => code(address));
      return {
        text: say`No longer ${AVOIDED[action] ?? code(action)}: ${changes.length}`,
        details: absent.length > 0 ? [listOf(absent, MAX_GONE)] : [],
        rows: rowsOf(
          stack,
          changes.flatMap(({ address }) => atAddress(address).slice(0, 1)),
        ),
      };
    },
  );
}

function goneItems(stack: Stack): Section["items"] {
  const gone = stack.detail.comparison?.gone.toSorted((a, b) => actionRank(a.action) - actionRank(b.action)) ?? [];
  if (gone.length === 0) return [];
  const doubt = isPartial(stack) && ", perhaps only because this plan does not cover everything";
  if (stack.detail.comparison?.isRealPlan) return avoidedItems(stack, gone);
  const details = gone
    .slice(0, MAX_GONE)
    .map(
      ({ address, deposed, action }) =>
        say`${code(address)}${deposed !== undefined && " (deposed)"}, was ${code(action)}`,
    );
  if (gone.length > MAX_GONE) details.push(say`and ${gone.length - MAX_GONE} more`);
  return [{ text: say`Gone${doubt}: ${plural(gone.length, "change")}`, details }];
}

/** What is gone has no instance for a filter to match, so it is listed only when there is no filter. */
export function sinceSections(stack: Stack, shown: number[], filtered: boolean): Section[] {
  if (stack.detail.comparison?.earlier === undefined) return [];
  const found = byNovelty(stack, shown);
  const present = NOVELTIES.flatMap(([novelty, , heading]) => {
    const members = found.get(novelty);
    return members
      ? [{ text: say`${heading}: ${plural(members.length, "change")}`, rows: rowsOf(stack, members) }]
      : [];
  });
  const items = [...present, ...(filtered ? [] : goneItems(stack))];
  return items.length > 0 ? [{ title: titleOf(stack), items }] : [];
}
