import { create } from "zustand";
import { type Marks, marksWhere, mergeMarks, NO_MARKS, subjectKey, type Tick, withTicks } from "../../model/marks.ts";
import { Refusal } from "../../model/refusal.ts";
import { type Checklist, type Ticked, tickedIn } from "../../query/ticks.ts";
import { readStoredMarks, storageKey, storedForm } from "../../share/stored-marks.ts";
import type { Reviewing } from "../worker/review.worker.ts";

interface MarksState extends Reviewing {
  /** By stack. */
  ticked: Ticked[];
  /** The keys of the subjects that have a note. */
  noted: Set<string>;
  /** By plan: why its ticks and notes would not survive a reload. */
  unsaved: ReadonlyMap<string, string>;
}

export const useMarks = create<MarksState>(() => ({
  checklists: [],
  marks: NO_MARKS,
  ticked: [],
  noted: new Set(),
  unsaved: new Map(),
}));

/** By plan: what this tab could not store, kept for when that plan is opened again. */
const heldBack = new Map<string, Marks>();
/** By plan: why its stored entry could not be read, and so must not be overwritten. */
const unreadable = new Map<string, string>();

function reasonOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return `This browser's storage is ${isFull ? "full" : "turned off"}.`;
}

function load(plan: string): Marks {
  unreadable.delete(plan);
  try {
    return readStoredMarks(localStorage.getItem(storageKey(plan)));
  } catch (error) {
    unreadable.set(plan, reasonOf(error));
    return NO_MARKS;
  }
}

/** Gives the reason if it fails. A plan without marks leaves no trace. */
function store(plan: string, marks: Marks): string | undefined {
  const isEmpty = marks.ticks.length + marks.notes.length === 0;
  if (unreadable.has(plan)) return isEmpty ? undefined : unreadable.get(plan);
  try {
    if (isEmpty) localStorage.removeItem(storageKey(plan));
    else localStorage.setItem(storageKey(plan), storedForm(marks, plan));
    return undefined;
  } catch (error) {
    return reasonOf(error);
  }
}

function show(checklists: Checklist[], marks: Marks): void {
  const ticked = checklists.map((list) => tickedIn(list, marks));
  useMarks.setState({ checklists, marks, ticked, noted: new Set(marks.notes.map(({ on }) => subjectKey(on))) });
}

function save(plans: string[]): void {
  const { marks, unsaved: before } = useMarks.getState();
  const unsaved = new Map(before);
  for (const plan of plans) {
    const own = marksWhere(marks, (on) => on.plan === plan);
    const reason = store(plan, own);
    for (const record of [unsaved, heldBack]) record.delete(plan);
    if (!reason) continue;
    unsaved.set(plan, reason);
    heldBack.set(plan, own);
  }
  useMarks.setState({ unsaved });
}

/** Merges what a review came with into what this browser has for the same plans. */
export function startMarks({ checklists, marks: brought }: Reviewing): void {
  const plans = new Set(checklists.map(({ plan }) => plan));
  const kept = [...plans].flatMap((plan) => [load(plan), heldBack.get(plan) ?? NO_MARKS]);
  const all = { ticks: kept.flatMap(({ ticks }) => ticks), notes: kept.flatMap(({ notes }) => notes) };
  show(
    checklists,
    marksWhere(mergeMarks(all, brought), ({ plan }) => plans.has(plan)),
  );
  useMarks.setState({ unsaved: new Map() });
  save([...plans]);
}

export function mergeFromOtherTab({ key }: StorageEvent): void {
  const { checklists, marks } = useMarks.getState();
  const plan = checklists.find(({ plan }) => storageKey(plan) === key)?.plan;
  if (plan === undefined) return;
  // The other tab has heard all that this one stored, so a note that it lacks was removed there.
  const mine = heldBack.has(plan) ? marks : { ...marks, notes: marks.notes.filter(({ on }) => on.plan !== plan) };
  const theirs = load(plan);
  show(checklists, mergeMarks(theirs === NO_MARKS ? marks : mine, theirs));
}

export function changeMarks(plan: string, change: (marks: Marks) => Marks): void {
  const { checklists, marks } = useMarks.getState();
  // A note is saved as its editor closes, which may be after another review has taken this one's place.
  if (checklists.some((list) => list.plan === plan)) {
    show(checklists, change(marks));
    save([plan]);
    return;
  }
  const changed = change(mergeMarks(load(plan), heldBack.get(plan) ?? NO_MARKS));
  if (store(plan, changed)) heldBack.set(plan, changed);
}

export function setTicks({ plan }: Checklist, ticks: Omit<Tick, "at">[]): void {
  changeMarks(plan, (marks) => withTicks(marks, ticks, Date.now()));
}
