import { Refusal } from "../model/refusal.ts";
import type { Review } from "../model/review.ts";
import { pack, unpack } from "./pack.ts";
import { cutShort } from "./refusals.ts";
import { isSealed, unseal } from "./seal.ts";

export interface Shared {
  review: Review;
  view?: URLSearchParams;
  wasEncrypted?: true;
}

/** The parameters that describe the view, without those that carry the review. */
export function viewOf(parameters: URLSearchParams | string | undefined): URLSearchParams {
  const view = new URLSearchParams(parameters);
  view.delete("review");
  view.delete("key");
  return view;
}

export function parseAppUrl(appUrl: string): URL {
  const url = URL.canParse(appUrl) ? new URL(appUrl) : undefined;
  if (url && ["https:", "http:", "file:"].includes(url.protocol)) return url;
  throw new Refusal(
    "The app's address is not a web address.",
    "Give the whole URL at which your team hosts whyplan, such as https://example.com/whyplan/.",
  );
}

/** A link to such an address opens on this machine only. */
export function isLocalUrl(appUrl: string): boolean {
  const { protocol, hostname } = parseAppUrl(appUrl);
  return protocol === "file:" || /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}

export function linkTo(appUrl: string, review: Review, view?: URLSearchParams): string {
  const url = parseAppUrl(appUrl);
  url.hash = "";
  return [`${url.href}#review=${pack(review)}`, viewOf(view).toString()].filter(Boolean).join("&");
}

/** A review in the fragment comes before the one that the page holds, and so does a view. */
export async function readFragment(hash: string, embedded?: string): Promise<Shared | undefined> {
  const parameters = new URLSearchParams(hash.replace(/^#/, ""));
  const packed = parameters.get("review") ?? (embedded?.trim() || undefined);
  if (packed === undefined) return undefined;
  const whole = isSealed(packed) ? await unseal(packed, parameters.get("key") ?? undefined) : unpack(packed);
  const { view: saved, ...detail } = whole.detail;
  const view = [viewOf(parameters), viewOf(saved)].find((candidate) => candidate.size > 0);
  return { review: { ...whole, detail }, view, ...(isSealed(packed) && { wasEncrypted: true }) };
}

/** Reads a link that may stand among other words, in quotes or in Markdown. */
export async function readLink(text: string): Promise<Shared> {
  const word = text.split(/[\s"'<>()`]/).find((candidate) => /[#&]review=/.test(candidate)) ?? "";
  const shared = await readFragment(word.slice(word.indexOf("#") + 1).replace(/(?<=\w)[.,;]$/, ""));
  if (!shared) throw cutShort();
  return shared;
}
