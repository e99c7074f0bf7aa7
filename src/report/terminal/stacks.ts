import type { Review, Stack } from "../../model/review.ts";
import { stacksOverview } from "../overview/stacks.ts";
import { code, listOf, plural, say } from "../phrase.ts";
import { type Page, styled } from "./page.ts";
import { countsLine } from "./parts.ts";

const MAX_SHARED = 12;
const MAX_NAMES = 20;

/** Returns the stacks that have more to tell, the worst first. */
export function writeStacksOverview(page: Page, review: Review): Stack[] {
  const { headline, entries, unchanged, shared } = stacksOverview(review);
  const names = (named: { name: string }[]): ReturnType<typeof listOf> =>
    listOf(
      named.map(({ name }) => code(name)),
      MAX_NAMES,
    );
  page.gap();
  page.write(0, [{ strong: `${headline}.` }]);
  for (const entry of entries) {
    const flags =
      entry.flags.length > 0 ? [styled(entry.severity === "danger" ? "red" : "yellow", entry.flags.join(", "))] : [];
    page.write(2, [code(entry.name), "  ", `${entry.headline}  `, ...countsLine(entry.counts), ...flags]);
  }
  if (unchanged.length > 0) page.write(2, say`No changes: ${names(unchanged)}`);
  if (shared.length > 0) page.heading(0, "Causes in several stacks");
  for (const { title, change, counts, members } of shared.slice(0, MAX_SHARED)) {
    page.write(2, say`${title}${change && say`: ${change}`}`);
    page.write(4, [...countsLine(counts), ...say`in ${names(members)}`]);
  }
  if (shared.length > MAX_SHARED) page.aside(2, say`and ${plural(shared.length - MAX_SHARED, "more cause")}`);
  return entries.flatMap(({ stack }) => review.stacks[stack ?? -1] ?? []);
}
