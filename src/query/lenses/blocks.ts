import { append, reachable, remember, unique } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../stack-index.ts";

/** Blocks and what joins them. `before` gives what a block needs, and `after` what needs it. */
interface BlockGraph {
  blocks: string[];
  before(block: string): readonly string[];
  after(block: string): readonly string[];
}

/** Works an answer out once for each stack. */
export function perStack<Answer>(work: (stack: Stack) => Answer): (stack: Stack) => Answer {
  const answers = new WeakMap<Stack, Answer>();
  return (stack) => remember(answers, stack, () => work(stack));
}

export function isData(block: string): boolean {
  return /^(?:module\.[^.]+\.)*(?:data|ephemeral)\./.test(block);
}

export function instancesWhere(
  stack: Stack,
  keep: (instance: Stack["instances"][number], at: number) => unknown,
): number[] {
  const found: number[] = [];
  stack.instances.forEach((instance, at) => {
    if (keep(instance, at)) found.push(at);
  });
  return found;
}

const allBlocks = perStack((stack) => unique([...Object.keys(stack.dependencies), ...indexOf(stack).blocks()]));

function graphOf(stack: Stack, needs: (block: string) => readonly string[]): BlockGraph {
  const before = new Map(allBlocks(stack).map((block) => [block, needs(block)]));
  const after = new Map<string, string[]>();
  for (const [block, upstream] of before) for (const other of upstream) append(after, other, block);
  return {
    blocks: unique([...before.keys(), ...after.keys()]),
    before: (block) => before.get(block) ?? [],
    after: (block) => after.get(block) ?? [],
  };
}

/** Whether the block is no longer in the configuration. */
export function isRemoved(stack: Stack, block: string): boolean {
  const facts = stack.detail.blocks[block];
  if (!facts) return false;
  // With the whole source at hand, only a removed block has edges from the state.
  if (stack.detail.configuration === "source" && facts.inferredDependencies) return true;
  const index = indexOf(stack);
  const removes = (id: string): boolean => ["removed", "forgotten"].includes(index.cause(id)?.detail.kind ?? "");
  return index.ofBlock(block).every((instance) => stack.instances[instance]?.causes.some(removes));
}

/** What creating and updating follow. */
export const configuredGraph = perStack((stack) =>
  graphOf(stack, (block) =>
    stack.detail.blocks[block]?.inferredDependencies && isRemoved(stack, block)
      ? []
      : indexOf(stack).dependenciesOf(block),
  ),
);

/** What `-target` and `-exclude` follow. */
export const planningGraph = perStack((stack) => {
  const { blocks } = stack.detail;
  const configured = configuredGraph(stack);
  if (!Object.values(blocks).some(({ planningDependencies }) => planningDependencies)) return configured;
  return graphOf(stack, (block) => [...configured.before(block), ...(blocks[block]?.planningDependencies ?? [])]);
});

/** What destroying follows: the state's record where the Review has it, which covers removed blocks too. */
export const storedGraph = perStack((stack) =>
  graphOf(stack, (block) => {
    const stored = stack.detail.blocks[block]?.storedDependencies ?? [];
    return stored.length > 0 ? stored : indexOf(stack).dependenciesOf(block);
  }),
);

/** The blocks that lie at least one step from the starts, each with the block before it on a shortest way. */
export function beyond(starts: readonly string[], next: (block: string) => readonly string[]): Map<string, string> {
  const reached = new Map<string, string>();
  for (const block of reachable(starts, next).keys()) {
    for (const other of next(block)) if (!reached.has(other)) reached.set(other, block);
  }
  return reached;
}
