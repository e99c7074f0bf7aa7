import { groupBy } from "../model/collections.ts";
import type { Seen } from "../model/comparison.ts";
import { type Marks, mergeMarks, NO_MARKS, type Subject, subjectKey, withTicks } from "../model/marks.ts";
import type { Review, Stack } from "../model/review.ts";
import { matchStacks, seenIn } from "./compare.ts";
import { type Change, type Checklist, changeTicks, checklistOf, tickedIn } from "./ticks.ts";

/** Names a stack as its ticks do. */
type PlanIdOf = (stack: Stack) => string;

/** All that the next review needs of this one, to be compared with it and to take over its ticks. */
export interface Outline {
  seen: Seen;
  checklists: Checklist[];
  addresses: Set<string>;
}

export function outlineOf(review: Review, planIdOf: PlanIdOf): Outline {
  const plans = review.stacks.filter(({ detail }) => detail.input !== "state");
  return {
    seen: seenIn(review),
    checklists: review.stacks.map((stack) => checklistOf(stack, planIdOf(stack))),
    addresses: new Set(plans.flatMap(({ instances }) => instances.map(({ address }) => address))),
  };
}

/** Whether it is a plan of the same configuration: half the resources of the smaller one are in both. */
export function follows(review: Review, { addresses: earlier }: Outline): boolean {
  const now = new Set(review.stacks.flatMap(({ instances }) => instances.map(({ address }) => address)));
  const common = [...now].filter((address) => earlier.has(address)).length;
  return common > 0 && 2 * common >= Math.min(now.size, earlier.size);
}

function carriedInStack(now: Checklist, before: Checklist, marks: Marks): Marks {
  const earlierKey = (on: Subject): string => subjectKey({ ...on, plan: before.plan });
  const earlierPositions = new Map([...before.changes].map(([position, { on }]) => [subjectKey(on), position]));
  const same = new Map<number, number>();
  for (const [position, { on, novelty }] of now.changes) {
    const earlier = earlierPositions.get(earlierKey(on));
    if (!novelty && earlier !== undefined) same.set(position, earlier);
  }
  // A cause is the same when it reaches the same changes as it did, and each of them is the same.
  const sameCauses = [...now.causes.keys()].filter((id) => {
    const [members = [], earlier] = [now.causes.get(id), new Set(before.causes.get(id))];
    return members.length === earlier.size && members.every((position) => earlier.has(same.get(position) ?? -1));
  });

  const ticked = tickedIn(before, marks);
  const causes = sameCauses.map((cause) => ({ plan: now.plan, cause }));
  const tickedCauses = new Set(sameCauses.filter((id) => ticked.causes.has(id)));
  const isCovered = ({ causes }: Change): boolean => causes.length > 0 && causes.every((id) => tickedCauses.has(id));
  const alone = [...now.changes].flatMap(([position, change]) =>
    ticked.changes.has(same.get(position) ?? -1) && !isCovered(change) ? [position] : [],
  );
  const ticks = [
    ...causes.filter(({ cause }) => tickedCauses.has(cause)).map((on) => ({ on, done: true })),
    ...changeTicks(now, alone, true),
  ];
  const notes = groupBy(marks.notes, ({ on }) => subjectKey(on));
  const subjects = [...causes, ...[...same.keys()].flatMap((position) => now.changes.get(position)?.on ?? [])];
  // Dated as the last tick on the earlier plan, so that they do not undo what was said of this one since.
  const at = marks.ticks.reduce((last, tick) => (tick.on.plan === before.plan ? Math.max(last, tick.at) : last), 0);
  return {
    ticks: ticks.map((tick) => ({ ...tick, at })),
    notes: subjects.flatMap((on) => notes.get(earlierKey(on))?.map((note) => ({ ...note, on })) ?? []),
  };
}

/** Two plans that differ only in a secret have one id, and would share the ticks on that change. */
function takenBack(now: Checklist, marks: Marks): Marks {
  const unsure = [...tickedIn(now, marks).changes].filter((position) => now.changes.get(position)?.novelty);
  const { ticks } = withTicks(marks, changeTicks(now, unsure, false), 0);
  return { ticks: ticks.slice(ticks.length - unsure.length), notes: [] };
}

/** The earlier review's ticks and notes, moved to `compared` (what `compareWith` gave) wherever nothing differs. */
export function carriedTicks(compared: Review, last: Review | Outline, marks: Marks, planIdOf: PlanIdOf): Marks {
  const earlier = "formatVersion" in last ? outlineOf(last, planIdOf) : last;
  const matches = matchStacks(
    [...compared.stacks.map(({ detail }) => detail.name), ...compared.detail.unreadable.map(({ name }) => name)],
    earlier.seen.stacks.map(({ name }) => name),
  );
  const carried = compared.stacks.map((stack, position) => {
    const before = earlier.checklists[matches[position] ?? -1];
    if (!before || !stack.detail.comparison) return NO_MARKS;
    const now = checklistOf(stack, planIdOf(stack));
    const kept = carriedInStack(now, before, marks);
    return now.plan === before.plan ? mergeMarks(kept, takenBack(now, marks)) : kept;
  });
  return carried.reduce(mergeMarks, NO_MARKS);
}
