import { type Marks, withoutSecretPrints } from "../../model/marks.ts";
import type { Review } from "../../model/review.ts";
import { holdsOnlyPart } from "../../query/partial.ts";
import type { Checklist } from "../../query/ticks.ts";
import type { Notice, Phrase } from "../../report/answers.ts";
import { type StackGraph, stackGraph } from "../../report/forecast/graph.ts";
import {
  type AcrossStacks,
  acrossStacks,
  type ForecastReport,
  forecastReport,
  type StackForecast,
  stackForecast,
} from "../../report/forecast/index.ts";
import { marksMarkdown } from "../../report/markdown/marks.ts";
import { reviewNotices } from "../../report/overview/notices.ts";
import { type StacksOverview, stacksOverview } from "../../report/overview/stacks.ts";
import { type MarkedStack, markedStacks } from "../../report/progress/marks.ts";
import { sinceText } from "../../report/progress/since.ts";
import { type FoundValue, findValues } from "../../share/find-values.ts";
import { hideValues, type ValueChoice } from "../../share/hide.ts";
import { linkTo } from "../../share/link.ts";
import { withoutUnchangedValues } from "../../share/omit.ts";
import { pack } from "../../share/pack.ts";
import { type Page, pageOf } from "../../share/page.ts";
import { planIdOf } from "../../share/plan-id.ts";
import { type SharePreview, sharePreview } from "../../share/preview.ts";
import { choicesFor, isSameChoice, type RememberedChoice } from "../../share/remembered-choices.ts";
import { withoutMarksOnTheRest } from "../../share/subset.ts";
import { type Trimmed, type Trimming, trim } from "../../share/trim.ts";
import { FACETS } from "../state/view.ts";
import { type Problem, problemOf } from "./protocol.ts";
import { marksOfReply, type Version, versionOf } from "./succession.ts";

export interface ShareRequest {
  trimming: Omit<Trimming, "hide">;
  hidden: RememberedChoice[];
  marks?: Marks;
  /** As URL parameters. */
  view: string;
}

export interface Draft {
  preview: SharePreview;
  /** The choices that concern this review. */
  hidden: ValueChoice[];
  hiddenTextRemains: boolean;
  link?: string;
}

export interface Stacks extends StacksOverview {
  notices: Notice[];
  graph: StackGraph;
  forecast: ForecastReport;
  /** By stack: how it stands to the earlier review. */
  since: (Phrase | undefined)[];
}

type OrProblem<Answer> = Answer | { problem: Problem };

/** What is asked of the Review as a whole. It is given no Plan, so no revealed secret can reach an export. */
export interface Sharing {
  /** By stack. */
  versions(): Version[];
  stacks(): Stacks;
  forecast(stack: number): StackForecast | undefined;
  acrossStacks(stack: number, instance?: number, cause?: string): AcrossStacks[];
  /** The review without marks, to restore after a reload. */
  packed(withUnchangedValues: boolean): string;
  /** The marks of a reply about an older plan, copied to this one. */
  marksFrom(versions: Version[], marks: Marks): Marks;
  marked(marks: Marks, hidden: RememberedChoice[]): { stacks: MarkedStack[]; markdown: string };
  findValues(text: string, hidden: ValueChoice[], most: number): FoundValue[];
  draft(request: ShareRequest, appUrl?: string): Promise<OrProblem<Draft>>;
  page(request: ShareRequest, appHtml: string, encrypt: boolean): Promise<OrProblem<Page>>;
}

async function orProblem<Answer>(work: () => Answer | Promise<Answer>): Promise<OrProblem<Answer>> {
  try {
    return await work();
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

function viewWithin(whole: Review, part: Review, view: string, trimming: Trimming): URLSearchParams {
  const parameters = new URLSearchParams(view);
  // A search may spell out the very value that is withheld.
  if (trimming.values === "none" || trimming.hide?.length) parameters.delete("text");
  // A filter that was set on the whole could hide the very part that is sent.
  if (trimming.cause ?? trimming.address)
    for (const name of ["text", "open", "fold", ...Object.values(FACETS)]) parameters.delete(name);
  const stack = whole.stacks[Number(parameters.get("stack") ?? -1)];
  if (!stack || part.stacks.length === whole.stacks.length) return parameters;
  const position = part.stacks.findIndex(
    (kept) => kept.detail.name === stack.detail.name && planIdOf(kept) === planIdOf(stack),
  );
  parameters.set("stack", String(position));
  return parameters;
}

export function sharingOf(review: Review, checklists: Checklist[]): Sharing {
  const withMarks = (marks: Marks | undefined): Review => {
    const marked = { ...review, detail: { ...review.detail, marks: marks && withoutSecretPrints(marks) } };
    return holdsOnlyPart(review) ? withoutMarksOnTheRest(marked) : marked;
  };
  const trimmed = (request: ShareRequest): Trimmed & { view: URLSearchParams; hidden: ValueChoice[] } => {
    const whole = withMarks(request.marks);
    const trimming = { ...request.trimming, hide: choicesFor(whole, request.hidden) };
    const part = trim(whole, trimming);
    return { ...part, view: viewWithin(review, part.review, request.view, trimming), hidden: trimming.hide };
  };
  return {
    versions() {
      const omitted = review.detail.omitted.length + (review.detail.hidden?.length ?? 0);
      return review.stacks.map((stack, at) => ({ ...versionOf(review, stack, checklists[at]), open: { omitted } }));
    },
    marksFrom: (versions, marks) => marksOfReply(versions, marks, review),
    packed: (withUnchangedValues) =>
      pack(withUnchangedValues ? withMarks(undefined) : withoutUnchangedValues(withMarks(undefined))),
    stacks: () => ({
      ...stacksOverview(review),
      // An unreadable input has an entry of its own.
      notices: reviewNotices({ ...review, detail: { ...review.detail, unreadable: [] } }),
      since: review.stacks.map(sinceText),
      graph: stackGraph(review),
      forecast: forecastReport(review),
    }),
    forecast: (stack) => stackForecast(review, stack),
    acrossStacks: (stack, instance, cause) => acrossStacks(review, stack, instance, cause),
    marked(marks, hidden) {
      const whole = withMarks(marks);
      const exported = hideValues(whole, choicesFor(whole, hidden)).review.detail.marks ?? marks;
      return {
        stacks: markedStacks(review, checklists, marks),
        markdown: marksMarkdown(review, checklists, { ...marks, notes: exported.notes }),
      };
    },
    findValues(text, hidden, most) {
      const found = findValues(review, text, most + hidden.length);
      return found.filter((value) => !hidden.some((choice) => isSameChoice(choice, value))).slice(0, most);
    },
    draft: (request, appUrl) =>
      orProblem(() => {
        const { review, view, hidden, hiddenTextRemains } = trimmed(request);
        const link = appUrl === undefined ? undefined : linkTo(appUrl, review, view);
        return { preview: sharePreview(review, link), hidden, hiddenTextRemains, link };
      }),
    page: (request, appHtml, encrypt) =>
      orProblem(async () => {
        const { review, view } = trimmed(request);
        return pageOf(appHtml, review, { view, encrypt });
      }),
  };
}
