import * as v from "valibot";

/** What a tick or note is about. `plan` is the id that `planIdOf` gives its stack. */
const SubjectSchema = v.union([
  v.object({ plan: v.string(), cause: v.string() }),
  v.object({ plan: v.string(), address: v.string(), deposed: v.optional(v.string()) }),
]);
export type Subject = v.InferOutput<typeof SubjectSchema>;

const LAST_TIME = 8.64e15;
/** Milliseconds since 1970. */
const TimeSchema = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(LAST_TIME));

const TickSchema = v.object({
  on: SubjectSchema,
  /** False once it is taken back, so that an older link cannot restore it. */
  done: v.boolean(),
  at: TimeSchema,
  /** Of the resource's change when it was ticked. */
  fingerprint: v.optional(v.string()),
});
export type Tick = v.InferOutput<typeof TickSchema>;

const NoteSchema = v.object({ on: SubjectSchema, text: v.string(), at: TimeSchema });
export type Note = v.InferOutput<typeof NoteSchema>;

export const MarksSchema = v.object({ ticks: v.array(TickSchema), notes: v.array(NoteSchema) });
export type Marks = v.InferOutput<typeof MarksSchema>;

export const NO_MARKS: Marks = { ticks: [], notes: [] };

export function subjectKey(on: Subject): string {
  return JSON.stringify("cause" in on ? [on.plan, on.cause] : [on.plan, on.address, on.deposed ?? ""]);
}

function noteKey(note: Note): string {
  return subjectKey(note.on) + note.text;
}

/** Keeps the later tick on each subject, and every note of both sides once. */
export function mergeMarks(mine: Marks, theirs: Marks): Marks {
  const ticks = new Map<string, Tick>();
  for (const tick of [...mine.ticks, ...theirs.ticks]) {
    const held = ticks.get(subjectKey(tick.on));
    const wins = !held || tick.at > held.at || (tick.at === held.at && !tick.done);
    if (wins) ticks.set(subjectKey(tick.on), tick);
  }
  const notes = new Map([...theirs.notes, ...mine.notes].map((note) => [noteKey(note), note]));
  return { ticks: [...ticks.values()], notes: [...notes.values()].sort((a, b) => a.at - b.at) };
}

/** Dates the ticks after all others, even those of a colleague whose clock runs ahead, so that they replace them. */
export function withTicks(marks: Marks, ticks: Omit<Tick, "at">[], now: number): Marks {
  const at = Math.min(
    LAST_TIME,
    marks.ticks.reduce((latest, tick) => Math.max(latest, tick.at + 1), now),
  );
  const replaced = new Set(ticks.map(({ on }) => subjectKey(on)));
  const others = marks.ticks.filter(({ on }) => !replaced.has(subjectKey(on)));
  return { ...marks, ticks: [...others, ...ticks.map((tick) => ({ ...tick, at }))] };
}

export function withNote(marks: Marks, note: Note): Marks {
  return mergeMarks(marks, { ticks: [], notes: [note] });
}

export function withoutNote(marks: Marks, note: Note): Marks {
  return { ...marks, notes: marks.notes.filter((other) => noteKey(other) !== noteKey(note)) };
}

export function marksWhere(marks: Marks, keep: (on: Subject) => boolean): Marks {
  return { ticks: marks.ticks.filter(({ on }) => keep(on)), notes: marks.notes.filter(({ on }) => keep(on)) };
}

/** Whether a tick still counts. Hiding values removes fingerprints, and then the plan's id alone decides. */
export function tickHolds(tick: Tick, fingerprint: string | undefined): boolean {
  return tick.done && (!tick.fingerprint || !fingerprint || tick.fingerprint === fingerprint);
}
