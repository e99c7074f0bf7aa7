import fc from "fast-check";
import { expect, test } from "vitest";
import { carriedTo, currentNotes, mergeMarks, NO_MARKS, noteId, targetKey, withNote, withTicks } from "./marks.ts";

const on = { plan: "p", address: "a.b" };
const subject = fc.constantFrom(on, { ...on, deposed: "00" }, { plan: "p", cause: "a.b" }, { ...on, plan: "q" });
const PEOPLE = [0, 1, 2];
const step = fc.record({
  kind: fc.constantFrom("tick", "untick", "write", "edit", "remove", "receive"),
  who: fc.constantFrom(...PEOPLE),
  pick: fc.nat(9),
  on: subject,
  // Clocks disagree, and often show the same time.
  now: fc.nat(3),
});

/** Three people tick, write, edit, remove and open each other's links, old ones too. */
function play(steps) {
  const held = PEOPLE.map(() => NO_MARKS);
  const sent = [NO_MARKS];
  const alive = new Set<string>();
  for (const [count, { kind, who, pick, on, now }] of steps.entries()) {
    const marks = held[who];
    const earlier = kind === "write" ? undefined : currentNotes(marks)[pick % currentNotes(marks).length];
    if (kind === "receive") held[who] = mergeMarks(marks, sent[pick % sent.length]);
    else if (kind.endsWith("tick")) held[who] = withTicks(marks, [{ on, done: kind === "tick" }], now, `${who}`);
    else {
      const text = kind === "remove" ? "" : `text ${count}`;
      held[who] = withNote(marks, { id: `${count}`, on: earlier?.on ?? on, text, at: now }, earlier);
      alive.delete(earlier?.text);
      if (text) alive.add(text);
    }
    sent.push(held[who]);
  }
  return { sent, alive };
}

test("merging gives one result in any order, and keeps each text that nobody replaced", () => {
  const holds = fc.property(fc.array(step, { maxLength: 30, size: "max" }), fc.array(fc.nat()), (steps, order) => {
    const { sent, alive } = play(steps);
    const merged = mergeMarks(...sent);
    const shuffled = [...order.map((at) => sent[at % sent.length]), ...sent.toReversed()];
    expect(shuffled.reduce((all, next) => mergeMarks(next, all))).toEqual(merged);
    expect(
      currentNotes(merged)
        .map(({ text }) => text)
        .sort(),
    ).toEqual([...alive].sort());
    const subjects = new Set(sent.flatMap(({ ticks }) => ticks.map((tick) => targetKey(tick.on))));
    expect(merged.ticks).toHaveLength(subjects.size);
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});

test("a tick taken back stays so when the older link is opened again, whatever the clocks say", () => {
  const theirs = withTicks(NO_MARKS, [{ on, done: true }], 900);
  const mine = withTicks(theirs, [{ on, done: false }], 100);
  expect(mergeMarks(mine, theirs).ticks).toMatchObject([{ done: false }]);
});

test("a tick from another plan never overrules what was said of this one", () => {
  const mine = { ticks: [{ on, done: false, at: 1 }], notes: [] };
  const carried = { ticks: [carriedTo("p", { on: { ...on, plan: "q" }, done: true, at: 9 })], notes: [] };
  expect(mergeMarks(mine, carried)).toEqual(mine);
});

test("a copy that lost something on its way does not replace the original", () => {
  const note = { on, text: "Account 1234", at: 1 };
  const mine = { ticks: [{ on, done: true, at: 1, fingerprint: "f", secretPrint: "s" }], notes: [note] };
  const scrubbed = { ...note, id: noteId(note), text: "Account (hidden)", scrubbed: true };
  expect(mergeMarks({ ticks: [{ on, done: true, at: 1 }], notes: [scrubbed] }, mine)).toEqual(mine);
});

test("a note of format 1 can be removed for good, and its text does not travel on", () => {
  const [first, second] = ["first", "second"].map((text) => ({ on, text, at: 1 }));
  const old = { ticks: [], notes: [first, second] };
  const merged = mergeMarks(old, withNote(old, { id: "x", on, text: "", at: 2 }, first));
  expect(currentNotes(merged)).toEqual([second]);
  expect(JSON.stringify(merged)).not.toContain("first");
});
