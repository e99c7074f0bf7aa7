import type { Review } from "../../model/review.ts";
import { bodyOf, headOf } from "../document/index.ts";
import { type Material, materialOf } from "../document/material.ts";
import { labelOf } from "../overview/index.ts";
import { planPhrase } from "../overview/plan-line.ts";
import { formatCount } from "../phrase.ts";
import { type Budget, budgets } from "./budget.ts";
import { codeSpan, inline, link } from "./escape.ts";
import { markdownParts, SIGNS } from "./printer.ts";

/** GitHub refuses a comment of more than 65,536 characters. */
export const MARKDOWN_LIMIT = 60_000;

export interface MarkdownOptions {
  /** The most UTF-8 bytes to write. A text never has more characters than bytes. The default is 60,000. */
  limit?: number;
  /** A name for the heading, to tell one comment from another. */
  title?: string;
  /** Where the whole review is, shown under the heading. */
  links?: { label: string; url: string }[];
  /** Where the page from `whyplan html` is. Each cause then links to itself there. */
  pageUrl?: string;
  /** Sentences for the footer. */
  remarks?: string[];
}

const encoder = new TextEncoder();

/** Undefined as soon as it is too long, so that most of a huge review is never formatted. */
function joinWithin(parts: Iterable<string>, limit: number): string | undefined {
  let [text, size] = ["", 1];
  for (const part of parts) {
    size += encoder.encode(part).length;
    if (size > limit) return undefined;
    text += part;
  }
  return `${text}\n`;
}

function headlineOf(material: Material): string {
  const { several, shown, verdict: whole } = material;
  if (several?.entries.length === 0 && !whole.severity) return "No changes";
  const { own, verdict } = headOf(material);
  return inline(verdict && !(own && shown[0]?.stack.detail.apply) ? verdict : [own?.headline ?? ""]);
}

function headText(material: Material, { title, links = [] }: MarkdownOptions): string {
  const heading = `## ${SIGNS[material.verdict.severity ?? "note"]}whyplan${title ? ` ${codeSpan(title)}` : ""}: ${headlineOf(material)}`;
  return `${heading}\n\n${links.map(({ label, url }) => link(inline([label]), url)).join(" · ")}`.trimEnd();
}

function* draft(material: Material, options: MarkdownOptions, limit: number, budget: Budget): Iterable<string> {
  yield headText(material, options);
  yield* markdownParts(bodyOf(material), budget);
  const dropped = budget.dropped();
  const [only] = material.several ? [] : material.shown;
  const footer = [
    dropped.length > 0 &&
      `**Shortened to fit ${formatCount(limit)} bytes.** Left out, in this order: ${dropped.join("; ")}. \`whyplan html\` writes a page with everything.`,
    ...(options.remarks ?? []).map((remark) => inline([remark])),
    only && codeSpan(labelOf(only.stack)),
  ].filter((line) => typeof line === "string");
  if (footer.length > 0) yield `\n\n---\n\n${footer.join("  \n")}`;
}

/** A Review as GitHub- and GitLab-flavoured Markdown that never exceeds the limit, and says what it left out. */
export function reviewMarkdown(review: Review, options: MarkdownOptions = {}): string {
  const { limit = MARKDOWN_LIMIT } = options;
  const material = { ...materialOf(review, "comment"), pageUrl: options.pageUrl };
  for (const budget of budgets()) {
    const text = joinWithin(draft(material, options, limit, budget), limit);
    if (text !== undefined) return text;
  }
  const apology =
    "**Nothing more fits here, not even warnings, findings or destroys.** `whyplan html` writes a page with everything.";
  const barest = [headText(material, {}), inline(planPhrase(review.stacks)), apology].join("\n\n");
  return joinWithin([barest], limit) ?? apology.slice(0, limit);
}
