import { expect, it } from "vitest";
import { instance, stackOf, UNKNOWN } from "../../../fixtures/sketch.ts";
import { CauseKindSchema } from "../../model/cause.ts";
import { plainText } from "../phrase.ts";
import { explanationOf } from "./explanation.ts";

const texts = (steps) => steps.map((step) => plainText(step.text));
const story = (stack, position) => texts(explanationOf(stack, position).chains[0].steps);
const root = instance("t.root", "update", { before: { size: 4 }, after: { size: 8 } });
const rootLink = { to: 0, into: ["size"] };
const reader = instance("t.reader", "replace", {
  before: { zone: "a" },
  after: { zone: UNKNOWN },
  replacePaths: [["zone"]],
});

it("says what a variable gives and what the resource has", () => {
  expect(story(stackOf([root], [rootLink], { before: 4, after: 8 }), 0)).toEqual([
    "var.size gives 8, and t.root has 4.",
    "It is updated in place.",
  ]);
});

it("does not say that a variable holds a value which it only leads to", () => {
  expect(story(stackOf([root], [rootLink]), 0)[0]).toBe("var.size leads to 8, and t.root has 4.");
});

it("names a literal in the block itself as a change to that block", () => {
  const stack = stackOf([root], [rootLink], { name: "size", owner: "t.root" });
  expect(story(stack, 0)[0]).toBe("t.root is updated: size goes from 4 to 8.");
});

it("words each kind of cause in its own way", () => {
  const firstSteps = CauseKindSchema.options.map((kind) => story(stackOf([root], [{ to: 0 }], { kind }), 0)[0]);
  expect(new Set(firstSteps).size).toBe(CauseKindSchema.options.length);
});

it("words a guess as one, with its reason and the input that would make it certain", () => {
  const guess = {
    to: 1,
    from: [0],
    into: ["zone"],
    after: 0,
    evidence: "inferred",
    hiddenBy: "local",
    edit: "possible",
  };
  const stack = stackOf([root, reader], [rootLink, guess]);
  stack.causes[0].certainty = "likely";
  stack.detail.configuration = "references";
  const [first, second] = story(stack, 1);
  expect(first).toContain("var.size probably leads to 8");
  expect(second).toMatch(/probably takes t\.root\.id.*cannot see inside a local/);
  expect(explanationOf(stack, 1).caveats.map(plainText)).toEqual([
    expect.stringContaining("open the saved plan"),
    expect.stringContaining("would not show an edit"),
  ]);
});

it("follows the link that forces the replacement, even when another is surer", () => {
  const stack = stackOf(
    [root, reader],
    [
      rootLink,
      { to: 1, from: [0], into: ["note"], after: 0, evidence: "stated" },
      { to: 1, from: [0], path: ["zone"], into: ["zone"], after: 0, forces: true, edit: "none" },
    ],
  );
  expect(explanationOf(stack, 1).chains[0].links).toEqual([0, 2]);
  expect(story(stack, 1).at(-1)).toBe('An unknown zone forces replacement, even if it turns out to be "a" again.');
});

it("folds the middle of a chain of 10,000 and says so", () => {
  const positions = Array.from({ length: 10_000 }, (_, at) => at);
  const stack = stackOf(
    positions.map((at) => instance(`t.n${at}`, "update")),
    positions.map((at) => (at === 0 ? rootLink : { to: at, from: [at - 1], into: ["input"], after: at - 1 })),
  );
  expect(explanationOf(stack, 9999).chains[0].links).toHaveLength(10_000);
  expect(story(stack, 9999)).toHaveLength(12);
  expect(story(stack, 9999)[5]).toContain("9,990 more steps");
  expect(explanationOf(stack, 0).effects).toHaveLength(9999);
});

it("ends a chain that loops", () => {
  const stack = stackOf(
    [root, reader],
    [
      { to: 0, from: [1], after: 1 },
      { to: 1, from: [0], after: 0 },
    ],
  );
  expect(explanationOf(stack, 1).chains[0].links).toEqual([0, 1]);
});

it("says why an instance stays", () => {
  const stack = stackOf(
    [root, instance("t.still", "no-op")],
    [
      rootLink,
      { kind: "same", to: 1, from: [0], into: ["parent"], back: undefined },
      { kind: "ignored", to: 1, from: [0], path: ["size"], into: ["count"], back: undefined },
    ],
  );
  expect(texts(explanationOf(stack, 1).whyNot)).toEqual([
    "count takes t.root.size, which changes, but ignore_changes covers it.",
    "parent takes t.root.id, which stays the same although that resource is updated.",
  ]);
  expect(explanationOf(stack, 0).effects).toEqual([]);
});

it("shows an action and a reason from a newer CLI as they are", () => {
  const stack = stackOf([{ ...instance("t.a", "teleport", { reason: "because_why_not" }), causes: [] }]);
  expect(explanationOf(stack, 0).action).toBe("teleport");
  expect(plainText(explanationOf(stack, 0).caveats[0])).toContain("because_why_not");
});
