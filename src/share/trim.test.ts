import { describe, expect, test } from "vitest";
import { fixtureFile } from "../../fixtures/load.ts";
import { openFiles } from "../open/index.ts";
import { diffOf } from "../query/diff.ts";
import { plainText } from "../report/phrase.ts";
import { explanationOf } from "../report/resource/explanation.ts";
import { reviewText } from "../report/terminal/index.ts";
import { linkTo } from "./link.ts";
import { pack, unpack } from "./pack.ts";
import { planIdOf } from "./plan-id.ts";
import { sharePreview } from "./preview.ts";
import { trim } from "./trim.ts";
import { valuesOf } from "./values.ts";

const open = async (name) => (await openFiles([fixtureFile(name)])).review;
const shop = await open("aws/shop-pr/plan.tfplan");
const pristine = JSON.stringify(shop);

/** Through a link, so that every result is validated too. */
const shared = (review, trimming) => unpack(pack(trim(review, { values: "all", source: true, ...trimming }).review));

function story(stack, address) {
  const { chains } = explanationOf(
    stack,
    stack.instances.findIndex((one) => one.address === address),
  );
  return chains.map(({ steps }) => steps.map(({ text, excerpt }) => [plainText(text), excerpt]));
}

async function planWith(changes) {
  const resource_changes = Object.entries(changes).map(([name, change]) => ({
    address: `thing_box.${name}`,
    mode: "managed",
    type: "thing_box",
    name,
    provider_name: "example/thing",
    change: { actions: ["update"], after_unknown: {}, ...change },
  }));
  const json = JSON.stringify({ format_version: "1.2", terraform_version: "1.9.0", resource_changes });
  return (await openFiles([{ name: "plan.json", bytes: Buffer.from(json) }])).review;
}

test("the default link for a pull request is short, says what it lacks, and keeps every change", () => {
  const review = shared(shop, { values: "changed" });
  expect(linkTo("https://example.com/whyplan/", review).length).toBeLessThan(16_000);
  expect(review.detail.omitted).toEqual(["unchanged-values"]);
  const changed = ({ stacks: [stack] }) =>
    stack.instances.map((_, at) => diffOf(stack, at).changes.map(({ label, kind }) => [label, kind]));
  expect(changed(review)).toEqual(changed(shop));
  expect(sharePreview(review).resourcesWithValues).toBeLessThan(sharePreview(shop).resourcesWithValues);
});

test("without values or source, only the structure is left", () => {
  const bare = shared(shop, { values: "none" });
  expect(valuesOf(bare.stacks[0])).toEqual([]);
  expect(JSON.stringify(bare)).not.toMatch(/"(before|after|text|fingerprint)":/);
  expect(bare.stacks[0].detail.links).toEqual(shop.stacks[0].detail.links);
  expect(sharePreview(shared(shop, { source: false }))).toMatchObject({ excerpts: 0, omitted: ["source"] });
});

test("no trimming changes the plan's id or the review that it is given, and each can be shown", async () => {
  const [stack] = shop.stacks;
  const hide = [{ address: "*", path: ["tags"] }];
  for (const trimming of [{ values: "changed" }, { values: "none" }, { hide }, { cause: stack.causes[0].id }]) {
    const review = shared(shop, trimming);
    expect(planIdOf(review.stacks[0])).toBe(planIdOf(stack));
    expect(reviewText(review, { colour: false, width: 100 })).toMatch(/cause/);
  }
  expect(JSON.stringify(shop)).toBe(pristine);
  const sized = async (size) => planIdOf((await planWith({ a: { before: { size: 1 }, after: { size } } })).stacks[0]);
  expect(await sized(2)).toBe(await sized(2));
  expect(await sized(2)).not.toBe(await sized(3));
});

describe.each(["aws/shop-pr/plan.tfplan", "causal/03-indigo/plan.tfplan", "causal/05-cedar/plan.json"])(
  "%s",
  (name) => {
    test("one resource, or one cause, tells the same story as the whole", async () => {
      const whole = await open(name);
      const [stack] = whole.stacks;
      const changed = stack.instances.filter(({ causes }) => causes.length > 0);
      expect(changed.length).toBeGreaterThan(0);
      for (const { address } of changed.slice(0, 25)) {
        const [part] = shared(whole, { address }).stacks;
        expect(part.instances.length).toBeLessThan(stack.instances.length);
        expect(story(part, address)).toEqual(story(stack, address));
      }
      for (const { id } of stack.causes) {
        const review = shared(whole, { cause: id });
        expect(review.detail.omitted).toEqual(["other-changes"]);
        const affected = (from) => from.instances.filter(({ causes }) => causes.includes(id));
        expect(affected(review.stacks[0])).toEqual(affected(stack));
      }
    });
  },
);

