import type { InputFile } from "./model/plan.ts";
import type { Review } from "./model/review.ts";
import { openInputs } from "./open/index.ts";
import { sourceFolderOf } from "./read/source/index.ts";

export type { Cause } from "./model/cause.ts";
export type { Finding, Severity } from "./model/finding.ts";
export type { InputFile } from "./model/plan.ts";
export { Refusal } from "./model/refusal.ts";
export type { Instance, Review, Stack } from "./model/review.ts";
export { type MarkdownOptions, reviewMarkdown } from "./report/markdown/index.ts";

export interface ReviewOptions {
  /** What to call the stack. */
  name?: string;
  /** The configuration's files, each named by its path, to read plan JSON with its source. */
  sources?: InputFile[];
  /** The key of an encrypted page. */
  key?: string;
}

/** Reads a plan, state, Review, link or page. Rejects with a `Refusal` that says why, if it is none of these. */
export async function reviewOf(bytes: Uint8Array, options: ReviewOptions = {}): Promise<Review> {
  const { name = "plan", sources, key } = options;
  const { review } = await openInputs([{ file: { name, bytes }, sources: sources && sourceFolderOf(sources) }], {
    key,
  });
  return review;
}
