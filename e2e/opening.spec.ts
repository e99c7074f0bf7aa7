import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { fixtureFile, fixturePath } from "../fixtures/load.ts";
import { openFiles } from "../src/open/index.ts";
import { linkTo } from "../src/share/link.ts";
import { pageOf } from "../src/share/page.ts";
import { APP_URL, expect, ONE_TAG, SHOP, STATE, test } from "./app.ts";

const ONE_TAG_JSON = "aws/deferred-module-depends-on/plan.json";
const text = (name: string, content: string) => ({ name, bytes: new TextEncoder().encode(content) });
const reviewOf = async (name: string) => (await openFiles([fixtureFile(name)])).review;

test("the file picker opens a plan", async ({ app, page }) => {
  await page.locator("input[type=file]").setInputFiles(fixturePath(ONE_TAG_JSON));
  await expect(app.headline).toHaveText("4 changes, 1 cause");
});

test("every example opens in one click", async ({ app, page }) => {
  test.slow();
  const examples = page.getByRole("listitem").getByRole("button", { name: "?" });
  const count = await examples.count();
  expect(count).toBeGreaterThan(2);
  for (let index = 0; index < count; index++) {
    await examples.nth(index).click();
    await app.expectDrawn(1);
    const stacks = page.getByRole("region", { name: "Apply order of the stacks" });
    await expect(app.graph.locator("[data-shape]").or(stacks).first()).toBeVisible();
    await page.reload();
  }
});

test("pasted plan JSON opens", async ({ app }) => {
  await app.paste(readFileSync(fixturePath(ONE_TAG_JSON), "utf8"));
  await expect(app.headline).toHaveText("4 changes, 1 cause");
});

test("a folder dropped after plan JSON becomes its source", async ({ app, page, context }) => {
  await app.open(ONE_TAG_JSON);
  await expect(page.getByRole("banner")).toContainText("without source");
  const browser = await context.newCDPSession(page);
  const data = { items: [], files: [fixturePath("aws/deferred-module-depends-on/after")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 700, y: 700, data });
  }
  await expect(page.getByRole("banner")).toContainText("with source");
  await expect(app.explanation).toContainText("modules/zones/main.tf");
});

test("a link restores its view, opened or pasted", async ({ app, page }) => {
  const view = new URLSearchParams({ lens: "everything", select: "aws_vpc.main", action: "update" });
  await page.goto(linkTo(APP_URL, await reviewOf(ONE_TAG_JSON), view));
  await expect(app.selected).toHaveText("aws_vpc.main");
  await expect(app.lens("Everything")).toHaveAttribute("aria-pressed", "true");
  await expect(app.headline).toHaveText(/^1 of \d+ resources$/);
  await app.paste(linkTo(APP_URL, await reviewOf(STATE)));
  await expect(app.headline).toContainText("10 resources");
});

test("a page opens the review that it holds", async ({ app, page }, testInfo) => {
  const path = testInfo.outputPath("review.html");
  const { html } = await pageOf(readFileSync(new URL(APP_URL), "utf8"), await reviewOf(ONE_TAG_JSON));
  writeFileSync(path, html);
  await page.goto(pathToFileURL(path).href);
  await expect(app.headline).toHaveText("4 changes, 1 cause");
});

test("each refusal says what to do, and leaves the open plan open", async ({ app, page }) => {
  const cutOff = { name: "cut.json", bytes: fixtureFile(ONE_TAG_JSON).bytes.slice(0, 9000) };
  const refusals = [
    ["other-inputs/plan-stream.jsonl", /log/i],
    ["features/drift/after/main.tf", /Terraform configuration/],
    ["other-inputs/tofu-encrypted.tfplan", /encrypted/i],
    [text("bookmark", '{"remote_plan_format":1,"run_id":"run-1","hostname":"example.test"}'), /HCP|bookmark/i],
    [text("empty.json", ""), /empty/i],
    [cutOff, /cut off/i],
    [text("package.json", '{"name":"shop"}'), /JSON/],
  ] as const;
  await app.open(ONE_TAG);
  for (const [file, words] of refusals) {
    await app.drop(file);
    await expect(page.getByRole("alert")).toContainText(words);
    await expect(page.getByRole("alert").locator("code").first()).toContainText(/terraform|tofu/);
    await page.getByRole("button", { name: "Dismiss" }).click();
  }
  await app.card(/^aws_vpc\.main/).click();
  await expect(app.selected).toHaveText("aws_vpc.main");
});

test("Cancel leaves the open plan open", async ({ app, page }) => {
  await app.open(ONE_TAG);
  // From here on, a request to read never reaches its worker.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, transfer) {
      if (message.path?.[0] !== "open") post.call(this, message, transfer);
    };
  });
  await app.drop(SHOP);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("status")).toHaveCount(0);
  await app.card(/^aws_vpc\.main/).click();
  await expect(app.selected).toHaveText("aws_vpc.main");
});

test("a dead worker gives a message, and the next file opens", async ({ app, page }) => {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function () {
      Worker.prototype.postMessage = post;
      this.dispatchEvent(new ErrorEvent("error"));
    };
  });
  await app.drop(ONE_TAG);
  await expect(page.getByRole("alert")).toContainText("has stopped");
  await app.open(ONE_TAG);
});
