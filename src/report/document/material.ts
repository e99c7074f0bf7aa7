// What the blocks of a whole Review are made from. It is worked out once, however many drafts a comment takes.

import { groupBy } from "../../model/collections.ts";
import type { Review, Stack } from "../../model/review.ts";
import type { Notice } from "../answers.ts";
import { type CauseRow, causeRows, type FindingGroup, findingGroups, type StackOverview } from "../causes/rows.ts";
import { editNotices } from "../edits/notes.ts";
import { type ForecastReport, forecastReport } from "../forecast/index.ts";
import { overviewOf } from "../overview/index.ts";
import { reviewNotices, withoutReviewNotices } from "../overview/notices.ts";
import { type StacksOverview, stacksOverview } from "../overview/stacks.ts";
import { type Verdict, verdictOf } from "../overview/verdict.ts";
import { plainText, say } from "../phrase.ts";
import type { View } from "./blocks.ts";
import { namesOf } from "./parts.ts";

export interface Material {
  view: View;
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

/** Among several stacks, a notice that they share is given once, with their names. */
function stackNoticesOf(shown: StackOverview[], view: View): Notice[] {
  const all = shown.flatMap(({ stack, overview }) => {
    // A comment's rows say what is not from the pull request.
    const inRows = view === "comment" ? editNotices(stack).map(({ text }) => plainText(text)) : [];
    return overview.notices
      .filter(({ text }) => !inRows.includes(plainText(text)))
      .map((notice) => ({ stack, notice }));
  });
  return [...groupBy(all, ({ notice }) => plainText(notice.text)).values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const names = namesOf([first, ...others].map(({ stack }) => stack.detail.name));
    return [{ ...first.notice, text: say`${names}: ${first.notice.text}` }];
  });
}

export function materialOf(review: Review, view: View): Material {
  const bare = withoutReviewNotices(review);
  const show = (stack: Stack | undefined): StackOverview[] =>
    stack ? [{ stack, overview: overviewOf(bare, stack) }] : [];
  // A comment keeps only the first sentence. The advice after it was already printed for whoever ran whyplan.
  const unreadable = review.detail.unreadable.map((one) => ({
    ...one,
    message: view === "comment" ? (one.message.split(/(?<=\.) /)[0] ?? "") : one.message,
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
    ...(several ? stackNoticesOf(shown, view) : shown.flatMap(({ overview }) => overview.notices)),
  ];
  return {
    view,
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
