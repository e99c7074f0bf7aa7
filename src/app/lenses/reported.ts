import type { Notice } from "../../report/answers.ts";
import { type LensReport, narrowed } from "../../report/lenses/lens-report.ts";
import { reviewNotices, stackNotices } from "../../report/overview/notices.ts";
import type { LensAnswer, LensContext } from "./lens.ts";

const WHOLE_PLAN: Notice = {
  severity: "note",
  text: ["The filter narrows the lists and the graph. The sentences and their counts are about the whole plan."],
};

/** A lens's own answer takes the place of the plan's headline and findings, which stay under Causes. */
export function answerFrom(
  { review, stack, only }: LensContext,
  { headline, gist, sections }: LensReport,
  notices = stackNotices(stack),
): LensAnswer {
  return {
    isReport: true,
    headline,
    gist,
    notices: [...(only ? [WHOLE_PLAN] : []), ...notices, ...reviewNotices(review)],
    findings: [],
    sections: only ? narrowed(sections, only) : sections,
  };
}
