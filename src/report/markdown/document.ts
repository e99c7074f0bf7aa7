import { groupBy } from "../../model/collections.ts";
import type { Review, Stack } from "../../model/review.ts";
import type { Notice } from "../answers.ts";
import {
  type CauseRow,
  causeRows,
  type FindingGroup,
  findingGroups,
  isDestructive,
  type StackOverview,
} from "../causes/rows.ts";
import { worstChain } from "../causes/worst-chain.ts";
import { editNotices } from "../edits/notes.ts";
import { type ForecastReport, forecastReport } from "../forecast/index.ts";
import { forecastBlocks } from "../forecast/markdown.ts";
import { overviewOf } from "../overview/index.ts";
import { reviewNotices, standsFirst, withoutReviewNotices } from "../overview/notices.ts";
import { planPhrase } from "../overview/plan-line.ts";
import { type StacksOverview, stacksOverview } from "../overview/stacks.ts";
import { firstLine, hasOwnHeadline, type Verdict, verdictOf } from "../overview/verdict.ts";
import { code, listOf, plainText, say } from "../phrase.ts";
import type { Budget } from "./budget.ts";
import { causeFolds } from "./causes.ts";
import { fence, folded, html, inline } from "./escape.ts";
import { noticeBlocks, sectionBlocks } from "./parts.ts";
import { pictureLines } from "./picture.ts";
import { causeRowBlocks } from "./rows.ts";
import { stackBlocks } from "./stacks.ts";

const MAX_REPEATED_URL = 500;

/** What every draft is made from, worked out once. */
export interface Material {
  review: Review;
  verdict: Verdict;
  /** The worst first. Among several, those without changes are left out. */
  shown: StackOverview[];
  several?: StacksOverview;
  notices: Notice[];
  findings: FindingGroup[];
  rows: CauseRow[];
  forecast?: ForecastReport;
  pageUrl?: string;
}

/** Among several stacks, a notice that they share is given once, with their names. The rows say what is not from the pull request. */
function stackNoticesOf(shown: StackOverview[], namesStacks: boolean): Notice[] {
  if (!namesStacks) return shown.flatMap(({ overview }) => overview.notices);
  const all = shown.flatMap(({ stack, overview }) => {
    const inRows = editNotices(stack).map(({ text }) => plainText(text));
    return overview.notices
      .filter(({ text }) => !inRows.includes(plainText(text)))
      .map((notice) => ({ stack, notice }));
  });
  return [...groupBy(all, ({ notice }) => plainText(notice.text)).values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const names = listOf([first, ...others].map(({ stack }) => code(stack.detail.name)));
    return [{ ...first.notice, text: say`${names}: ${first.notice.text}` }];
  });
}

export function materialOf(review: Review): Material {
  const bare = withoutReviewNotices(review);
  const show = (stack: Stack | undefined): StackOverview[] =>
    stack ? [{ stack, overview: overviewOf(bare, stack) }] : [];
  // Only the first sentence is kept. The advice after it was already printed for whoever ran whyplan.
  const unreadable = review.detail.unreadable.map((one) => ({
    ...one,
    message: one.message.split(/(?<=\.) /)[0] ?? "",
  }));
  const several = review.stacks.length === 1 && unreadable.length === 0 ? undefined : stacksOverview(review);
  const shown = several
    ? several.entries.flatMap(({ stack }) => show(review.stacks[stack ?? -1]))
    : show(review.stacks[0]);
  const shared = several?.shared.map(({ title, change, members }) => ({
    title,
    change,
    members: members.flatMap(({ stack, card }) =>
      review.stacks[stack] ? [{ stack: review.stacks[stack], card }] : [],
    ),
  }));
  const findings = findingGroups(shown);
  const notices = [
    ...reviewNotices({ ...review, detail: { ...review.detail, unreadable } }),
    ...stackNoticesOf(shown, !!several),
  ];
  return {
    review,
    verdict: verdictOf(
      review,
      shown.map(({ overview }) => overview),
    ),
    shown,
    several,
    notices: notices.sort((a, b) => Number(b.severity === "danger") - Number(a.severity === "danger")),
    findings,
    rows: causeRows(shown, findings, shared),
    forecast: several && forecastReport(review),
  };
}

type Part = (material: Material, budget: Budget) => Iterable<string>;

