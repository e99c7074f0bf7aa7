import { expect, test } from "vitest";
import { fixtureFile } from "../../../fixtures/load.ts";
import { openInputs } from "../../open/index.ts";
import { plainText } from "../phrase.ts";
import { reviewText } from "../terminal/index.ts";
import { overviewOf } from "./index.ts";
import { stacksOverview } from "./stacks.ts";

const plan = (stackName: string, name: string) => ({ file: fixtureFile(`${name}/plan.tfplan`), stackName });
const { review } = await openInputs([
  plan("dns", "features/no-changes"),
  plan("outputs", "features/outputs-only"),
  plan("prod", "aws/shop-pr"),
  { file: { name: "broken", bytes: new Uint8Array() } },
  plan("staging", "aws/shop-pr"),
  plan("failed", "features/errored"),
  plan("mail", "features/no-changes"),
]);

test("the worst comes first, and unchanged stacks stand together", () => {
  const { entries, unchanged, headline } = stacksOverview(review);
  expect(entries.map(({ name }) => name)).toEqual(["broken", "failed", "prod", "staging", "outputs"]);
  expect(unchanged.map(({ name }) => name)).toEqual(["dns", "mail"]);
  expect(headline).toMatch(/^7 stacks: .*2 unchanged, 1 failed, 1 unreadable$/);
  expect(reviewText(review, { colour: false, width: 100 })).toContain("No changes in `dns` and `mail`");
});

test("a cause that stacks share is there once, but each stack's drift is its own", () => {
  const { shared } = stacksOverview(review);
  const causes = review.stacks[2]?.causes ?? [];
  expect(shared.map(({ members }) => members.map(({ card }) => card.id))).toEqual(
    causes.filter(({ detail }) => !["drift", "unexplained"].includes(detail.kind)).map(({ id }) => [id, id]),
  );
  expect(shared.length).toBeLessThan(causes.length);
});

test("a card speaks of an edit only with a diff, and links only to https", () => {
  const [stack] = structuredClone(review.stacks.slice(2));
  const [edited, foreign, unknown] = stack?.causes ?? [];
  if (!stack || !edited || !foreign || !unknown) throw new Error("The fixture has too few causes.");
  edited.edited = [1, 2, 3].map((line) => ({ file: "main.tf", line }));
  edited.detail.edits = ["https://example.com/a#L1", "javascript:alert(1)", "https://a:b@example.com/"].map((url) => ({
    url,
  }));
  foreign.edited = [];
  unknown.edited = null;
  unknown.detail.untied = "shallow";
  const notes = overviewOf(review, stack).causes.map(({ edit }) => edit);
  expect(notes.slice(0, 4).map((note) => note?.kind)).toEqual(["edited", "elsewhere", "unknown", undefined]);
  expect(notes[0]?.lines.map(({ url }) => url)).toEqual(["https://example.com/a#L1", undefined, undefined]);
  expect(plainText(notes[2]?.text ?? [])).toMatch(/cannot tell.*shallow/);
});
