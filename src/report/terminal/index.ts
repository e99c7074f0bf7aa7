import type { Review } from "../../model/review.ts";
import { addressBlocks } from "../document/address.ts";
import { type Content, text, type View } from "../document/blocks.ts";
import { bodyOf, headOf } from "../document/index.ts";
import { materialOf } from "../document/material.ts";
import { code, say, strong } from "../phrase.ts";
import { type TerminalStyle, terminalText } from "./printer.ts";

interface TextOptions extends TerminalStyle {
  /** An instance, or a block or module that covers several. */
  address?: string;
  /** No list is cut short, and every value is shown. */
  all?: boolean;
}

const MORE = say`There is more: ${code("--all")} prints everything, and ${code("--address ADDRESS")} explains one resource or module.`;

function reviewBlocks(review: Review, view: View): Content {
  const material = materialOf(review, view);
  const { own, verdict } = headOf(material);
  const [only] = material.several ? [] : material.shown;
  return [
    only && text([{ faint: only.overview.label }]),
    own && text([{ strong: `${own.headline}.` }, " ", ...own.gist]),
    verdict && text(strong(say`${verdict}.`)),
    bodyOf(material),
    ({ isCut }) => isCut && text(MORE, { isSpaced: true }),
  ];
}

/** The Review for a terminal, ending in a newline. Throws a Refusal for an address that names nothing. */
export function reviewText(review: Review, { address, all, ...style }: TextOptions): string {
  const view = all ? "all" : "short";
  return terminalText(address === undefined ? reviewBlocks(review, view) : addressBlocks(review, address), style, view);
}
