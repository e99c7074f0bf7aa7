import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { instance, stackOf, UNKNOWN } from "../../fixtures/sketch.ts";
import { SENSITIVE } from "../model/shown.ts";
import { canonical } from "../model/shown-shape.ts";
import { diffOf } from "./diff.ts";
import { differences } from "./values/compare.ts";

const diff = (before, after, detail = {}, links = []) =>
  diffOf(stackOf([instance("t.a", "update", { before, after, ...detail })], links), 0);
const changes = (before, after) => diff({ v: before }, { v: after }).changes;
const brief = (entries) =>
  entries.map((entry) => `${entry.kind} ${entry.label} ${entry.beforeText} ${entry.afterText}`);
const labels = (entries) => entries.map((entry) => entry.label);

describe("order", () => {
  it("puts what forces replacement first, then real changes, then unknowns that an argument takes", () => {
    const found = diff(
      { arn: "a", link: "l", name: "n", same: 1, zone: "z", tags: { a: 1 }, tags_all: { a: 1 } },
      { arn: UNKNOWN, link: UNKNOWN, name: "m", same: 1, zone: "y", tags: { a: 2 }, tags_all: { a: 2 } },
      { replacePaths: [["zone"]] },
      [{ to: 0, from: [0], into: ["link"] }],
    );
    expect(labels(found.changes)).toEqual(["zone", "name", "tags.a", "link"]);
    expect(found.changes.map((entry) => entry.forces)).toEqual([true, false, false, false]);
    expect(labels(found.computed)).toEqual(["arn", "tags_all.a"]);
    expect(labels(found.unchanged)).toEqual(["same"]);
  });

  it("does not depend on the order of keys", () => {
    expect(diff({ b: 1, a: 1 }, { a: 2, b: { y: 1, x: 1 } })).toEqual(
      diff({ a: 1, b: 1 }, { b: { x: 1, y: 1 }, a: 2 }),
    );
  });
});