test("notes on what is left out do not travel, nor does the fingerprint of a hidden change", async () => {
  const change = { before: { size: 1 }, after: { size: 2 } };
  const plain = await planWith({ a: change, b: change });
  const [a, b] = ["a", "b"].map((name) => ({ plan: planIdOf(plain.stacks[0]), address: `thing_box.${name}` }));
  const ticks = [{ on: a, done: true, at: 1, fingerprint: "print" }];
  const marks = { ticks, notes: [a, b].map((on) => ({ on, text: "note", at: 1 })) };
  const review = shared({ ...plain, detail: { ...plain.detail, marks } }, { address: a.address, values: "none" });
  expect(review.detail.marks).toEqual({ ticks: [{ on: a, done: true, at: 1 }], notes: [marks.notes[0]] });
});

describe("hiding a value", () => {
  const hiding = (address, ...path) => ({ hide: [{ address, path }] });

  test("takes its text from copies and causes, and still shows that it changes", async () => {
    const whole = await planWith({
      a: { before: { tags: [{ owner: "old-team" }], size: 1 }, after: { tags: [{ owner: 'new "team"' }], size: 1 } },
      b: { before: { text: "by old-team" }, after: { text: JSON.stringify({ by: 'new "team"' }) } },
      c: { actions: ["no-op"], before: { copy: "old-team" }, after: { copy: "old-team" } },
    });
    const review = shared(whole, hiding("*.a", "tags", "owner"));
    const [stack] = review.stacks;
    expect(JSON.stringify(review)).not.toMatch(/team/);
    expect(stack.instances[1].detail.before).toEqual({ text: "by (hidden)" });
    expect(stack.instances[0].detail).toMatchObject({ after: { size: 1 }, secretChanges: [["tags", 0, "owner"]] });
    expect(stack.instances[0].detail.fingerprint).toBeUndefined();
    expect(diffOf(stack, 0).changes.map(({ path }) => path)).toContainEqual(["tags", 0, "owner"]);
    expect(review.detail.omitted).toEqual(["some-values"]);
  });

  test("reaches into JSON strings, and leaves other text whole when the value is short", async () => {
    const whole = await planWith({
      a: { before: { policy: "{}" }, after: { policy: '{"Statement":[{"Account":"987654"}]}', n: 1 } },
      b: { before: { zone: "eu-west-1" }, after: { zone: "eu-west-1", arn: "arn:987654:x" } },
    });
    const hide = [...hiding("*.a", "policy", "Statement", 0, "Account").hide, ...hiding("*.a", "n").hide];
    const [a, b] = shared(whole, { hide }).stacks[0].instances;
    expect(a.detail.after).toEqual({ policy: { $: "hidden" }, n: { $: "hidden" } });
    expect(b.detail.after).toEqual({ zone: "eu-west-1", arn: "arn:(hidden):x" });
  });

  test("takes it from what `jsonencode`, `urlencode` and `base64encode` make of it", async () => {
    const copies = ['{"owner":"R\\u0026D alice"}', "?owner=R%26D+alice", btoa("#!/bin/sh\nOWNER='R&D alice'")];
    const whole = await planWith({
      a: { before: {}, after: { owner: "R&D alice" } },
      b: { before: {}, after: { copies } },
    });
    expect(shared(whole, hiding("*.a", "owner")).stacks[0].instances[1].detail.after).toEqual({
      copies: ['{"owner":"(hidden)"}', "?owner=(hidden)", "(hidden)"],
    });
  });

  test("takes it from source, drift and worked-out values of real plans", async () => {
    let tried = 0;
    for (const whole of [shop, await open("features/drift/plan.tfplan"), await open("causal/03-indigo/plan.tfplan")]) {
      for (const { address, detail } of whole.stacks[0].instances
        .filter(({ action }) => action !== "no-op")
        .slice(0, 8)) {
        const texts = Object.entries(detail.before ?? {}).filter(
          ([, text]) => /^[\w./-]{8,}$/.test(text) && typeof text === "string",
        );
        for (const [key, text] of texts.slice(0, 3)) {
          const { review, hiddenTextRemains } = trim(whole, { values: "all", source: true, ...hiding(address, key) });
          const [stack] = review.stacks;
          const values = JSON.stringify([valuesOf(stack), stack.detail.excerpts.map((excerpt) => excerpt.text)]);
          if (!hiddenTextRemains) expect(JSON.stringify(review)).not.toContain(text);
          expect(values.replace(/"[^"]*":/g, "")).not.toContain(text);
          tried++;
        }
      }
    }
    expect(tried).toBeGreaterThan(10);
  });

  test("warns when the text is also a name, and refuses a choice that matches nothing", async () => {
    const whole = await planWith({ falcon: { before: { name: "x" }, after: { name: "falcon" } } });
    expect(trim(whole, { values: "all", source: true, ...hiding("*", "name") }).hiddenTextRemains).toBe(true);
    expect(() => shared(whole, hiding("*", "nmae"))).toThrow(/no value to hide at nmae/);
  });
});
