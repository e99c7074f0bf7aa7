import type { Novelty } from "../model/comparison.ts";
import { isSameChange } from "../model/fingerprint.ts";
import { compareTicks, type Marks, type MarkTarget, type NewTick, type Tick, targetKey } from "../model/marks.ts";
import type { Stack } from "../model/review.ts";
import { isChange } from "./actions.ts";

interface Change {
  on: Extract<MarkTarget, { address: string }>;
  causes: string[];
  fingerprint?: string;
  /** Of the secrets that change. Only someone who opened the plan itself has it. */
  secretPrint?: string;
  novelty?: Novelty;
}

/** What can be ticked in one stack. Numbers are positions among its instances. */
export interface Checklist {
  plan: string;
  changes: Map<number, Change>;
  causes: Map<string, number[]>;
  /** Of every instance, changed or not. */
  positions: Map<string, number>;
  /** The review holds only some of the plan's changes. */
  isPart: boolean;
}

export interface Ticked {
  changes: Set<number>;
  causes: Set<string>;
}

export function checklistOf({ instances, causes }: Stack, plan: string, isPart = false): Checklist {
  const list: Checklist = {
    plan,
    changes: new Map(),
    causes: new Map(causes.map(({ id }) => [id, []])),
    positions: new Map(),
    isPart,
  };
  for (const [position, instance] of instances.entries()) {
    const { address, deposed, causes, detail } = instance;
    if (!list.positions.has(address)) list.positions.set(address, position);
    if (!isChange(instance)) continue;
    const on = deposed === undefined ? { plan, address } : { plan, address, deposed };
    list.changes.set(position, { on, causes, fingerprint: detail.fingerprint, novelty: detail.novelty });
    for (const id of causes) list.causes.get(id)?.push(position);
  }
  return list;
}

/** The ticks of one plan, by `targetKey`. */
export function ticksOf({ ticks }: Marks, plan: string): Map<string, Tick> {
  return new Map(ticks.filter(({ on }) => on.plan === plan).map((tick) => [targetKey(tick.on), tick]));
}

/** Whether a tick counts for this change. Hiding values removes fingerprints, and then the plan's id alone decides. */
function tickHolds(tick: Tick, { fingerprint, secretPrint }: Partial<Change>): boolean {
  if (!tick.done || tick.doubtful) return false;
  if (tick.secretPrint && secretPrint && tick.secretPrint !== secretPrint) return false;
  return !tick.fingerprint || !fingerprint || isSameChange(tick.fingerprint, fingerprint) === true;
}

/**
 * A change is ticked by itself, or by a tick on every one of its causes: whichever was said last counts.
 * A cause is ticked by itself until one of its changes is taken back, or by a tick on every one of them.
 */
export function tickedIn({ plan, changes, causes }: Checklist, marks: Marks): Ticked {
  const ticked: Ticked = { changes: new Set(), causes: new Set() };
  const ticks = ticksOf(marks, plan);
  if (ticks.size === 0) return ticked;
  const ofCauses = new Map<string, Tick>();
  for (const cause of causes.keys()) {
    const tick = ticks.get(targetKey({ plan, cause }));
    if (tick && tickHolds(tick, {})) ofCauses.set(cause, tick);
  }
  const reopened = new Set<string>();
  for (const [position, change] of changes) {
    const own = ticks.get(targetKey(change.on));
    // Taking one cause back says nothing about the change's other causes.
    const said = own && !own.doubtful && (own.done || !own.byCause) ? own : undefined;
    const isOverruled = (id: string): boolean =>
      said !== undefined && compareTicks(ofCauses.get(id) ?? said, said) <= 0;
    const byCauses = change.causes.length > 0 && change.causes.every((id) => ofCauses.has(id));
    const byItself = own !== undefined && tickHolds(own, change);
    if (byItself || (byCauses && !change.causes.every(isOverruled))) ticked.changes.add(position);
    else for (const id of change.causes.filter(isOverruled)) reopened.add(id);
  }
  for (const [id, members] of causes) {
    const byChanges = members.length > 0 && members.every((position) => ticked.changes.has(position));
    if (byChanges || (ofCauses.has(id) && !reopened.has(id))) ticked.causes.add(id);
  }
  return ticked;
}

export function changeTicks({ changes }: Checklist, positions: readonly number[], done: boolean): NewTick[] {
  return positions.flatMap((position) => {
    const change = changes.get(position);
    if (!change) return [];
    const { on, fingerprint, secretPrint } = change;
    return [done ? { on, done, fingerprint, secretPrint } : { on, done }];
  });
}

/**
 * Also marks each change that the cause settles, so that the ticks survive if the causes get new ids or are grouped
 * differently.
 */
export function causeTicks(list: Checklist, marks: Marks, cause: string, done: boolean): NewTick[] {
  const members = list.causes.get(cause) ?? [];
  // The cause may have more changes than the reader was sent.
  if (list.isPart) return changeTicks(list, members, done);
  const own = { on: { plan: list.plan, cause }, done };
  if (done) {
    const ticked = tickedIn(list, marks).causes.add(cause);
    const settled = members.filter((position) => list.changes.get(position)?.causes.every((id) => ticked.has(id)));
    return [own, ...changeTicks(list, settled, true).map((tick): NewTick => ({ ...tick, byCause: true }))];
  }
  const held = ticksOf(marks, list.plan);
  const takenBack = changeTicks(list, members, false).flatMap((tick) => {
    const before = held.get(targetKey(tick.on));
    return before?.done ? [{ ...tick, byCause: before.byCause }] : [];
  });
  return [own, ...takenBack];
}
