import { deflateRawSync, inflateRawSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fixtureFile } from "../../fixtures/load.ts";
import { Refusal } from "../model/refusal.ts";
import { openFiles } from "../open/index.ts";
import { explanationOf } from "../report/resource/explanation.ts";
import { reviewText } from "../report/terminal/index.ts";
import { isLocalUrl, linkTo, readFragment, readLink } from "./link.ts";
import { MAX_REVIEW_BYTES, pack, unpack } from "./pack.ts";
import { pageOf, readPage } from "./page.ts";
import { linkFit } from "./preview.ts";

const { review } = await openFiles([fixtureFile("aws/deferred-module-depends-on/plan.tfplan")]);
const packText = (text) => deflateRawSync(text).toString("base64url");
const APP = '<!doctype html><html><body><script>const end = "</body>";</script></body></html>';

function altered(change) {
  const copy = JSON.parse(JSON.stringify(review));
  change(copy.stacks[0], copy);
  return packText(JSON.stringify(copy));
}

describe("a link", () => {
  test("is raw deflate in base64url, and restores the review and the view", async () => {
    const view = new URLSearchParams({ select: 'a.b["x & (y)"]', key: "never passed on" });
    const link = linkTo("https://example.com/app/?team=1#old", review, view);
    const [, packed] = link.match(/^https:\/\/example\.com\/app\/\?team=1#review=([\w-]+)&select=[^&]+$/);
    expect(JSON.parse(inflateRawSync(Buffer.from(packed, "base64url")).toString())).toEqual(review);
    for (const text of [link, `Look at ${link}.\nThanks`, `[review](${link})`, `<${link}>`]) {
      const shared = await readLink(text);
      expect(shared.review).toEqual(review);
      expect(shared.view.get("select")).toBe('a.b["x & (y)"]');
    }
  });

  test("says that it was cut short, wherever the cut is", () => {
    const packed = pack(review);
    for (let end = 0; end < packed.length - 2; end += 37)
      expect(() => unpack(packed.slice(0, end))).toThrow(/cut short/);
    expect(() => unpack(`${packed.slice(0, 500)}…`)).toThrow(/cut short/);
  });

  test("is refused when it comes from a newer whyplan, unpacks too far or nests too deep", () => {
    expect(() => unpack(packText('{"formatVersion":99}'))).toThrow(/newer whyplan/);
    expect(() => unpack(packText(Buffer.alloc(MAX_REVIEW_BYTES + 1, " ")))).toThrow(/limit/);
    expect(() => unpack(packText("[".repeat(100_000) + "]".repeat(100_000)))).toThrow(/levels deep/);
  });

  const chained = (stack) => stack.detail.links.findIndex((link) => link.back);
  test.each([
    ["a link to no instance", (stack) => (stack.detail.links[0].to = stack.instances.length)],
    ["a link from no source", (stack) => (stack.detail.links[0].source = 999)],
    ["a link along no route", (stack) => (stack.detail.links[0].route = 999)],
    ["a source with no instance", (stack) => stack.detail.sources[0].instances.push(999)],
    ["a hop at no excerpt", (stack) => stack.detail.routes.push([{ name: "x", excerpt: 999 }])],
    ["a cause at no excerpt", (stack) => (stack.causes[0].detail.excerpt = 999)],
    ["a cause that is not listed", (stack) => stack.instances[0].causes.push("other")],
    ["a chain into nothing", (stack) => (stack.detail.links[0].back = { [stack.causes[0].id]: 999 })],
    ["a chain in a circle", (stack) => (stack.detail.links[chained(stack)].back[stack.causes[0].id] = chained(stack))],
    ["an unknown marker", (stack) => (stack.instances[0].detail.before = { a: [{ $: "other" }] })],
    ["a marker of the wrong shape", (stack) => (stack.causes[0].detail.after = { $: "number", text: {} })],
    ["an address that every object has", (stack) => (stack.instances[0].address = "constructor")],
    ["a missing field", (stack) => (stack.summary = undefined)],
  ])("is refused with %s", (_, change) => {
    expect(() => unpack(altered(change))).toThrow(/damaged/);
  });

  test("knows where it fits, and which addresses are local", () => {
    expect(linkFit("x".repeat(3_000))).toEqual({ length: 3_000, tooLongFor: [], verdict: "fine" });
    expect(linkFit("x".repeat(70_000))).toMatchObject({ verdict: "long", tooLongFor: { 2: "a GitHub comment" } });
    expect(linkFit("x".repeat(3_000_000)).verdict).toBe("unusable");
    const urls = ["file:///a.html", "http://localhost:1/", "http://127.0.0.1/", "https://localhost.example.com/"];
    expect(urls.map(isLocalUrl)).toEqual([true, true, true, false]);
    expect(() => linkTo("javascript:1", review)).toThrow(Refusal);
  });
});

describe("a mutated link is refused in words, or else can be shown in full", () => {
  function show(packed) {
    let opened: typeof review;
    try {
      opened = unpack(packed);
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
      return;
    }
    expect(reviewText(opened, { colour: false, width: 100 })).not.toBe("");
    for (const stack of opened.stacks) for (const index of stack.instances.keys()) explanationOf(stack, index);
  }
  const settings = { seed: 6, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };

  test("in its characters", () => {
    const packed = pack(review);
    const edit = fc.property(fc.nat(packed.length), fc.nat(8), fc.string({ maxLength: 4 }), (at, cut, put) =>
      show(packed.slice(0, at) + put + packed.slice(at + cut)),
    );
    fc.assert(edit, settings);
  });

  test("in its JSON", () => {
    const pathsIn = (data, path) =>
      Object.entries(data ?? {}).flatMap(([key, part]) => [
        [...path, key],
        ...(typeof part === "object" && key !== "before" && key !== "after" ? pathsIn(part, [...path, key]) : []),
      ]);
    const odd = fc.constantFrom(undefined, "", "__proto__", "constructor", [], {}, { $: "unknown" }, { $: 1 });
    const value = fc.oneof(fc.integer({ min: -2, max: 30 }), odd, fc.jsonValue({ maxDepth: 2 }));
    const edit = fc.property(fc.constantFrom(...pathsIn(review, [])), value, (path, put) =>
      show(
        altered((_, whole) => {
          path.slice(0, -1).reduce((at, key) => at[key], whole)[path.at(-1)] = put;
        }),
      ),
    );
    fc.assert(edit, settings);
  });
});

describe("a page", () => {
  test("restores the review and the view, unless the address has another view", async () => {
    const { html } = await pageOf(APP, review, { view: new URLSearchParams({ lens: "order" }) });
    expect(html).toMatch(
      /"<\/body>";<\/script><script id="review" type="application\/octet-stream">[\w-]+<\/script><\/body>/,
    );
    const shared = await readPage(html);
    expect([shared.review, `${shared.view}`]).toEqual([review, "lens=order"]);
    const embedded = html.match(/octet-stream">([\w-]+)/)[1];
    expect(`${(await readFragment("#lens=causes", embedded)).view}`).toBe("lens=causes");
  });

  test("made from a page holds no earlier review", async () => {
    const earlier = await pageOf(APP, review, { encrypt: true });
    expect(await pageOf(earlier.html, review)).toEqual(await pageOf(APP, review));
  });

  test("that is encrypted opens with its key alone", async () => {
    const [page, other] = [await pageOf(APP, review, { encrypt: true }), await pageOf(APP, review, { encrypt: true })];
    expect(page.html).not.toContain(page.fragment.slice(5));
    expect(page.html).not.toContain(pack(review).slice(0, 20));
    expect((await readPage(page.html, page.fragment)).review).toEqual(review);
    await expect(readPage(page.html)).rejects.toThrow(/no key/);
    await expect(readPage(page.html, other.fragment)).rejects.toThrow(/wrong key/);
    await expect(readPage(page.html, page.fragment.slice(0, 20))).rejects.toThrow(/wrong key/);
  });

  test("says when it is cut short or holds no review", async () => {
    await expect(readPage((await pageOf(APP, review)).html.slice(0, -100))).rejects.toThrow(/review was cut short/);
    await expect(readPage(APP)).rejects.toThrow(/holds no review/);
  });
});

test("a review that is too long for a string is refused, with the way to share less", () => {
  const toJSON = () => "x".repeat(2 ** 30);
  const advice = expect.stringContaining("--values changed");
  expect(() => pack({ ...review, toJSON })).toThrow(expect.objectContaining({ advice }));
});
