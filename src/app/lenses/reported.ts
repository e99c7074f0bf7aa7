import { type LensReport, narrowed } from "../../report/lenses/lens-report.ts";
import { reviewNotices, stackNotices } from "../../report/notices.ts";
import type { LensAnswer, LensContext } from "./lens.ts";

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
    notices: [...notices, ...reviewNotices(review)],
    findings: [],
    sections: only ? narrowed(sections, only) : sections,
  };
}
