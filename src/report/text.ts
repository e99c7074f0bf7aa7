import { Refusal } from "../model/refusal.ts";
import type { Review } from "../model/review.ts";
import { instancesAt, nearAddresses } from "../query/lookup.ts";
import { holdsOnlyPart } from "../query/partial.ts";
import { writeAcrossStacks, writeForecast } from "./forecast/terminal.ts";
import { writeLenses } from "./lenses/terminal.ts";
import { reviewNotices, stackNotices } from "./notices.ts";
import { labelOf } from "./overview.ts";
import { code, say, visible } from "./phrase.ts";
import { writeInstances } from "./terminal/instance.ts";
import { Page, styled } from "./terminal/page.ts";
import { writeNotices } from "./terminal/parts.ts";
import { writeStacksOverview } from "./terminal/stacks.ts";
import { writeSummary } from "./terminal/summary.ts";

export interface TextOptions {
  colour: boolean;
  /** In columns. */
  width: number;
  /** An instance, or a block or module that covers several. */
  address?: string;
}

/** The Review for a terminal, ending in a newline. Throws a Refusal for an address that names nothing. */
export function reviewText(review: Review, { colour, width, address }: TextOptions): string {
  const page = new Page(colour, width);
  writeNotices(page, reviewNotices(review));
  if (address === undefined) writeStacks(page, review);
  else writeAddress(page, review, address);
  return page.toString();
}

function writeStacks(page: Page, review: Review): void {
  // What concerns the whole Review stands once, at the top.
  const bare = { ...review, detail: { ...review.detail, omitted: [], unreadable: [], goneStacks: [] } };
  const several = review.stacks.length > 1;
  const stacks = several ? writeStacksOverview(page, review) : review.stacks;
  writeForecast(page, review);
  const folded = stacks.map((stack) => {
    page.gap();
    if (several) page.write(0, [styled("dim", "═".repeat(40))]);
    const isFolded = writeSummary(page, bare, stack);
    writeLenses(page, stack);
    return isFolded;
  });
  if (!folded.includes(true)) return;
  page.gap();
  page.write(
    0,
    say`Where a list ends in …, there is more: ${code("--address ADDRESS")} explains one resource or module, and ${code("--format json")} or the app holds everything.`,
  );
}

function writeAddress(page: Page, review: Review, address: string): void {
  const found = review.stacks.map((stack) => ({ stack, instances: instancesAt(stack, address.trim()) }));
  if (found.every(({ instances }) => instances.length === 0)) throw unknownAddress(review, address);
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
