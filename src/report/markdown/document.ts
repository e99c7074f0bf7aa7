import { groupBy } from "../../model/collections.ts";
import { SeveritySchema } from "../../model/finding.ts";
import type { Review, Stack } from "../../model/review.ts";
import type { FindingCard, Notice, Overview } from "../answers.ts";
import { ELSEWHERE, editBehind } from "../edits.ts";
import { type ForecastReport, forecastReport } from "../forecast/index.ts";
import { forecastBlocks } from "../forecast/markdown.ts";
import { reviewNotices } from "../notices.ts";
import { overviewOf } from "../overview.ts";
import { code, formatCount, listOf, plainText, plural, say } from "../phrase.ts";
import { type StackEntry, type StacksOverview, stacksOverview } from "../stacks.ts";
import { worstChain } from "../worst-chain.ts";
import type { Budget } from "./budget.ts";
import { causeList, isDestructive, type Told } from "./causes.ts";
import { codeSpan, fence, inline, tableRow } from "./escape.ts";
import { countsText, findingBlock, noticeBlocks, sectionBlocks } from "./parts.ts";
import { pictureLines } from "./picture.ts";

const MAX_UNCHANGED_NAMED = 40;

interface Shown {
  stack: Stack;
  overview: Overview;
}

/** What every draft is made from, worked out once. */
export interface Material {
  /** The worst first. Among several, those without changes are left out. */
  shown: Shown[];
  several?: StacksOverview;
  notices: Notice[];
  shared: Told[];
  forecast?: ForecastReport;
}

export function materialOf(review: Review): Material {
  // What concerns the whole Review stands once, at the top.
  const bare = { ...review, detail: { ...review.detail, omitted: [], unreadable: [], goneStacks: [] } };
  const show = (stack: Stack | undefined): Shown[] => (stack ? [{ stack, overview: overviewOf(bare, stack) }] : []);
  // The advice that follows the first sentence is for whoever ran whyplan, who was told.
  const unreadable = review.detail.unreadable.map((one) => ({
    ...one,
    message: one.message.split(/(?<=\.) /)[0] ?? "",
  }));
  const notices = reviewNotices({ ...review, detail: { ...review.detail, unreadable } });
  if (review.stacks.length === 1 && review.detail.unreadable.length === 0)
    return { shown: show(review.stacks[0]), notices, shared: [] };
  const several = stacksOverview(review);
  const shared = several.shared.map(({ title, change, members }) => ({
    title,
    change,
    members: members.flatMap(({ stack, card }) =>
      review.stacks[stack] ? [{ stack: review.stacks[stack], card }] : [],
    ),
  }));
  return {
    shown: several.entries.flatMap(({ stack }) => show(review.stacks[stack ?? -1])),
    several,
    notices,
    shared,
    forecast: forecastReport(review),
  };
}

function* findingList({ shown, several }: Material, budget: Budget): Iterable<string> {
  const rank = ({ accepted, severity }: FindingCard): number =>
    SeveritySchema.options.indexOf(severity) + (accepted ? 3 : 0);
  const all = shown.flatMap(({ stack, overview }) => overview.findings.map((card) => ({ card, stack })));
  const alike = groupBy(
    all.sort((a, b) => rank(a.card) - rank(b.card)),
    ({ card }) => JSON.stringify([rank(card), plainText(card.title), plainText(card.text), card.addresses]),
  );
  if (alike.size > 0) yield "### Look before you apply";
  const kept = budget.take("findings", [...alike.values()]);
  for (const group of kept) {
    const names = several ? group.map(({ stack }) => stack.detail.name) : [];
    const edit = editBehind(group.map(({ stack, card }) => ({ stack, instances: card.instances })));
    if (group[0]) yield findingBlock(group[0].card, names, edit, budget);
  }
  if (kept.length < alike.size) yield `And ${plural(alike.size - kept.length, "more finding")}.`;
}

function ownCauses({ stack, overview }: Shown, shared: Told[]): Told[] {
  const told = new Set(
    shared.flatMap(({ members }) => members.filter((one) => one.stack === stack).map(({ card }) => card.id)),
  );
  return overview.causes
    .filter(({ id }) => !told.has(id))
    .map((card) => ({ title: card.title, change: card.change, members: [{ stack, card }] }));
}

/** The cause of the first danger, else the one that destroys the most, else the first. */
function worstCause(shown: Shown[]): Told | undefined {
  for (const one of shown) {
    const danger = one.overview.findings.find(({ severity, accepted }) => severity === "danger" && !accepted);
    const ids = one.stack.instances[danger?.instances[0] ?? -1]?.causes ?? [];
    const told = ownCauses(one, []).find(({ members }) => ids.includes(members[0]?.card.id ?? ""));
    if (told) return told;
  }
  const firsts = shown.flatMap((one) => ownCauses(one, []).slice(0, 1));
  return firsts.find(isDestructive) ?? firsts[0];
}

