// A whole Review as blocks, in order.

import type { Phrase } from "../answers.ts";
import { standsFirst } from "../overview/notices.ts";
import { planPhrase } from "../overview/plan-line.ts";
import { firstLine, hasOwnHeadline } from "../overview/verdict.ts";
import { say } from "../phrase.ts";
import { type Content, text } from "./blocks.ts";
import { detailBlocks, pictureBlock } from "./cause-details.ts";
import { causeRowBlocks } from "./cause-rows.ts";
import { forecastBlocks } from "./forecast.ts";
import { lensBlocks } from "./lenses.ts";
import type { Material } from "./material.ts";
import { noticeBlocks } from "./parts.ts";
import { sectionBlocks } from "./sections.ts";
import { stackBlocks } from "./stacks.ts";

/** The answer in a line or two. `own` is that of a state, an empty plan or an apply, which may need no verdict. */
export function headOf({ several, shown: [only], verdict }: Material): {
  own?: { headline: string; gist: Phrase };
  verdict?: Phrase;
} {
  if (several || !only || !hasOwnHeadline(only.stack, only.overview)) return { verdict: firstLine(verdict) };
  const needsVerdict = only.overview.findings.length > 0 || (verdict.severity && !only.stack.detail.apply);
  return { own: only.overview, verdict: needsVerdict ? firstLine(verdict) : undefined };
}

function countsBlock({ review, shown: [only], several }: Material): Content {
  if (several) return text(say`${planPhrase(review.stacks)} ${several.headline}.`);
  const isPlan = !!only && only.overview.counts.length > 0 && only.stack.detail.input !== "state";
  return isPlan && text(planPhrase([only.stack]));
}

/** Everything below the head. A `Section` of an `Overview` needs no entry here. */
export function* bodyOf(material: Material): Iterable<Content> {
  const { view, notices, shown } = material;
  const isComment = view === "comment";
  const gist = headOf(material).own?.gist;
  const [warnings, counts] = [noticeBlocks(notices.filter(standsFirst)), countsBlock(material)];
  const [causes, leading] = [causeRowBlocks(material), sectionBlocks(material, true)];
  // A comment's heading has no room for the gist, and its list of stacks is folded, so it goes with the other folds.
  yield isComment ? [warnings, gist && text(gist), counts] : [counts, warnings, stackBlocks(material)];
  yield !isComment && shown.some(({ stack }) => stack.detail.apply) ? [leading, causes] : [causes, leading];
  yield forecastBlocks(material);
  yield isComment && stackBlocks(material);
  yield detailBlocks(material);
  yield isComment && pictureBlock(material);
  yield sectionBlocks(material, false);
  yield noticeBlocks(notices.filter((notice) => !standsFirst(notice)));
  yield lensBlocks(material);
}
