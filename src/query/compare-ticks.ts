import { type Marks, type Subject, subjectKey, type Tick } from "../model/marks.ts";
import type { Review, Stack } from "../model/review.ts";
import { matchStacks, wasSeen } from "./compare.ts";
import { indexOf } from "./stack-index.ts";

/** A cause is the same when it reaches the same changes as it did, and each of them is the same. */
function isSameCause(stack: Stack, earlier: Stack, id: string): boolean {
  const reached = (one: Stack): Stack["instances"] =>
    indexOf(one)
      .ofCause(id)
      .flatMap((position) => one.instances[position] ?? []);
  const [now, before] = [reached(stack), new Set(reached(earlier).map(({ address }) => address))];
  return (
    now.every((instance) => wasSeen(stack, instance) && before.has(instance.address)) &&
    new Set(now.map(({ address }) => address)).size === before.size
  );
}

function sameSubjects(stack: Stack, earlier: Stack, plan: string): Subject[] {
  return [
    ...stack.causes.filter(({ id }) => isSameCause(stack, earlier, id)).map(({ id }) => ({ plan, cause: id })),
    ...stack.instances
      .filter((instance) => wasSeen(stack, instance))
      .map(({ address, deposed }) => ({ plan, address, deposed })),
  ];
}

/**
 * The earlier review's ticks, moved to `compared` (what `compareWith` gave) wherever nothing differs.
 * `planIdOf` names a stack as its ticks do.
 */
export function carriedTicks(
  compared: Review,
  earlier: Review,
  marks: Marks,
  planIdOf: (stack: Stack) => string,
): Marks {
  const done = new Map(marks.ticks.filter((tick) => tick.done).map((tick) => [subjectKey(tick.on), tick]));
  const namesIn = ({ stacks }: Review): string[] => stacks.map(({ detail }) => detail.name);
  const matches = matchStacks(namesIn(compared), namesIn(earlier));
  const ticks = compared.stacks.flatMap((stack, position): Tick[] => {
    const before = earlier.stacks[matches[position] ?? -1];
    if (!before || done.size === 0) return [];
    return sameSubjects(stack, before, planIdOf(stack)).flatMap((on) => {
      const tick = done.get(subjectKey({ ...on, plan: planIdOf(before) }));
      return tick ? [{ ...tick, on }] : [];
    });
  });
  return { ticks, notes: [] };
}
