import { readFileSync } from "node:fs";
import { fixtureJson } from "../fixtures/load.ts";
import { APP_URL, expect, jsonFile, ONE_TAG, SHOP, test } from "./app.ts";

test("the first picture waits for no report of its pane's size, and for no second worker", async ({ app, page }) => {
  await page.evaluate(() => {
    ResizeObserver.prototype.observe = () => {};
    window.Worker = class extends EventTarget {
      postMessage() {}
    };
  });
  await page.getByRole("button", { name: "What did -target pull in?" }).click();
  await app.expectDrawn(1);
  await expect(app.card("Asked for")).toBeVisible();
});

test("a plan that overtakes the warm-up is drawn, and stays the open one", async ({ app, page }) => {
  await page.addInitScript(() => {
    // The first file that the page reads is the warm-up's.
    const read = Blob.prototype.arrayBuffer;
    Blob.prototype.arrayBuffer = async function () {
      Blob.prototype.arrayBuffer = read;
      const bytes = await read.call(this);
      return new Promise((resolve) => Object.assign(window, { goOn: () => resolve(bytes) }));
    };
  });
  await page.reload();
  await page.waitForFunction(() => "goOn" in window);
  await app.open(SHOP);
  const headline = await app.headline.innerText();
  await page.evaluate(() => window.goOn());
  await app.lens("Targeting").click();
  await expect(app.headline).toHaveText("Not targeted");
  await app.lens("Causes").click();
  await expect(app.headline).toHaveText(headline);
});

test("the editor is evaluated only for the Source lens", async ({ app, page }) => {
  const evaluated = () => page.evaluate(() => Object.keys(whyplanParts));
  await app.open(ONE_TAG);
  expect(await evaluated()).not.toContain("./Editor.js");
  await app.lens("Source").click();
  await expect.poll(evaluated).toContain("./Editor.js");
});

test("YAML is loaded in the middle of the call that needs it", async ({ app }) => {
  const plan = fixtureJson("aws/deferred-module-depends-on/plan.json");
  const { address, change } = plan.resource_changes.find(({ change }) => change.actions[0] === "update");
  change.before.values = "image:\n  tag: one\n  pull: always\n";
  change.after.values = "image: { pull: always, tag: two }\n";
  await app.open(jsonFile(plan));
  await app.find(address);
  await expect(app.explanation).toContainText("values.image.tag");
});

test("the app holds each WebAssembly module once", () => {
  expect(readFileSync(new URL(APP_URL), "utf8").match(/;base64,AGFzbQ/g)).toHaveLength(2);
});

test("no part makes an error while it loads, for whose stack V8 would parse the worker's script again", async ({
  app,
}) => {
  const made = await app.page.evaluate(() => {
    const spy = `const made = [];
      const note = (type, words) => (made.push(words[0]), new type(...words));
      Error = new Proxy(Error, { construct: note, apply: (type, _, words) => note(type, words) });`;
    const parts = Array.from(document.querySelectorAll("script[data-worker]"), ({ text }) => text);
    const worker = new Worker(URL.createObjectURL(new Blob([spy, ...parts, ";postMessage(made)"])));
    return new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data)));
  });
  expect(made).toEqual([]);
});
