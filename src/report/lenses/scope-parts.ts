import { groupBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { coverageOf } from "../../query/coverage.ts";
import type { Scope } from "../../query/lenses/scope.ts";
import { nearAddresses } from "../../query/lookup.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase, Row } from "../answers.ts";
import { code, say } from "../phrase.ts";
import { rowOf, rowsOf } from "../rows.ts";
import { cannotTell } from "../sentences/absence.ts";
import { type Item, told, wayText } from "./lens-report.ts";

const MOST_SUGGESTED = 5;

/** Under `-destroy`, everything in the plan is destroyed, whatever this plan does to it. */
export function scopeRows(stack: Stack, { options }: Scope, instances: number[], isInScope: boolean): Row[] {
  if (!options.destroy) return rowsOf(stack, instances);
  const blocks = groupBy(instances, indexOf(stack).blockOf).values();
  return Array.from(blocks, (members) => rowOf(stack, isInScope ? "delete" : "no-op", members));
}

/** Someone who targets `record[0]` expects `server[0]`, and gets every server. */
function wholeBlockTexts(stack: Stack, needer: string | undefined, instances: number[]): Phrase[] | undefined {
  const { blockOf, ofBlock } = indexOf(stack);
  const [block, members] = [...groupBy(instances, blockOf)].find(([, all]) => all.length > 1) ?? [];
  if (!block || !members || needer === undefined || ofBlock(needer).length < 2) return undefined;
  return [
    say`All ${members.length} instances of ${code(block)} come in, whichever of them the target reads: a dependency joins whole blocks, not single instances.`,
  ];
}

/** What a named block takes along, gathered by the way that leads there. */
export function takenAlong(stack: Stack, scope: Scope, instances: number[]): Item[] {
  const { exclude, destroy } = scope.options;
  const ways = [...groupBy(instances, indexOf(stack).blockOf)].map(([block, members]) => ({
    way: scope.wayTo(block).slice(0, -1),
    members,
  }));
  const groups = [...groupBy(ways, ({ way }) => way.at(-1)).values()]
    .map((alike) => ({ way: alike[0]?.way ?? [], instances: alike.flatMap(({ members }) => members) }))
    .sort((a, b) => a.way.length - b.way.length);
  return told(stack, groups, ({ way, instances }) => {
    const text = say`${exclude === destroy ? "Needed by" : "Dependent on"} ${wayText(stack, way)}`;
    return {
      text: way.length > 0 ? text : say`Through a dependency that this input does not show:`,
      details: destroy || exclude ? undefined : wholeBlockTexts(stack, way.at(-1), instances),
      rows: scopeRows(stack, scope, instances, !exclude),
    };
  });
}

export function unmatchedTexts(stack: Stack, { unmatched }: Scope): Phrase[] {
  const { resources } = coverageOf(stack);
  return unmatched.map((address, at) => {
    const [near] = at < MOST_SUGGESTED ? nearAddresses([stack], address) : [];
    const beyond = resources && say` that this input shows. ${cannotTell("whether it exists", resources)}`;
    return say`${code(address)} ${{ strong: "matches nothing" }}${beyond ?? "."}${near !== undefined && say` Did you mean ${code(near)}?`}`;
  });
}
