import type { Marks } from "../../model/marks.ts";
import type { Review } from "../../model/review.ts";
import { type Outline, outlineOf } from "../../query/compare-ticks.ts";
import type { Checklist } from "../../query/ticks.ts";
import type { Notice, Phrase } from "../../report/answers.ts";
import { type MarkedStack, markedStacks, marksMarkdown } from "../../report/marks.ts";
import { reviewNotices } from "../../report/notices.ts";
import { sinceText } from "../../report/since.ts";
import { type StacksOverview, stacksOverview } from "../../report/stacks.ts";
import { type FoundValue, findValues } from "../../share/find-values.ts";
import type { ValueChoice } from "../../share/hide.ts";
import { linkTo } from "../../share/link.ts";
import { pageOf } from "../../share/page.ts";
import { planIdOf } from "../../share/plan-id.ts";
import { type SharePreview, sharePreview } from "../../share/preview.ts";
import { type Trimming, trim } from "../../share/trim.ts";
import { FACETS } from "../state/view.ts";
import { type Problem, problemOf } from "./protocol.ts";

export interface ShareRequest {
  trimming: Trimming;
  marks?: Marks;
  /** As URL parameters. */
  view: string;
}

export interface Draft {
  preview: SharePreview;
  hiddenTextRemains: boolean;
  link?: string;
}

export interface Stacks extends StacksOverview {
  notices: Notice[];
  /** By stack: how it stands to the earlier review. */
  since: (Phrase | undefined)[];
}

type OrProblem<Answer> = Answer | { problem: Problem };

/** What is asked of the Review as a whole. It is given no Plan, so no revealed secret can reach an export. */
export interface Sharing {
  outline(): Outline;
  stacks(): Stacks;
  marked(marks: Marks): { stacks: MarkedStack[]; markdown: string };
  findValues(text: string, hidden: ValueChoice[], most: number): FoundValue[];
  draft(request: ShareRequest, appUrl?: string): Promise<OrProblem<Draft>>;
  page(request: ShareRequest, appHtml: string, encrypt: boolean): Promise<OrProblem<{ file: Blob; fragment?: string }>>;
}

async function orProblem<Answer>(work: () => Answer | Promise<Answer>): Promise<OrProblem<Answer>> {
  try {
    return await work();
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

function viewWithin(whole: Review, part: Review, { view, trimming }: ShareRequest): URLSearchParams {
  const parameters = new URLSearchParams(view);
  // A search may spell out the very value that is withheld.
  if (trimming.values === "none" || trimming.hide?.length) parameters.delete("text");
  // A filter that was set on the whole could hide the very part that is sent.
  if (trimming.cause ?? trimming.address)
    for (const name of ["text", ...Object.values(FACETS)]) parameters.delete(name);
  const stack = whole.stacks[Number(parameters.get("stack") ?? -1)];
  if (!stack || part.stacks.length === whole.stacks.length) return parameters;
  const position = part.stacks.findIndex(
    (kept) => kept.detail.name === stack.detail.name && planIdOf(kept) === planIdOf(stack),
  );
  parameters.set("stack", String(position));
  return parameters;
}

export function sharingOf(review: Review, checklists: Checklist[]): Sharing {
  const trimmed = (request: ShareRequest): ReturnType<typeof trim> & { view: URLSearchParams } => {
    const part = trim({ ...review, detail: { ...review.detail, marks: request.marks } }, request.trimming);
    return { ...part, view: viewWithin(review, part.review, request) };
  };
  return {
    outline: () => outlineOf(review, planIdOf),
    stacks: () => ({
      ...stacksOverview(review),
      // An unreadable input has an entry of its own.
      notices: reviewNotices({ ...review, detail: { ...review.detail, unreadable: [] } }),
      since: review.stacks.map(sinceText),
    }),
    marked: (marks) => ({
      stacks: markedStacks(review, checklists, marks),
      markdown: marksMarkdown(review, checklists, marks),
    }),
    findValues(text, hidden, most) {
      const found = findValues(review, text, most + hidden.length);
      const isHidden = ({ address, path }: ValueChoice): boolean =>
        hidden.some((choice) => choice.address === address && `${choice.path}` === `${path}`);
      return found.filter((value) => !isHidden(value)).slice(0, most);
    },
    draft: (request, appUrl) =>
      orProblem(() => {
        const { review, view, hiddenTextRemains } = trimmed(request);
        const link = appUrl === undefined ? undefined : linkTo(appUrl, review, view);
        return { preview: sharePreview(review, link), hiddenTextRemains, link };
      }),
    page: (request, appHtml, encrypt) =>
      orProblem(async () => {
        const { review, view } = trimmed(request);
        const { html, fragment } = await pageOf(appHtml, review, { view, encrypt });
        return { file: new Blob([html], { type: "text/html" }), fragment };
      }),
  };
}
