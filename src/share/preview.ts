import { sumOf } from "../model/collections.ts";
import { currentNotes, NO_MARKS } from "../model/marks.ts";
import type { Omission, Review } from "../model/review.ts";

/** In characters, from the shortest. */
const LINK_LIMITS = [
  { place: "a Slack button", limit: 3_000 },
  { place: "a Slack message", limit: 40_000 },
  { place: "a GitHub comment", limit: 65_536 },
  { place: "a GitLab comment", limit: 1_000_000 },
  { place: "Firefox", limit: 2 ** 20 },
  { place: "Chrome", limit: 2 ** 21 },
];
const COMFORTABLE_LENGTH = 16_000;

export const OMISSION_NAMES: Record<Omission, string> = {
  "unchanged-values": "the values that do not change",
  values: "all values",
  "some-values": "the values that were chosen to hide",
  source: "the text of source lines",
  "other-changes": "the rest of the plan",
};

export interface LinkFit {
  length: number;
  tooLongFor: string[];
  /** `long` works, but deserves an offer to shorten it. No browser opens one that is `unusable`. */
  verdict: "fine" | "long" | "unusable";
}

export interface SharePreview {
  stacks: number;
  resources: number;
  resourcesWithValues: number;
  causes: number;
  findings: number;
  excerpts: number;
  ticks: number;
  notes: number;
  /** Secrets masked in the whole of each plan. */
  masked: number;
  omitted: Omission[];
  link?: LinkFit;
}

export function linkFit({ length }: string): LinkFit {
  const tooLongFor = LINK_LIMITS.filter(({ limit }) => length > limit).map(({ place }) => place);
  if (tooLongFor.length === LINK_LIMITS.length) return { length, tooLongFor, verdict: "unusable" };
  return { length, tooLongFor, verdict: length > COMFORTABLE_LENGTH ? "long" : "fine" };
}

/** What a Review reveals, to show before it is shared. */
export function sharePreview({ stacks, detail }: Review, link?: string): SharePreview {
  return {
    stacks: stacks.length,
    resources: sumOf(stacks, (stack) => stack.instances.length),
    resourcesWithValues: sumOf(
      stacks,
      (stack) => stack.instances.filter((one) => one.detail.before ?? one.detail.after).length,
    ),
    causes: sumOf(stacks, (stack) => stack.causes.length),
    findings: sumOf(stacks, (stack) => stack.findings.length),
    excerpts: sumOf(stacks, (stack) => stack.detail.excerpts.filter(({ text }) => text !== undefined).length),
    ticks: detail.marks?.ticks.filter(({ done, byCause, carried }) => done && (carried || !byCause)).length ?? 0,
    notes: currentNotes(detail.marks ?? NO_MARKS).length,
    masked: sumOf(stacks, (stack) => stack.detail.masked),
    omitted: detail.omitted,
    link: link === undefined ? undefined : linkFit(link),
  };
}
