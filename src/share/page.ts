import { Refusal } from "../model/refusal.ts";
import type { Review } from "../model/review.ts";
import { readFragment, type Shared, viewOf } from "./link.ts";
import { pack } from "./pack.ts";
import { cutShort } from "./refusals.ts";
import { seal } from "./seal.ts";

// The app's own code is part of every page, so neither pattern may match the way it is written here.
const OPENING = /<script\s+id="review"[^<>]{0,100}>/;
const ELEMENT = new RegExp(`${OPENING.source}([\\s\\w.-]*)</script>`, "g");
const TAG = "script";

export interface PageOptions {
  view?: URLSearchParams;
  encrypt?: boolean;
}

export interface Page {
  html: string;
  /** `#key=…`, to put after the address of an encrypted page. */
  fragment?: string;
}

/** Puts a review into the app's HTML, in place of any that it held. */
export async function pageOf(appHtml: string, review: Review, options: PageOptions = {}): Promise<Page> {
  const view = viewOf(options.view).toString() || undefined;
  const held: Review = { ...review, detail: { ...review.detail, view } };
  const { sealed, key } = options.encrypt ? await seal(held) : { sealed: pack(held), key: undefined };
  const element = `<${TAG} ${'id="review"'} type="application/octet-stream">${sealed}</${TAG}>`;
  const html = appHtml.replace(ELEMENT, "");
  const end = html.lastIndexOf("</body>");
  const at = end < 0 ? html.length : end;
  return { html: html.slice(0, at) + element + html.slice(at), fragment: key && `#key=${key}` };
}

export async function readPage(html: string, key?: string): Promise<Shared> {
  const embedded = [...html.matchAll(ELEMENT)].at(-1)?.[1];
  const shared = await readFragment(new URLSearchParams(key ? { key } : {}).toString(), embedded);
  if (shared) return shared;
  if (embedded === undefined && OPENING.test(html)) throw cutShort();
  throw new Refusal(
    "This is a web page that holds no review.",
    "If you downloaded it, you may have been given a sign-in page. Otherwise it was cut short, or not made by whyplan.",
  );
}
