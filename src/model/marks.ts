import * as v from "valibot";
import { compareText } from "./collections.ts";
import { digest } from "./digest.ts";

/** What a tick or note is about. `plan` is the id that `planIdOf` gives its stack. */
const MarkTargetSchema = v.union([
  v.object({ plan: v.string(), cause: v.string() }),
  v.object({ plan: v.string(), address: v.string(), deposed: v.optional(v.string()) }),
]);
export type MarkTarget = v.InferOutput<typeof MarkTargetSchema>;

const LAST_TIME = 8.64e15;
const flag = v.optional(v.literal(true));

const MARK = {
  on: MarkTargetSchema,
  /** Milliseconds since 1970. */
  at: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(LAST_TIME)),
  /** The name that its author gave. */
  by: v.optional(v.string()),
  /** It was made on another plan, and copied to this one. */
  carried: flag,
};

/** The latest tick or untick of one subject. The subject identifies it. */
const TickSchema = v.object({
  ...MARK,
  /** False once it is taken back, so that an older link cannot restore it. */
  done: v.boolean(),
  /** Of the resource's change when it was ticked. */
  fingerprint: v.optional(v.string()),
  /** It was set by ticking the resource's causes. */
  byCause: flag,
  /** It may have been made on a plan with other values, so it is listed and does not count. */
  doubtful: flag,
});

/** One version of a note. It never changes: an edit or a removal is a new version that replaces it. */
const NoteSchema = v.object({
  ...MARK,
  /** Missing in format 1. Read it with `noteId`. */
  id: v.optional(v.string()),
  /** Empty when the note was removed. */
  text: v.string(),
  /** Who changed it last, if that was not its author. */
  editedBy: v.optional(v.string()),
  /** The ids of all its earlier versions. */
  replaces: v.optional(v.array(v.string())),
  /** On a cause: a resource that the cause changes, to find the cause by if its id changes. */
  near: v.optional(v.string()),
  /** A hidden value was taken out of the text. */
  scrubbed: flag,
});
export type Note = v.InferOutput<typeof NoteSchema>;

export const MarksSchema = v.object({ ticks: v.array(TickSchema), notes: v.array(NoteSchema) });

/** In the browser's storage, and nowhere else, a tick also has a short digest of the secrets that change. */
export const StoredMarksSchema = v.object({
  ...MarksSchema.entries,
  ticks: v.array(v.object({ ...TickSchema.entries, secretPrint: v.optional(v.string()) })),
});
export type Marks = v.InferOutput<typeof StoredMarksSchema>;
export type Tick = Marks["ticks"][number];
export type NewTick = Omit<Tick, "at">;

export const NO_MARKS: Marks = { ticks: [], notes: [] };

export function hasMarks({ ticks, notes }: Marks): boolean {
  return ticks.length + notes.length > 0;
}

export function targetKey(on: MarkTarget): string {
  return JSON.stringify("cause" in on ? [on.plan, on.cause] : [on.plan, on.address, on.deposed ?? ""]);
}

/**
 * Format 1 kept a note's time when it was edited, so the id also has a digest of the text. The digest is too short to
 * confirm a guess at the text.
 */
export function noteId(note: Note): string {
  return note.id ?? `${note.at}-${digest(targetKey({ ...note.on, plan: "" }), 6)}${digest(note.text, 4)}`;
}

/** Compares the first entries that differ. */
function compareRanks(a: (number | string)[], b: (number | string)[]): number {
  const at = a.findIndex((entry, index) => entry !== b[index]);
  return at < 0 ? 0 : (a[at] ?? 0) > (b[at] ?? 0) ? 1 : -1;
}

/** A tick made on this plan wins over one that was carried over. Otherwise the later tick wins. */
export function compareTicks(a: Tick, b: Tick): number {
  return compareRanks([Number(!a.carried), a.at], [Number(!b.carried), b.at]);
}

