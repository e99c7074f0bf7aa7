import { groupBy } from "../../model/collections.ts";
import type { Instance, Stack } from "../../model/review.ts";
import { isChange } from "../../query/actions.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Row } from "../../report/answers.ts";
import { rowsOf } from "../../report/rows.ts";

const ROWS = 6;

export interface Suggestion {
  title: string;
  rows: Row[];
}

/** Good places to start reading. */
export function suggestionsFor(stack: Stack, only?: ReadonlySet<number>): Suggestion[] {
  const passes = (instance: number): boolean => !only || only.has(instance);
  const all = [...stack.instances.keys()].filter(passes);
  const instanceAt = (index: number): Instance => stack.instances[index] as Instance;
  const uses = groupBy(Object.values(stack.dependencies).flat(), (block) => block);
  const hubs = [...uses].sort(([, a], [, b]) => b.length - a.length).slice(0, ROWS);
  const changes = all.filter((index) => isChange(instanceAt(index)));
  return [
    { title: "Most destructive", rows: rowsOf(stack, changes).slice(0, ROWS) },
    {
      title: "Most depended on",
      rows: hubs.flatMap(([block]) => rowsOf(stack, indexOf(stack).ofBlock(block).filter(passes))),
    },
  ].filter(({ rows }) => rows.length > 0);
}
