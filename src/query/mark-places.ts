import { groupBy } from "../model/collections.ts";
import { currentNotes, type Marks, type MarkTarget, type Note, type Tick, targetKey } from "../model/marks.ts";
import { type Checklist, tickedIn } from "./ticks.ts";

/** Where a note is shown. A cause whose id has changed is found by a resource that it changes. */
function placeOf({ on, near }: Note, { plan, causes, changes, positions }: Checklist): MarkTarget | undefined {
  if (!("cause" in on)) return positions.has(on.address) ? on : undefined;
  const cause = causes.has(on.cause) ? on.cause : changes.get(positions.get(near ?? "") ?? -1)?.causes[0];
  return cause === undefined ? undefined : { plan, cause };
}

function notesOf(list: Checklist, marks: Marks): Note[] {
  return currentNotes(marks).filter(({ on }) => on.plan === list.plan);
}

/** The current notes of one stack, by the `targetKey` of the place where each is shown. */
export function placedNotes(list: Checklist, marks: Marks): Map<string, Note[]> {
  const keyOf = (note: Note): string => {
    const place = placeOf(note, list);
    // A deposed object may be gone while its address stays.
    const isGone =
      place && "deposed" in place && ![...list.changes.values()].some(({ on }) => on.deposed === place.deposed);
    return place ? targetKey(isGone ? { ...place, deposed: undefined } : place) : "";
  };
  const placed = groupBy(notesOf(list, marks), keyOf);
  placed.delete("");
  return placed;
}

/** A resource by which to find a cause again: one that has no other cause, if there is one. */
export function nearOf({ causes, changes }: Checklist, on: MarkTarget): string | undefined {
  const members = "cause" in on ? causes.get(on.cause)?.flatMap((position) => changes.get(position) ?? []) : [];
  return (members?.find(({ causes }) => causes.length === 1) ?? members?.[0])?.on.address;
}

/** The notes that have no place in this plan, and the ticks that do not count in it. They are listed, never dropped. */
export function strayMarks(list: Checklist, marks: Marks, ticked = tickedIn(list, marks)): Marks {
  if (list.isPart) return { ticks: [], notes: [] };
  const own = marks.ticks.filter(({ on }) => on.plan === list.plan);
  const spreadTimes = new Set(own.filter(({ byCause }) => byCause).map(({ at }) => at));
  const counted = new Set([...ticked.changes].map((position) => list.changes.get(position)?.on.address));
  const isStray = ({ on, at, doubtful, carried }: Tick): boolean => {
    if (!("cause" in on)) return !counted.has(on.address);
    if (ticked.causes.has(on.cause) || ticked.changes.size === list.changes.size) return false;
    const isOnItsChanges = spreadTimes.has(at) || (!carried && own.some((tick) => tick.byCause));
    return list.causes.has(on.cause) ? doubtful === true : !isOnItsChanges;
  };
  return {
    ticks: own.filter((tick) => tick.done && isStray(tick)),
    notes: notesOf(list, marks).filter((note) => !placeOf(note, list)),
  };
}
