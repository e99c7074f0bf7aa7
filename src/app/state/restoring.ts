import * as v from "valibot";
import { sumOf } from "../../model/collections.ts";
import type { Client } from "../worker/client.ts";
import type { Summary } from "../worker/protocol.ts";
import { currentFolds, currentView } from "./choices.ts";
import { readSetting, writeSetting } from "./storage.ts";
import { viewToParameters } from "./view.ts";

const REVIEW_KEY = "whyplan:last-review";
const VIEW_KEY = "whyplan:last-view";
/** Packing a review with more instances keeps the worker busy for long, so the first questions go ahead of it. */
const SMALL_REVIEW = 2000;
const LARGE_DELAY_MS = 5000;

const KeptSchema = v.object({ name: v.string(), packed: v.string() });

let keeping: { timer: number; summary: Summary } | undefined;

export function nameOf({ stacks }: Summary): string {
  return stacks.length === 1 ? (stacks[0]?.name ?? "") : `${stacks.length} stacks`;
}

export function forgetReview(): void {
  clearTimeout(keeping?.timer);
  keeping = undefined;
  for (const key of [REVIEW_KEY, VIEW_KEY]) writeSetting(key, null, "sessionStorage");
}

/** Keeps the masked review in this tab's storage, to offer after a reload. The plan itself is never stored. */
export function keepReview(client: Client, summary: Summary): void {
  const isLarge = sumOf(summary.stacks, ({ names }) => names.length) > SMALL_REVIEW;
  async function keep(): Promise<void> {
    // Without it, the start page only has nothing to offer.
    const packed = await client.askWhole((review) => review.packed(!isLarge)).catch(() => undefined);
    if (packed && keeping?.summary === summary)
      writeSetting(REVIEW_KEY, { name: nameOf(summary), packed }, "sessionStorage");
  }
  keeping = { summary, timer: window.setTimeout(keep, isLarge ? LARGE_DELAY_MS : 500) };
}

export function keepView(): void {
  if (keeping)
    writeSetting(VIEW_KEY, `${viewToParameters(currentView(), keeping.summary, currentFolds())}`, "sessionStorage");
}

/** What was open before a reload, as the fragment of a link. */
export function keptReview(): { name: string; hash: string } | undefined {
  const kept = readSetting(REVIEW_KEY, KeptSchema, "sessionStorage");
  const view = readSetting(VIEW_KEY, v.string(), "sessionStorage") ?? "";
  return kept && { name: kept.name, hash: `#review=${kept.packed}&${view}` };
}
