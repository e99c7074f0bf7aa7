import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { cases, fixtureFile, fixtureFolder, fixtureJson, hasFixture } from "../../fixtures/load.ts";
import { reviewOf } from "../library.ts";
import { Refusal } from "../model/refusal.ts";
import { kindOf } from "../read/kinds.ts";
import { linkTo } from "../share/link.ts";
import { parseReview } from "../share/pack.ts";
import { pageOf } from "../share/page.ts";
import { openFiles, openFragment } from "./index.ts";

const saved = fixtureFile("features/basic-actions/plan.tfplan");
const json = fixtureFile("features/basic-actions/plan.json");
const file = (name, content) => ({ name, bytes: Buffer.from(content) });
const namesIn = ({ review }) => review.stacks.map((stack) => stack.detail.name);

test("whyplan's own exports open as the review that they were made from, however they were saved", async () => {
  const { review } = await openFiles([saved]);
  const link = linkTo("https://example.com/", review);
  const { formatVersion, stacks, detail } = review;
  const sorted = JSON.stringify({ detail, formatVersion, stacks }, null, 2);
  for (const text of [JSON.stringify(review), sorted, `${link}\r\n`, (await pageOf("<!doctype html>", review)).html]) {
    for (const bytes of [text, gzipSync(text), Buffer.from(`\uFEFF${text}`, "utf16le")]) {
      const opened = await openFiles([file("x", bytes)]);
      expect([opened.review, opened.canReveal]).toEqual([review, false]);
    }
  }
  expect((await openFragment(new URL(link).hash)).review).toEqual(review);
  expect(await openFragment("#lens=causes")).toBeUndefined();
});

test("every real plan is recognised, and gives a Review that passes the checks on shared ones", async () => {
  for (const name of cases()) {
    for (const [stem, kind] of Object.entries({ "plan.tfplan": "saved-plan", "plan.json": "plan-json" })) {
      if (!hasFixture(`${name}/${stem}`)) continue;
      const input = fixtureFile(`${name}/${stem}`);
      expect([input.name, kindOf(input.bytes)]).toEqual([input.name, kind]);
      const { review } = await openFiles([input]);
      expect(() => parseReview(JSON.stringify(review)), input.name).not.toThrow();
    }
  }
});

describe("several inputs", () => {
  test("give one Review, with an unreadable one listed", async () => {
    const opened = await openFiles([saved, file("empty.tfplan", ""), fixtureFile("other-inputs/state-v4.tfstate")]);
    expect(namesIn(opened)).toEqual([saved.name, "other-inputs/state-v4.tfstate"]);
    expect(opened.review.detail.unreadable).toEqual([
      { name: "empty.tfplan", message: expect.stringMatching(/empty/) },
    ]);
  });

  test("are refused when none can be read", async () => {
    await expect(openFiles([file("a", ""), file("b", "{}")])).rejects.toThrow(/None of the 2 files.*a: .*b: /);
  });
});

describe("a dropped folder", () => {
  test("gives its source to its plan, and its other files are not taken for plans", async () => {
    const sources = fixtureFolder("aws/shop-pr/after").map(({ name, bytes }) => ({ name: `shop/${name}`, bytes }));
    const plan = file("plan.json", fixtureFile("aws/shop-pr/plan.json").bytes);
    const { review } = await openFiles([plan, ...sources, file("shop/README.md", "# Shop")]);
    expect(review.stacks.map((stack) => stack.detail.configuration)).toEqual(["source"]);
    expect(review.detail.unreadable).toEqual([]);
    await expect(openFiles(sources)).rejects.toThrow(/no plan or state/);
  });

  test("is searched by content, and its stacks are named by their folders", async () => {
    const opened = await openFiles([
      file("live/app/.terragrunt-cache/x/y/modules/app/tfplan", saved.bytes),
      file("live/db/default.tfplan", saved.bytes),
      file("live/db/default.json", json.bytes),
      file("live/db/staging.tfplan", saved.bytes),
      file("live/db/.terraform/modules/m/test.tfplan", saved.bytes),
      file("live/net/anything.gz", gzipSync(json.bytes)),
      file("live/net/package.json", '{"name":"x"}'),
      file("live/net/terraform.tfstate", fixtureFile("other-inputs/state-v4.tfstate").bytes),
      file("live/vault/tfplan", fixtureFile("other-inputs/tofu-encrypted.tfplan").bytes),
    ]);
    expect(namesIn(opened)).toEqual(["live/app", "live/db/default.tfplan", "live/db/staging.tfplan", "live/net"]);
    expect(opened.review.detail.unreadable).toMatchObject([{ name: "live/vault", message: /encrypted/ }]);
  });
});

test("an unexpected error becomes a refusal that does not quote it", async () => {
  const broken = {
    name: "plan",
    get bytes() {
      throw new TypeError("hunter2");
    },
  };
  const refusal = await openFiles([broken]).catch((error) => error);
  expect(refusal).toBeInstanceOf(Refusal);
  expect(refusal.message + refusal.advice).not.toContain("hunter2");
});

test("someone who opened the plan itself can reveal a masked value", async () => {
  const { review, reveal, canReveal } = await openFiles([fixtureFile("features/secrets/plan.tfplan")]);
  const { canaries } = fixtureJson("features/secrets/truth.json");
  const revealed = JSON.stringify(review.stacks[0].instances.map((_, instance) => reveal(0, instance, [])));
  expect(canReveal).toBe(true);
  expect(canaries.some((canary) => revealed.includes(canary))).toBe(true);
  expect(reveal(0, 999, [])).toBeUndefined();
});

test("the library reads bytes, with or without source", async () => {
  const { bytes } = fixtureFile("aws/shop-pr/plan.json");
  const review = await reviewOf(bytes, { name: "shop", sources: fixtureFolder("aws/shop-pr/after") });
  expect(review.stacks[0].detail).toMatchObject({ name: "shop", configuration: "source" });
  await expect(reviewOf(new Uint8Array())).rejects.toBeInstanceOf(Refusal);
});
