import type { Novelty } from "../model/comparison.ts";
import { type Marks, type Subject, subjectKey, type Tick, tickHolds } from "../model/marks.ts";
import type { Stack } from "../model/review.ts";
import { isChange } from "./actions.ts";

export interface Change {
  on: Subject;
  causes: string[];
  fingerprint?: string;
  novelty?: Novelty;
}

/** What can be ticked in one stack. Numbers are positions among its instances. */
export interface Checklist {
  plan: string;
  changes: Map<number, Change>;
  causes: Map<string, number[]>;
}

export interface Ticked {
  changes: Set<number>;
  causes: Set<string>;
}

export function checklistOf({ instances, causes }: Stack, plan: string): Checklist {
  const list: Checklist = { plan, changes: new Map(), causes: new Map(causes.map(({ id }) => [id, []])) };
  for (const [position, instance] of instances.entries()) {
    if (!isChange(instance)) continue;
    const { address, deposed, causes, detail } = instance;
    const on = deposed === undefined ? { plan, address } : { plan, address, deposed };
    list.changes.set(position, { on, causes, fingerprint: detail.fingerprint, novelty: detail.novelty });
    for (const id of causes) list.causes.get(id)?.push(position);
  }
  return list;
}

/**
 * A change is ticked by itself, or by a tick on every one of its causes: whichever was said last counts.
 * A cause is ticked by itself until one of its changes is taken back, or by a tick on every one of them.
 */
export function tickedIn({ plan, changes, causes }: Checklist, marks: Marks): Ticked {
  const ticked: Ticked = { changes: new Set(), causes: new Set() };
  const ticks = new Map(marks.ticks.filter(({ on }) => on.plan === plan).map((tick) => [subjectKey(tick.on), tick]));
  if (ticks.size === 0) return ticked;
  const causeTimes = new Map<string, number>();
  for (const cause of causes.keys()) {
    const tick = ticks.get(subjectKey({ plan, cause }));
    if (tick?.done) causeTimes.set(cause, tick.at);
  }
  const reopened = new Set<string>();
  for (const [position, change] of changes) {
    const own = ticks.get(subjectKey(change.on));
    const isOlder = (id: string): boolean => own !== undefined && (causeTimes.get(id) ?? 0) <= own.at;
    const byCauses = change.causes.length > 0 && change.causes.every((id) => causeTimes.has(id));
    const byItself = own !== undefined && tickHolds(own, change.fingerprint);
    if (byItself || (byCauses && !change.causes.every(isOlder))) ticked.changes.add(position);
    else for (const id of change.causes.filter(isOlder)) reopened.add(id);
  }
  for (const [id, members] of causes) {
    const byChanges = members.length > 0 && members.every((position) => ticked.changes.has(position));
    if (byChanges || (causeTimes.has(id) && !reopened.has(id))) ticked.causes.add(id);
  }
  return ticked;
}

export function changeTicks({ changes }: Checklist, positions: readonly number[], done: boolean): Omit<Tick, "at">[] {
  return positions.flatMap((position) => {
    const change = changes.get(position);
    return change ? [{ on: change.on, done, fingerprint: done ? change.fingerprint : undefined }] : [];
  });
}

/** Taking a cause back takes back the changes that were ticked one by one too, or it would stay ticked. */
export function causeTicks(list: Checklist, marks: Marks, cause: string, done: boolean): Omit<Tick, "at">[] {
  const own = { on: { plan: list.plan, cause }, done };
  if (done) return [own];
  const held = new Set(marks.ticks.filter((tick) => tick.done).map(({ on }) => subjectKey(on)));
  return [own, ...changeTicks(list, list.causes.get(cause) ?? [], false).filter(({ on }) => held.has(subjectKey(on)))];
}
