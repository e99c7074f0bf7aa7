import type { Seen } from "../../model/comparison.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Review } from "../../model/review.ts";
import { compareWith, seenIn } from "../../query/compare.ts";
import { MARKDOWN_LIMIT, reviewMarkdown } from "../../report/markdown/index.ts";
import { linkTo } from "../../share/link.ts";
import { trim } from "../../share/trim.ts";
import { BLANK_FIRST_LINE, baselineIn, markerFor } from "./marker.ts";
import type { ForgeName } from "./settings.ts";

const MAX_KEY = 200;
/** GitHub shows a link of some thousands of characters as text. On GitLab, a longer one would crowd out the review. */
const MAX_LINK: Record<ForgeName, number> = { github: 4_000, gitlab: 16_000 };

export interface BodyOptions {
  key?: string;
  pageUrl?: string;
  appUrl?: string;
  /** Given, the review is already compared, and the earlier comment is not consulted. */
  since?: string;
}

type Link = { label: string; url: string };

function appLink(review: Review, appUrl: string, forge: ForgeName): Link | undefined {
  for (const values of ["changed", "none"] as const) {
    const url = linkTo(appUrl, trim(review, { values, source: true }).review);
    const label = values === "none" ? "Open the graph, without values" : "Open the graph";
    if (url.length <= MAX_LINK[forge]) return { label, url };
  }
  return undefined;
}

function pageLink(url: string): Link {
  if (/^https?:\/\//.test(url) && url.length <= MAX_LINK.github) return { label: "The whole review, as a page", url };
  throw new Refusal("--page-url is not a web address.", "Give the URL at which the page was uploaded.");
}

/** Gives what words the comment, from the text of the one that it replaces. */
export function bodyWriter(
  review: Review,
  { key = "", pageUrl, appUrl, since }: BodyOptions,
  { forge = "github", commit, inAtlantis }: { forge?: ForgeName; commit?: string; inAtlantis?: boolean },
): (earlier?: string) => string {
  if (key.length > MAX_KEY) throw new Refusal(`--key is longer than ${MAX_KEY} characters.`);
  const page = pageUrl ? [pageLink(pageUrl)] : [];
  return (earlier) => {
    const baseline: Seen | undefined = earlier === undefined || since ? undefined : baselineIn(earlier, commit);
    const compared = baseline ? compareWith(review, baseline) : review;
    const { marker, remembers } = markerFor(key, { commit, seen: seenIn(review), baseline });
    const app = appUrl ? appLink(compared, appUrl, forge) : undefined;
    const remarks = [
      appUrl && !app && "The review is too long for a link.",
      !remembers && "There are too many changes to remember, so the next push cannot tell which are new.",
      commit && `For commit ${commit}`,
    ].flatMap((remark) => remark || []);
    const head = `${inAtlantis ? BLANK_FIRST_LINE : ""}${marker}\n\n`;
    const links = [...(app ? [app] : []), ...page];
    return (
      head + reviewMarkdown(compared, { limit: MARKDOWN_LIMIT - head.length, title: key, links, pageUrl, remarks })
    );
  };
}
