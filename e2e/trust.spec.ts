import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { deflateRawSync } from "node:zlib";
import { fixtureFile, fixtureJson, fixturePath } from "../fixtures/load.ts";
import { storageKey } from "../src/share/stored-marks.ts";
import { APP_URL, App, expect, HOSTED, ONE_TAG, SHOP, test } from "./app.ts";

const textOf = (name: string) => readFileSync(fixturePath(name), "utf8").trim();
const fragmentOf = (version: string) => new URL(textOf(`released/${version}/link.txt`)).hash;

test("the policy names no host and no inline script but the app's own", async ({ app }) => {
  const policy = await app.page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  expect(policy).toMatch(/^default-src 'none'; script-src ('sha256-[^']+' )+'wasm-unsafe-eval';/);
  expect(policy).not.toMatch(/connect-src|https?:|\*|'self'/);
});

test("its own host hears one request, even from code that tries for more", async ({ page }) => {
  const heard: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    heard.push(url);
    response.setHeader("content-type", "text/html").end(readFileSync(new URL(APP_URL)));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  try {
    const app = new App(page);
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/a/b/`);
    await app.button("Choose files").waitFor();
    await app.open(ONE_TAG);
    await app.button("Share").click();
    // A link to loopback would open for nobody else.
    await expect(app.button("Page")).toHaveAttribute("aria-pressed", "true");
    await app.downloaded("Download page");
    const tries = await page.evaluate(async () => {
      const image = Object.assign(new Image(), { src: "/image" });
      const outcomes = await Promise.allSettled([fetch("/fetch"), image.decode(), import(`${location.origin}/code`)]);
      return outcomes.map(({ status }) => status);
    });
    expect(tries).toEqual(["rejected", "rejected", "rejected"]);
    expect(heard).toEqual(["/a/b/"]);
  } finally {
    server.close().closeAllConnections();
  }
});

test("a link that is cut short, or from a newer whyplan, says so", async ({ app, page }) => {
  await app.open(ONE_TAG);
  const newer = deflateRawSync(JSON.stringify({ formatVersion: 99 })).toString("base64url");
  for (const [fragment, words] of [
    [fragmentOf("1").slice(0, 4000), "cut short"],
    [`#review=${newer}`, "newer whyplan"],
  ] as const) {
    await page.goto(APP_URL + fragment);
    await expect(page.getByRole("alert")).toContainText(words);
    await expect(app.headline).toHaveText("4 changes, 1 cause");
  }
});

for (const version of readdirSync(fixturePath("released"))) {
  test(`the link, pages and stored notes of version ${version} open`, async ({ visit }) => {
    const folder = `released/${version}`;
    const { plan, key, marks } = fixtureJson(`${folder}/expected.json`);
    async function expectMarks(app: App) {
      await expect(app.progress).toHaveAccessibleName(/^[1-9]\d* of 21 reviewed, 1 note/);
      await app.progress.click();
      await expect(app.dialog).toContainText(marks.notes[0].text);
    }
    await expectMarks(await visit(HOSTED + fragmentOf(version)));

    const plain = await visit(HOSTED);
    await plain.open(`${folder}/page.html`);
    await expectMarks(plain);

    const sealed = await visit(HOSTED);
    await sealed.drop({ ...fixtureFile(`${folder}/encrypted.html`), name: "review.html" });
    await sealed.page.getByLabel("Key").fill(key);
    await sealed.page.keyboard.press("Enter");
    await expectMarks(sealed);

    const returning = await visit(HOSTED);
    const stored = [storageKey(plan), textOf(`${folder}/stored-notes.json`)] as const;
    await returning.page.evaluate((entry) => localStorage.setItem(...entry), stored);
    await returning.open(SHOP);
    await expectMarks(returning);
  });
}
