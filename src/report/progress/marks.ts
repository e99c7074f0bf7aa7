import { groupBy, uniqueBy } from "../../model/collections.ts";
import { type Marks, type MarkTarget, type Note, targetKey } from "../../model/marks.ts";
import type { Review, Stack } from "../../model/review.ts";
import { shownAction } from "../../query/actions.ts";
import { placedNotes, strayMarks } from "../../query/mark-places.ts";
import { type Checklist, tickedIn } from "../../query/ticks.ts";
import type { Phrase } from "../answers.ts";
import { code, formatCount, say } from "../phrase.ts";
import { causeTitle } from "../sentences/cause.ts";

/** A cause, or a resource that has a note or a tick that its causes do not give it. */
export interface MarkedItem {
  title: Phrase;
  isCause: boolean;
  isTicked: boolean;
  /** The instance to select for it. */
  instance?: number;
  notes: Note[];
}

export interface MarkedStack {
  stack: number;
  name: string;
  progress: string;
  items: MarkedItem[];
  /** Notes that have no place in this plan, and ticks that do not count in it. */
  strays: MarkedItem[];
}

export const STRAYS_TITLE = "From an earlier plan, or an earlier whyplan";

function strayItems(stack: Stack, list: Checklist, marks: Marks): MarkedItem[] {
  const { ticks, notes } = strayMarks(list, marks);
  const notesOn = groupBy(notes, ({ on }) => targetKey(on));
  const ticked = new Set(ticks.map(({ on }) => targetKey(on)));
  return uniqueBy([...notes, ...ticks], ({ on }) => targetKey(on)).map(({ on }): MarkedItem => {
    const cause = "cause" in on ? stack.causes.find(({ id }) => id === on.cause) : undefined;
    const instance = "cause" in on ? list.causes.get(on.cause)?.[0] : list.positions.get(on.address);
    const name = "cause" in on ? (cause ? causeTitle(stack, cause) : say`Cause ${code(on.cause)}`) : [code(on.address)];
    const gone = "cause" in on ? "is gone, or now has another id" : "is not in this plan";
    const why = instance === undefined ? gone : "may have had other values";
    const title = say`${name} ${why}.${ticked.has(targetKey(on)) && " It was ticked, and the tick does not count here."}`;
    return { title, isCause: "cause" in on, isTicked: false, instance, notes: notesOn.get(targetKey(on)) ?? [] };
  });
}

export function progressText(ticked: number, changes: number): string {
  return `${formatCount(ticked)} of ${formatCount(changes)} reviewed`;
}

function markedStack(stack: Stack, position: number, list: Checklist, marks: Marks): MarkedStack {
  const { plan } = list;
  const ticked = tickedIn(list, marks);
  const notes = placedNotes(list, marks);
  const notesOn = (on: MarkTarget): Note[] => notes.get(targetKey(on)) ?? [];
  const causes = stack.causes.map(
    (cause): MarkedItem => ({
      title: causeTitle(stack, cause),
      isCause: true,
      isTicked: ticked.causes.has(cause.id),
      instance: list.causes.get(cause.id)?.[0],
      notes: notesOn({ plan, cause: cause.id }),
    }),
  );
  const resources = stack.instances.flatMap((one, instance): MarkedItem[] => {
    const { address, deposed } = one;
    const [isTicked, notes] = [ticked.changes.has(instance), notesOn({ plan, address, deposed })];
    const isCovered = one.causes.length > 0 && one.causes.every((id) => ticked.causes.has(id));
    if (notes.length === 0 && (!isTicked || isCovered)) return [];
    const action = list.changes.has(instance) ? shownAction(one) : "unchanged";
    const title = say`${code(address)} (${deposed !== undefined && "deposed, "}${action})`;
    return [{ title, isCause: false, isTicked, instance, notes }];
  });
  const progress = progressText(ticked.changes.size, list.changes.size);
  const strays = strayItems(stack, list, marks);
  return { stack: position, name: stack.detail.name, progress, items: [...causes, ...resources], strays };
}

/** Where the reviewing stands. `checklists` lines up with the stacks. */
export function markedStacks({ stacks }: Review, checklists: Checklist[], marks: Marks): MarkedStack[] {
  return stacks.flatMap((stack, position) => {
    const list = checklists[position];
    const marked = list && markedStack(stack, position, list, marks);
    return marked && (marked.items.length + marked.strays.length > 0 || list.changes.size > 0) ? [marked] : [];
  });
}
