import { groupBy, tally } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";

/** What a stack is about, in a word or two: its first module call or resource that no namesake has. */
function telling(stack: Stack, counts: Map<string, number>): string | undefined {
  return [...topLevelBlocks(stack)].find((block) => counts.get(block) === 1);
}

function topLevelBlocks({ instances }: Stack): Set<string> {
  const managed = instances.filter(({ address }) => !address.startsWith("data."));
  return new Set(managed.map(({ address }) => address.split(/[.[]/, 2).join(".")));
}

/** Stacks from files of the same name get names that tell them apart, since they refer to each other by name. */
export function nameApart(stacks: Stack[]): void {
  for (const [name, namesakes] of groupBy(stacks, ({ detail }) => detail.name)) {
    if (namesakes.length === 1) continue;
    const counts = tally(namesakes.flatMap((stack) => [...topLevelBlocks(stack)]));
    for (const [at, stack] of namesakes.entries()) stack.detail.name = `${name} (${telling(stack, counts) ?? at + 1})`;
  }
}
