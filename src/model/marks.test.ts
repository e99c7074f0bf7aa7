import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeMarks, NO_MARKS, subjectKey, tickHolds, withNote, withoutNote, withTicks } from "./marks.ts";

const on = { plan: "p", address: "a.b" };
const subject = fc.constantFrom(on, { ...on, deposed: "00" }, { plan: "p", cause: "a.b" }, { ...on, plan: "q" });
const at = fc.nat(3);
const marks = fc.record({
  ticks: fc.array(fc.record({ on: subject, done: fc.boolean(), at })),
  notes: fc.array(fc.record({ on: subject, text: fc.constantFrom("x", "y", "z"), at })),
});
const said = ({ notes }) => new Set(notes.map((note) => subjectKey(note.on) + note.text));
const ticked = ({ ticks }) => new Map(ticks.map((tick) => [subjectKey(tick.on), tick.done]));

test("a merge keeps every note once, agrees in both directions, and can be repeated", () => {
  const holds = fc.property(marks, marks, (mine, theirs) => {
    const merged = mergeMarks(mine, theirs);
    expect(said(merged)).toEqual(new Set([...said(mine), ...said(theirs)]));
    expect(merged.notes).toHaveLength(said(merged).size);
    expect(ticked(mergeMarks(theirs, mine))).toEqual(ticked(merged));
    expect(ticked(mergeMarks(merged, theirs))).toEqual(ticked(merged));
  });
  fc.assert(holds, { seed: 1 });
});

test("a tick taken back stays so when the older link is opened again, whatever the clocks say", () => {
  const theirs = withTicks(NO_MARKS, [{ on, done: true }], 900);
  const mine = withTicks(theirs, [{ on, done: false }], 100);
  expect(mergeMarks(mine, theirs).ticks).toMatchObject([{ done: false }]);
});

test("a tick holds only for the change that it was given for", () => {
  const tick = { on, done: true, at: 1, fingerprint: "one" };
  expect([tickHolds(tick, "one"), tickHolds(tick, "two")]).toEqual([true, false]);
  expect(tickHolds({ ...tick, done: false }, "one")).toBe(false);
});

test("removing a note leaves the others", () => {
  const [first, second] = ["first", "second"].map((text) => ({ on, text, at: 1 }));
  expect(withoutNote(withNote(withNote(NO_MARKS, first), second), first).notes).toEqual([second]);
});