/** An order in which no two different ticks are equal. Among copies of one tick, the fullest is the highest. */
function tickRank({ carried, doubtful, at, done, secretPrint = "", fingerprint = "", by = "", byCause }: Tick) {
  return [Number(!carried), Number(!doubtful), at, Number(!done), secretPrint, fingerprint, by, Number(!byCause)];
}

function noteRank({ scrubbed, carried, near = "", text, at, by = "", on, id = "", replaces = [] }: Note) {
  return [Number(!scrubbed), Number(!carried), near, text, at, by, targetKey(on), id, replaces.join()];
}

function highestOfEach<Mark>(
  marks: Mark[],
  keyOf: (mark: Mark) => string,
  rankOf: (mark: Mark) => (number | string)[],
): Mark[] {
  const highest = new Map<string, Mark>();
  for (const mark of marks) {
    const key = keyOf(mark);
    const held = highest.get(key);
    if (!held || compareRanks(rankOf(mark), rankOf(held)) > 0) highest.set(key, mark);
  }
  return [...highest].sort(([a], [b]) => compareText(a, b)).map(([, mark]) => mark);
}

/**
 * Gives the same result in any order, however often it is repeated. A note goes only when a later version names it,
 * so two people who edit one note at the same time keep both texts.
 */
export function mergeMarks(...all: Marks[]): Marks {
  const versionKey = ({ on }: Note, id: string): string => `${on.plan} ${id}`;
  const versions = all.flatMap(({ notes }) => notes);
  const replaced = new Set(versions.flatMap((note) => note.replaces?.map((id) => versionKey(note, id)) ?? []));
  const keyOf = (note: Note): string => versionKey(note, noteId(note));
  const notes = highestOfEach(versions, keyOf, noteRank).filter((note) => !replaced.has(keyOf(note)));
  const ticks = all.flatMap(({ ticks }) => ticks);
  return {
    ticks: highestOfEach(ticks, ({ on }) => targetKey(on), tickRank),
    notes: notes.sort((a, b) => a.at - b.at),
  };
}

/** Dates the ticks after all others, even those of a colleague whose clock runs ahead, so that they replace them. */
export function withTicks(marks: Marks, ticks: NewTick[], now: number, by?: string): Marks {
  const at = Math.min(
    LAST_TIME,
    marks.ticks.reduce((latest, tick) => Math.max(latest, tick.at + 1), now),
  );
  const replaced = new Set(ticks.map(({ on }) => targetKey(on)));
  const others = marks.ticks.filter(({ on }) => !replaced.has(targetKey(on)));
  return { ...marks, ticks: [...others, ...ticks.map((tick) => ({ ...tick, at, by }))] };
}

/** Adds a note, or a new version of `earlier`. An empty text removes it. A note keeps its first author. */
export function withNote(marks: Marks, note: Note & { id: string }, earlier?: Note): Marks {
  const replaces = earlier && [...(earlier.replaces ?? []), noteId(earlier)];
  const credit = earlier?.by && earlier.by !== note.by && { by: earlier.by, editedBy: note.by ?? "" };
  return mergeMarks(marks, { ticks: [], notes: [{ ...note, ...credit, replaces }] });
}

/** The notes that were not removed. */
export function currentNotes({ notes }: Marks): Note[] {
  return notes.filter(({ text }) => text !== "");
}

export function marksWhere(marks: Marks, keep: (on: MarkTarget) => boolean): Marks {
  return { ticks: marks.ticks.filter(({ on }) => keep(on)), notes: marks.notes.filter(({ on }) => keep(on)) };
}

/** A copy of a tick or note for another plan. */
export function carriedTo<Mark extends Tick | Note>(plan: string, mark: Mark): Mark {
  return { ...mark, on: { ...mark.on, plan }, carried: true };
}

/** The marks as they may leave this browser. */
export function withoutSecretPrints(marks: Marks): Marks {
  return { ...marks, ticks: marks.ticks.map(({ secretPrint: _, ...tick }) => tick) };
}
