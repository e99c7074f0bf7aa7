import * as v from "valibot";
import { carriedTo, type Marks, marksWhere, NO_MARKS, StoredMarksSchema, type Tick } from "../model/marks.ts";
import { Refusal } from "../model/refusal.ts";

const STORED_VERSION = 2;
const KEY_PREFIX = "whyplan:marks:";
/** Version 2 only adds optional fields. Its number keeps an older whyplan from writing the entry back without them. */
const StoredSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.picklist([1, STORED_VERSION]), marks: StoredMarksSchema }),
);

/** Each plan has an entry of its own in the browser's storage. */
export function storageKey(plan: string): string {
  return KEY_PREFIX + plan;
}

export function planOfKey(key: string | null): string | undefined {
  return key?.startsWith(KEY_PREFIX) ? key.slice(KEY_PREFIX.length) : undefined;
}

export function storedForm(marks: Marks, plan: string): string {
  return JSON.stringify({ version: STORED_VERSION, marks: marksWhere(marks, (on) => on.plan === plan) });
}

/** Throws a `Refusal` for an entry that it cannot read, which must then not be overwritten. */
export function readStoredMarks(stored: string | null): Marks {
  if (stored === null) return NO_MARKS;
  const result = v.safeParse(StoredSchema, stored);
  if (result.success) return result.output.marks;
  throw new Refusal(
    "The ticks and notes stored for this plan are damaged, or come from a newer whyplan.",
    "They are left as they are. Share a link or a page to keep new ones.",
  );
}

/**
 * Copies marks that were stored under an id of format 1. That id depended on how much whyplan could work out, so one
 * that differs in its last digits may be of this plan or of another. A tick then counts only if its fingerprint agrees.
 */
export function adoptedMarks({ ticks, notes }: Marks, plan: string, isSurelyThisPlan: boolean): Marks {
  const adopt = (tick: Tick): Tick =>
    carriedTo(plan, isSurelyThisPlan || tick.fingerprint ? tick : { ...tick, doubtful: true });
  return {
    ticks: ticks.map(adopt),
    notes: notes.map((note) => (isSurelyThisPlan ? { ...note, on: { ...note.on, plan } } : carriedTo(plan, note))),
  };
}
