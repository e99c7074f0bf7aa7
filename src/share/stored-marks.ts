import * as v from "valibot";
import { type Marks, MarksSchema, marksWhere, NO_MARKS } from "../model/marks.ts";
import { Refusal } from "../model/refusal.ts";

const STORED_VERSION = 1;
const StoredSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(STORED_VERSION), marks: MarksSchema }),
);

/** Each plan has an entry of its own in the browser's storage. */
export function storageKey(plan: string): string {
  return `whyplan:marks:${plan}`;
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
