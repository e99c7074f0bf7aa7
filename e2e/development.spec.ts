import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { createServer } from "vite";
import { fixturePath } from "../fixtures/load.ts";
import { App, ONE_TAG } from "./app.ts";

test("under npm start, Download page gives a page that opens", async ({ page }) => {
  test.slow();
  const root = fixturePath("..");
  const server = await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  try {
    await page.goto((await server.listen()).resolvedUrls.local[0]);
    const app = new App(page);
    await app.button("Choose files").waitFor({ timeout: 120_000 });
    await app.drop(ONE_TAG);
    await app.headline.waitFor({ timeout: 120_000 });
    await app.share("Page");
    page.setDefaultTimeout(120_000);
    await page.goto(pathToFileURL(await app.downloaded("Download page")).href);
    await expect(app.headline).toHaveText("4 changes, 1 cause");
  } finally {
    await server.close();
  }
});
