import { Refusal } from "../../model/refusal.ts";
import type { Review } from "../../model/review.ts";
import { instancesAt, nearAddresses } from "../../query/lookup.ts";
import { holdsOnlyPart } from "../../query/partial.ts";
import { writeAcrossStacks, writeForecast } from "../forecast/terminal.ts";
import { writeLenses } from "../lenses/terminal.ts";
import { labelOf, overviewOf } from "../overview/index.ts";
import { reviewNotices, stackNotices } from "../overview/notices.ts";
import { planPhrase } from "../overview/plan-line.ts";
import { firstLine, verdictOf } from "../overview/verdict.ts";
import { code, plural, say, strong, visible } from "../phrase.ts";
import { writeInstances } from "./instance.ts";
import { Page, styled } from "./page.ts";
import { writeNotices } from "./parts.ts";
import { writeStacksOverview } from "./stacks.ts";
import { writeSummary } from "./summary.ts";

const MAX_STACKS = 4;

export interface TextOptions {
  colour: boolean;
  /** In columns. */
  width: number;
  /** An instance, or a block or module that covers several. */
  address?: string;
  /** No list is cut short, and every value is shown. */
  all?: boolean;
}

/** The Review for a terminal, ending in a newline. Throws a Refusal for an address that names nothing. */
export function reviewText(review: Review, { colour, width, address, all }: TextOptions): string {
  const page = new Page(colour, width, all);
  if (address === undefined) writeStacks(page, review);
  else writeAddress(page, review, address);
  return page.toString();
}

function writeStacks(page: Page, review: Review): void {
  const several = review.stacks.length !== 1;
  if (several) {
    const verdict = verdictOf(
      review,
      review.stacks.map((stack) => overviewOf(review, stack)),
    );
    page.gap();
    page.write(0, say`${strong(say`${firstLine(verdict)}.`)} ${planPhrase(review.stacks)}`);
    writeNotices(page, reviewNotices(review));
  }
  const stacks = several ? writeStacksOverview(page, review) : review.stacks;
  writeForecast(page, review);
  const shown = stacks.slice(0, page.limit(MAX_STACKS));
  const folded = shown.map((stack) => {
    page.gap();
    if (several) page.write(0, [styled("dim", "═".repeat(40))]);
    const isFolded = writeSummary(page, review, stack);
    if (shown.length === stacks.length) writeLenses(page, stack);
    return isFolded;
  });
  page.gap();
  if (shown.length < stacks.length)
    page.aside(0, say`and ${plural(stacks.length - shown.length, "more stack")}, none of them worse`);
  if (page.showsAll || (shown.length === stacks.length && !folded.includes(true))) return;
  page.write(
    0,
    say`There is more: ${code("--all")} prints everything, and ${code("--address ADDRESS")} explains one resource or module.`,
  );
}

function writeAddress(page: Page, review: Review, address: string): void {
  const found = review.stacks.map((stack) => ({ stack, instances: instancesAt(stack, address.trim()) }));
  if (found.every(({ instances }) => instances.length === 0)) throw unknownAddress(review, address);
  writeNotices(page, reviewNotices(review));
  for (const { stack, instances } of found) {
    if (instances.length === 0) continue;
    page.gap();
    page.write(0, [styled("dim", labelOf(stack))]);
    writeNotices(
      page,
      stackNotices(stack).filter(({ severity }) => severity !== "note"),
    );
    writeInstances(page, stack, address, instances);
    writeAcrossStacks(page, review, stack, instances);
  }
}

function unknownAddress(review: Review, address: string): Refusal {
  const near = nearAddresses(review.stacks, address).map(visible);
  const partial = holdsOnlyPart(review) ? " This review holds only part of the plan." : "";
  const advice = near.length > 0 ? `Did you mean ${near.join(" or ")}?` : "Leave out --address to see what there is.";
  const quotes = near.some((each) => each.includes('"')) ? " In a shell, put the address in single quotes." : "";
  return new Refusal(`Nothing here has the address ${visible(address)}.${partial}`, advice + quotes);
}