const warnings: Part = ({ notices }, budget) => noticeBlocks(notices.filter(standsFirst), budget);
const notes: Part = ({ notices }, budget) =>
  noticeBlocks(
    notices.filter((notice) => !standsFirst(notice)),
    budget,
  );

const counts: Part = ({ review, shown: [only], several }) => {
  if (several) return [inline(say`${planPhrase(review.stacks)} ${several.headline}.`)];
  if (!only) return [];
  const { stack, overview } = only;
  const isPlan = overview.counts.length > 0 && stack.detail.input !== "state";
  return [
    ...(hasOwnHeadline(stack, overview) ? [inline(overview.gist)] : []),
    ...(isPlan ? [inline(planPhrase([stack]))] : []),
  ];
};

/** The page's address, with the cause selected. A signed address is too long to repeat in every row. */
function addressIn({ review: { stacks }, pageUrl }: Material, { members: [first] }: CauseRow): string | undefined {
  if (!pageUrl || !first || pageUrl.length > MAX_REPEATED_URL) return undefined;
  const stack = stacks.length > 1 && { stack: String(stacks.indexOf(first.stack)) };
  return `${pageUrl.replace(/#.*/s, "")}#${new URLSearchParams({ ...stack, why: first.card.id })}`;
}

const causes: Part = (material, budget) =>
  causeRowBlocks(
    material.rows,
    material.findings.filter(({ card }) => card.causes.length === 0),
    !!material.several,
    budget,
    (row) => addressIn(material, row),
  );

const stacks: Part = ({ several }, budget) => (several ? stackBlocks(several, budget) : []);

const forecast: Part = (material, budget) => (material.forecast ? forecastBlocks(material.forecast, budget) : []);

const details: Part = ({ rows, findings, several }, budget) => causeFolds(rows, findings, !!several, budget);

/** A picture of how the worst cause destroys something, where that takes more than a step. */
const picture: Part = ({ rows, several }, budget) => {
  const { stack, card } = rows.find(isDestructive)?.members[0] ?? {};
  const chain = stack && card && worstChain(stack, card)?.chain;
  if (!stack || !chain || chain.links.length < 2 || !budget.allows("chains")) return [];
  const title = html(say`The most dangerous chain${several && say`, in ${code(stack.detail.name)}`}, as a picture`);
  return folded(title, [fence("mermaid", pictureLines(stack, chain), Number.POSITIVE_INFINITY)]);
};

function sectionsOf(
  { stack, overview }: StackOverview,
  wanted: (isLeading: boolean) => boolean,
  budget: Budget,
): string[] {
  return overview.sections
    .filter((section) => wanted(!!section.leads))
    .flatMap((section) => sectionBlocks(stack, section, budget));
}

const leadingSections: Part = ({ shown: [only], several }, budget) =>
  only && !several ? sectionsOf(only, (isLeading) => isLeading, budget) : [];

const otherSections: Part = function* ({ shown, several }, budget) {
  if (!several) return yield* shown.flatMap((only) => sectionsOf(only, (isLeading) => !isLeading, budget));
  const having = budget.take(
    "stacks",
    shown.filter(({ overview }) => overview.sections.length > 0),
  );
  if (having.length === 0) return;
  yield "<details><summary>Also in these plans</summary>";
  for (const one of having)
    yield* [`### ${inline([code(one.stack.detail.name)])}`, ...sectionsOf(one, () => true, budget)];
  yield "</details>";
};

/** The comment below its heading, in order. A `Section` of an `Overview` needs no entry here. */
const PARTS: Part[] = [
  warnings,
  counts,
  causes,
  leadingSections,
  forecast,
  stacks,
  details,
  picture,
  otherSections,
  notes,
];

export function* bodyOf(material: Material, budget: Budget): Iterable<string> {
  for (const part of PARTS) yield* part(material, budget);
}

export function headlineOf({ several, shown: [only], verdict }: Material): string {
  if (several) return several.entries.length === 0 && !verdict.severity ? "No changes" : inline(firstLine(verdict));
  if (!only || !hasOwnHeadline(only.stack, only.overview)) return inline(firstLine(verdict));
  return (only.overview.findings.length > 0 || verdict.severity) && !only.stack.detail.apply
    ? verdict.text
    : only.overview.headline;
}