describe("lists", () => {
  it("reads one insertion as one", () => {
    expect(brief(changes(["a", "b", "c"], ["a", "new", "b", "c"]))).toEqual(['added v[1] undefined "new"']);
  });

  it("says when only the order differs", () => {
    expect(changes(["a", "b", "c"], ["c", "a", "b"])).toMatchObject([{ label: "v", note: "only the order differs" }]);
  });

  it("pairs changed objects, although they moved", () => {
    const found = changes(
      [
        { name: "a", port: 1 },
        { name: "b", port: 2 },
      ],
      [
        { name: "new", port: 9 },
        { name: "a", port: 1 },
        { name: "b", port: 3 },
      ],
    );
    expect(brief(found)).toEqual(['added v[0] undefined { name = "new", port = 9 }', "changed v[2].port 2 3"]);
  });

  it("finds a difference exactly when two values differ", () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(1, 2, "a", false),
        fc.array(tie("value"), { maxLength: 4 }),
        fc.dictionary(fc.constantFrom("x", "name"), tie("value")),
      ),
    }));
    fc.assert(
      fc.property(value, value, (a, b) => {
        expect(differences(a, structuredClone(a))).toEqual([]);
        expect(differences(a, b).length > 0).toBe(canonical(a) !== canonical(b));
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});

describe("strings", () => {
  it("compares JSON inside JSON by structure", () => {
    const text = (retries) => JSON.stringify({ body: JSON.stringify({ retries }), $ref: "x" });
    expect(brief(changes(text(3), text(4)))).toEqual(["changed v.body.retries 3 4"]);
  });

  it.each([
    ['{"n":9007199254740992}', '{"n":9007199254740993}'],
    ["m: 1\nn: 9007199254740992\n", "m: 1\nn: 9007199254740993\n"],
  ])("does not round big integers into equality: %j", (before, after) => {
    expect(brief(changes(before, after))).toEqual(["changed v.n 9007199254740992 9007199254740993"]);
  });

  it("shows a changed YAML comment, which structure would hide", () => {
    const [entry] = changes("#cloud-config\na: 1\n", "a: 2\n");
    expect(entry.lines).toContainEqual({ kind: "removed", text: "#cloud-config" });
  });

  it.each([
    ["text", "text\n", "trailing newline"],
    ["a\nb", "a\r\nb", "CRLF"],
    ["a b", "a  b", "white space"],
    ["ab", "a\u200bb", "invisible"],
    ["", null, "null against empty"],
    ['{"a":1,"b":2}', '{"b":2,"a":1}', "the same JSON"],
  ])("names what differs between %j and %j", (before, after, note) => {
    expect(changes(before, after)).toMatchObject([{ note: expect.stringContaining(note) }]);
  });

  it("compares long text by line, with context and gaps", () => {
    const text = (word) => Array.from({ length: 21 }, (_, at) => (at === 10 ? word : `line ${at}`)).join("\n");
    expect(changes(text("old"), text("new"))[0].lines.map((line) => `${line.kind} ${line.text}`)).toEqual([
      "gap 8 unchanged lines",
      "same line 8",
      "same line 9",
      "removed old",
      "added new",
      "same line 11",
      "same line 12",
      "gap 8 unchanged lines",
    ]);
  });

  it("cuts a very long line around its difference", () => {
    const line = (middle) => `${"a".repeat(2e6)}${middle}${"b".repeat(2e6)}`;
    const [entry] = changes(line("1"), line("2"));
    expect(entry.beforeText).toMatch(/^"…a{1,50}1b{1,50}…"$/);
    expect(entry.afterText).toMatch(/^"…a{1,50}2b{1,50}…"$/);
  });

  it("says what it cut when megabytes of text differ", () => {
    const lines = Array.from({ length: 20_000 }, (_, at) => `line ${at}`.padEnd(100, "."));
    const [entry] = changes(lines.join("\n"), lines.toReversed().join("\n"));
    expect(entry.note).toContain("too many lines differ");
    expect(entry.lines.length).toBeLessThan(500);
    expect(entry.lines.at(-1)).toEqual({ kind: "gap", text: "the rest is not compared" });
  });

  it("marks no unchanged line as changed when it compares only the start", () => {
    const lines = Array.from({ length: 60_000 }, (_, at) => `line ${at}`);
    const [entry] = changes(
      lines.join("\n"),
      lines.flatMap((line, at) => (at % 50 === 7 ? [line, "new"] : line)).join("\n"),
    );
    expect(entry.note).toContain("only the first differences");
    const changed = entry.lines.filter(({ kind }) => kind === "added" || kind === "removed");
    expect(new Set(changed.map(({ kind, text }) => `${kind} ${text}`))).toEqual(new Set(["added new"]));
  });

  it("counts the differences past its limit", () => {
    const found = changes(
      [],
      Array.from({ length: 2000 }, (_, at) => at),
    );
    expect(found.at(-1).label).toBe("1500 more");
  });
});

describe("what the plan does not show", () => {
  it("lists changes to secrets and to sensitivity", () => {
    const found = diff(
      { key: SENSITIVE, kept: SENSITIVE, mark: "x" },
      { key: SENSITIVE, kept: SENSITIVE, mark: SENSITIVE },
      { secretChanges: [["key"]], sensitivityChanges: [["mark"]] },
    );
    expect(found.changes).toMatchObject([
      { label: "key", sensitive: true, note: "the secret changes" },
      { label: "mark", note: expect.stringContaining("only its sensitivity") },
    ]);
    expect(labels(found.unchanged)).toEqual(["kept"]);
  });

  it("does not claim that a secret changes when its item may only move", () => {
    const [a, b] = ["a", "b"].map((name) => ({ name, value: SENSITIVE }));
    const secretChanges = [0, 1, 2].map((at) => ["env", at, "value"]);
    const found = diff({ env: [a, b] }, { env: [{ name: "new", value: "1" }, a, b] }, { secretChanges });
    expect(found.changes).toMatchObject([
      { label: "env[0]", kind: "added" },
      { label: "env", note: expect.stringContaining("or only moves") },
    ]);
  });

  it("shows a real change beside the hole in a value that whyplan worked out", () => {
    const workedOut = '{"Action":["get","put"],"Port":(known after apply),"Resource":"(known after apply)/*"}';
    const found = changes('{"Action":["get"],"Port":1,"Resource":"arn/*"}', { $: "unknown", workedOut });
    expect(found).toMatchObject([
      { label: "v.Action[1]", afterText: '"put"', workedOut: true, unknown: false },
      { label: "v.Port", afterText: "(known after apply)", workedOut: true, unknown: true },
      { label: "v.Resource", afterText: '"(known after apply)/*"', workedOut: true, unknown: true },
    ]);
  });

  it("turns the hints of an unknown into a note", () => {
    expect(diff({}, { v: { $: "unknown", prefix: "app-" } }).computed[0].note).toBe('will start with "app-"');
  });

  it("does not call a withheld value unchanged when a link says that it changes", () => {
    const found = diff({ v: { $: "hidden" } }, { v: { $: "hidden" } }, {}, [{ to: 0, into: ["v"] }]);
    expect(labels(found.changes)).toEqual(["v"]);
    expect(diff(undefined, undefined).withheld).toBe(true);
  });
});

it("shows drift, but not a refresh that only swaps null and empty", () => {
  const now = { size: 2, tags: {} };
  const found = diff(now, { ...now, size: 1 }, { drift: { action: "update", before: { size: 1, tags: null } } });
  expect(labels(found.drift)).toEqual(["size"]);
});
