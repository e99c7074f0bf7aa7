import type { Seen } from "../model/comparison.ts";
import { carriedTo, type Marks, type MarkTarget, mergeMarks, NO_MARKS, type Tick, targetKey } from "../model/marks.ts";
import type { Review, Stack } from "../model/review.ts";
import { earlierPositions, seenIn } from "./compare.ts";
import { nearOf } from "./mark-places.ts";
import { holdsOnlyPart } from "./partial.ts";
import { type Checklist, changeTicks, checklistOf, tickedIn, ticksOf } from "./ticks.ts";

/** Names a stack as its ticks do. */
type PlanIdOf = (stack: Stack) => string;

/** All that another review needs of this one, to be compared with it and to take over its ticks and notes. */
export interface Outline {
  seen: Seen;
  stacks: (Pick<Stack["detail"], "plannedAt" | "objectPrints"> & { checklist: Checklist })[];
  addresses: Set<string>;
}

export function outlineOf(review: Review, planIdOf: PlanIdOf): Outline {
  const plans = review.stacks.filter(({ detail }) => detail.input !== "state");
  return {
    seen: seenIn(review),
    stacks: review.stacks.map((stack) => ({
      plannedAt: stack.detail.plannedAt,
      objectPrints: stack.detail.objectPrints,
      checklist: checklistOf(stack, planIdOf(stack), holdsOnlyPart(review)),
    })),
    addresses: new Set(plans.flatMap(({ instances }) => instances.map(({ address }) => address))),
  };
}

/** Whether half of the smaller set is in the other. */
function overlapsByHalf(one: Set<string>, other: Set<string>): boolean {
  return 2 * [...one].filter((item) => other.has(item)).length >= Math.min(one.size, other.size);
}

/** Whether it is a plan of the same configuration: half the resources of the smaller one are in both. */
export function follows(review: Review, { addresses: earlier }: Outline): boolean {
  const now = new Set(review.stacks.flatMap(({ instances }) => instances.map(({ address }) => address)));
  return now.size > 0 && earlier.size > 0 && overlapsByHalf(now, earlier);
}

/** False for two environments of one configuration. True when either side does not say. */
export function isSameState(one: { objectPrints?: string[] }, other: { objectPrints?: string[] }): boolean {
  return overlapsByHalf(new Set(one.objectPrints), new Set(other.objectPrints));
}

/** The ticks on the changes that are the same in both plans, and on the causes that have only such changes. */
function ticksInBoth(now: Checklist, before: Checklist, marks: Marks): Tick[] {
  const earlierKey = (on: MarkTarget): string => targetKey({ ...on, plan: before.plan });
  const positionsBefore = new Map([...before.changes].map(([position, { on }]) => [targetKey(on), position]));
  const same = new Map<number, number>();
  for (const [position, { on, novelty }] of now.changes) {
    const earlier = positionsBefore.get(earlierKey(on));
    if (!novelty && earlier !== undefined) same.set(position, earlier);
  }
  const ticked = tickedIn(before, marks);
  const causes = [...now.causes].flatMap(([cause, members]) => {
    const earlier = new Set(before.causes.get(cause));
    const isSame =
      members.length === earlier.size && members.every((position) => earlier.has(same.get(position) ?? -1));
    return isSame && ticked.causes.has(cause) ? [{ on: { plan: now.plan, cause }, done: true }] : [];
  });
  const changes = [...same].flatMap(([position, earlier]) => (ticked.changes.has(earlier) ? [position] : []));
  const originals = ticksOf(marks, before.plan);
  const at = [...originals.values()].reduce((last, tick) => Math.max(last, tick.at), 0);
  const byCause = changeTicks(now, changes, true).map((tick) => ({ ...tick, byCause: true as const }));
  const kept = [...causes, ...byCause].map((tick): Tick => {
    // Each keeps its own time, so that a later reply can still take it back.
    const original = originals.get(earlierKey(tick.on));
    return { ...tick, at: original ? (original.done ? original.at : at) : 0, by: original?.by, carried: true };
  });
  const subjects = [
    ...[...same.keys()].flatMap((position) => now.changes.get(position)?.on ?? []),
    ...[...now.causes.keys()].map((cause) => ({ plan: now.plan, cause })),
  ];
  const stillTicked = new Set(kept.map(({ on }) => targetKey(on)));
  const takenBack = subjects.flatMap((on) => {
    const original = originals.get(earlierKey(on));
    return original?.done === false && !stillTicked.has(targetKey(on)) ? carriedTo(now.plan, original) : [];
  });
  return [...kept, ...takenBack];
}

/** The marks of another form of the very same plan, whose ids and fingerprints are its own. */
export function sameMarks(now: Checklist, before: Checklist, marks: Marks): Marks {
  const changes = new Map(
    Array.from(now.changes, ([position, change]) => [position, { ...change, novelty: undefined }]),
  );
  const notes = marks.notes.filter(({ on }) => on.plan === before.plan);
  return {
    ticks: ticksInBoth({ ...now, changes }, before, marks),
    notes: notes.map((note) => ({
      ...note,
      on: { ...note.on, plan: now.plan },
      near: note.near ?? nearOf(before, note.on),
    })),
  };
}

/**
 * The other review's marks, copied to `compared` (what `compareWith` gave). Every note follows its resource or cause.
 * A tick follows only where nothing differs, and never overrules what was said of this plan itself.
 */
export function carriedMarks(compared: Review, other: Outline, marks: Marks, planIdOf: PlanIdOf): Marks {
  const matches = earlierPositions(compared, other.seen);
  const carried = compared.stacks.map((stack, position): Marks => {
    const earlier = other.stacks[matches[position] ?? -1];
    const plan = planIdOf(stack);
    if (!earlier || !stack.detail.comparison || earlier.checklist.plan === plan) return NO_MARKS;
    const before = earlier.checklist;
    const notes = marks.notes.filter(({ on }) => on.plan === before.plan);
    return {
      ticks: isSameState(stack.detail, earlier) ? ticksInBoth(checklistOf(stack, plan), before, marks) : [],
      notes: notes.map((note) => carriedTo(plan, { ...note, near: note.near ?? nearOf(before, note.on) })),
    };
  });
  return mergeMarks(...carried);
}