function pictureBlocks({ shown, several }: Material, budget: Budget): string[] {
  const told = worstCause(shown);
  const { stack, card } = told?.members[0] ?? {};
  const chain = stack && card && worstChain(stack, card)?.chain;
  if (!told || !stack || !chain || chain.links.length === 0 || !budget.allows("chains")) return [];
  const title = isDestructive(told) ? "The most dangerous chain" : "From cause to effect";
  return [
    `### ${title}${several ? `, in ${codeSpan(stack.detail.name)}` : ""}`,
    fence("mermaid", pictureLines(stack, chain), Number.POSITIVE_INFINITY),
  ];
}

function* causeLists(
  level: string,
  title: string,
  causes: Told[],
  counter: { next: number },
  budget: Budget,
): Iterable<string> {
  const isForeign = ({ members }: Told): boolean => members[0]?.card.edit?.kind === "elsewhere";
  yield* causeList(
    `${level} ${title}`,
    causes.filter((told) => !isForeign(told)),
    counter,
    budget,
  );
  yield* causeList(`${level} ${ELSEWHERE}`, causes.filter(isForeign), counter, budget);
}

function summaryBlocks({ counts, gist }: Overview): string[] {
  return [[countsText(counts), inline(gist)].filter(Boolean).join("  \n")];
}

function* sectionsOf({ stack, overview }: Shown, leading: boolean, budget: Budget): Iterable<string> {
  for (const section of overview.sections)
    if (!!section.leads === leading) yield* sectionBlocks(stack, section, budget);
}

function* oneStack(material: Material, only: Shown, budget: Budget): Iterable<string> {
  const { overview } = only;
  yield* noticeBlocks([...overview.notices, ...material.notices], budget);
  yield* summaryBlocks(overview);
  yield* sectionsOf(only, true, budget);
  yield* findingList(material, budget);
  const picture = pictureBlocks(material, budget);
  yield* causeLists("###", "Causes", ownCauses(only, []), { next: 1 }, budget);
  yield* picture;
  if (overview.sections.some(({ leads }) => !leads)) yield "### Also in this plan";
  yield* sectionsOf(only, false, budget);
}

function entryRow({ name, severity, headline, flags, counts, stack }: StackEntry): string {
  const sign = severity === undefined ? "" : severity === "danger" ? "🔴 " : "🟠 ";
  const state = stack === undefined ? "could not be read" : flags.join(", ");
  return tableRow([codeSpan(name), countsText(counts) || (stack === undefined ? "unknown" : headline), sign + state]);
}

function* manyStacks(
  material: Material,
  { entries, unchanged, counts }: StacksOverview,
  budget: Budget,
): Iterable<string> {
  const listed = budget.take("stacks", entries);
  const positions = new Set(listed.map(({ name }) => name));
  yield* noticeBlocks(material.notices, budget);
  if (listed.length > 0)
    yield ["| Stack | Changes | Look out for |", "|---|---|---|", ...listed.map(entryRow)].join("\n");
  if (listed.length < entries.length)
    yield `And ${formatCount(entries.length - listed.length)} more, none of them worse.`;
  if (unchanged.length > 0)
    yield inline(
      say`No changes in ${listOf(
        unchanged.map(({ name }) => code(name)),
        MAX_UNCHANGED_NAMED,
      )}.`,
    );
  if (entries.length > 1 && counts.length > 0) yield `In all: ${countsText(counts)}`;
  yield* findingList(material, budget);
  if (material.forecast) yield* forecastBlocks(material.forecast, budget);
  const picture = pictureBlocks(material, budget);
  const counter = { next: 1 };
  yield* causeLists("###", "Causes in several stacks", material.shared, counter, budget);
  for (const one of material.shown.filter(({ stack }) => positions.has(stack.detail.name))) {
    const { stack, overview } = one;
    const own = ownCauses(one, material.shared);
    const above = overview.causes.length - own.length;
    yield `### ${codeSpan(stack.detail.name)}: ${overview.headline}`;
    yield* noticeBlocks(overview.notices, budget);
    yield inline(
      say`${overview.gist}${above > 0 && say` It shares ${plural(above, "cause")} with other stacks: see above.`}`,
    );
    yield* sectionsOf(one, true, budget);
    yield* causeLists("####", above > 0 ? "Its own causes" : "Causes", own, counter, budget);
    yield* sectionsOf(one, false, budget);
  }
  yield* picture;
}

export function headlineOf({ several, shown }: Material): string {
  return several?.headline ?? shown[0]?.overview.headline ?? "";
}

/** The blocks between the title and the footer. */
export function bodyOf(material: Material, budget: Budget): Iterable<string> {
  if (material.several) return manyStacks(material, material.several, budget);
  return material.shown[0] ? oneStack(material, material.shown[0], budget) : [];
}
