import * as v from "valibot";
import { create } from "zustand";
import {
  hasMarks,
  type Marks,
  type MarkTarget,
  marksWhere,
  mergeMarks,
  type NewTick,
  NO_MARKS,
  type Note,
  noteId,
  withNote,
  withTicks,
} from "../../model/marks.ts";
import { Refusal } from "../../model/refusal.ts";
import { nearOf, placedNotes, strayMarks } from "../../query/mark-places.ts";
import { type Checklist, type Ticked, tickedIn } from "../../query/ticks.ts";
import { isFormat1Id, isFormat1Relative } from "../../share/plan-id.ts";
import { adoptedMarks, planOfKey, readStoredMarks, storageKey, storedForm } from "../../share/stored-marks.ts";
import type { Reviewing } from "../worker/review.worker.ts";
import { readSetting, writeSetting } from "./storage.ts";

const NAME_KEY = "whyplan:name";

interface MarksState {
  checklists: Checklist[];
  marks: Marks;
  /** By stack. */
  ticked: Ticked[];
  /** By the key of the subject that they are shown on. */
  notes: ReadonlyMap<string, Note[]>;
  /** The marks that have no place in the open plans. */
  strays: Marks;
  /** The note that was removed last, and the version that removes it. */
  removed?: { note: Note; removal: Note };
  /** By plan: why its ticks and notes would not survive a reload. */
  unsaved: ReadonlyMap<string, string>;
}

export const useMarks = create<MarksState>(() => ({
  checklists: [],
  marks: NO_MARKS,
  ticked: [],
  notes: new Map(),
  strays: NO_MARKS,
  unsaved: new Map(),
}));

/** By plan: what this tab could not store, kept for when that plan is opened again. */
const heldBack = new Map<string, Marks>();

export function reviewerName(): string | undefined {
  return readSetting(NAME_KEY, v.string()) || undefined;
}

export function setReviewerName(name: string): void {
  writeSetting(NAME_KEY, name.trim());
}

function reasonOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return `This browser's storage is ${isFull ? "full" : "turned off"}.`;
}

function stored(plan: string): Marks {
  return readStoredMarks(localStorage.getItem(storageKey(plan)));
}

/** Saving says so if the entry cannot be read. */
export function loadMarks(plan: string): Marks {
  try {
    return mergeMarks(stored(plan), heldBack.get(plan) ?? NO_MARKS);
  } catch {
    return heldBack.get(plan) ?? NO_MARKS;
  }
}

function storedPlans(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => planOfKey(key) ?? []);
  } catch {
    return [];
  }
}

export const hasFormat1Marks = (): boolean => [...storedPlans(), ...heldBack.keys()].some(isFormat1Id);

/** Merges into what is stored, so that nothing is ever written over. A plan without marks leaves no trace. */
function save(marks: Marks, plans: Iterable<string>): void {
  const unsaved = new Map(useMarks.getState().unsaved);
  for (const plan of plans) {
    const own = mergeMarks(
      marksWhere(marks, (on) => on.plan === plan),
      heldBack.get(plan) ?? NO_MARKS,
    );
    if (!hasMarks(own)) continue;
    try {
      localStorage.setItem(storageKey(plan), storedForm(mergeMarks(stored(plan), own), plan));
      for (const record of [unsaved, heldBack]) record.delete(plan);
    } catch (error) {
      unsaved.set(plan, reasonOf(error));
      heldBack.set(plan, own);
    }
  }
  useMarks.setState({ unsaved });
}

function show(checklists: Checklist[], all: Marks): void {
  const plans = new Set(checklists.map(({ plan }) => plan));
  const marks = marksWhere(all, ({ plan }) => plans.has(plan));
  const ticked = checklists.map((list) => tickedIn(list, marks));
  const notes = new Map(checklists.flatMap((list) => [...placedNotes(list, marks)]));
  const strays = mergeMarks(...checklists.map((list, stack) => strayMarks(list, marks, ticked[stack])));
  useMarks.setState({ checklists, marks, ticked, notes, strays });
}

/** Keeps marks of any plans, and shows those that are about the open ones. */
export function addMarks(added: Marks): void {
  const { checklists, marks } = useMarks.getState();
  show(checklists, mergeMarks(marks, added));
  save(added, new Set([...added.ticks, ...added.notes].map(({ on }) => on.plan)));
}

/** Merges what a review came with into what this browser has for the same plans. */
export function startMarks({ checklists, format1Ids, marks: brought }: Reviewing): void {
  const others = storedPlans();
  const kept = checklists.flatMap(({ plan }, stack) => [
    loadMarks(plan),
    ...others
      .filter((other) => isFormat1Relative(other, plan))
      .map((other) => adoptedMarks(loadMarks(other), plan, other === format1Ids[stack])),
  ]);
  useMarks.setState({ checklists, marks: NO_MARKS, unsaved: new Map(), removed: undefined });
  addMarks(mergeMarks(brought, ...kept));
}

export function mergeFromOtherTab({ key }: StorageEvent): void {
  const { checklists, marks } = useMarks.getState();
  const plan = planOfKey(key);
  if (plan && checklists.some((list) => list.plan === plan)) show(checklists, mergeMarks(marks, loadMarks(plan)));
}

export function setTicks({ plan }: Checklist, ticks: NewTick[]): void {
  const { checklists, marks } = useMarks.getState();
  const changed = withTicks(marks, ticks, Date.now(), reviewerName());
  show(checklists, changed);
  save(changed, [plan]);
}

const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36) ?? "";

/** Writes a note, or a new version of `earlier`. The plan need not be open: an editor saves as it closes. */
export function writeNote(on: MarkTarget, text: string, earlier?: Note): void {
  const list = useMarks.getState().checklists.find(({ plan }) => plan === on.plan);
  const near = (list && nearOf(list, on)) ?? earlier?.near;
  const written = withNote(NO_MARKS, { id: newId(), on, text, at: Date.now(), by: reviewerName(), near }, earlier);
  const [removal] = text === "" ? written.notes : [];
  useMarks.setState({ removed: earlier && removal && { note: earlier, removal } });
  addMarks(written);
}

/** Brings the note back as it was, under a new id, since its removal may have been sent already. */
export function undoRemoval(): void {
  const { note, removal } = useMarks.getState().removed ?? {};
  if (!note || !removal) return;
  useMarks.setState({ removed: undefined });
  addMarks({
    ticks: [],
    notes: [{ ...note, id: newId(), replaces: note.replaces && [...(removal.replaces ?? []), noteId(removal)] }],
  });
}
