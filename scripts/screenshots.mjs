// Makes the pictures in docs/images/ from the built app. Run `npm run build` first.
// Arguments name the pictures to make; with none, it makes all.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { chromiumPath } from "./chromium.mjs";
import { root } from "./run.mjs";

const ONE_TAG = "aws/deferred-module-depends-on/plan.tfplan";

/**
 * `before` is the earlier configuration, `lens` is the name on a tab, `find` is typed into the search, and `target` into the what-if.
 * `open` is a place to open in the Source lens, and `edits` gives a new line for each line that has a text there.
 */
const PICTURES = [
  { name: "causes", fixture: ONE_TAG, find: "aws_subnet.private" },
  { name: "pull-request", fixture: "aws/shop-pr/plan.tfplan" },
  {
    name: "diff",
    fixture: "aws/shop-pr/plan.tfplan",
    before: "aws/shop-pr/before",
    lens: "Source",
    open: "main.tf:34",
  },
  {
    name: "source",
    fixture: "aws/shop-pr/plan.tfplan",
    lens: "Source",
    open: "main.tf:34",
    edits: { invoices: 'buckets = ["media"]' },
  },
  { name: "deferred-reads", fixture: "features/deferred-reads/plan.tfplan", lens: "Deferred reads" },
  { name: "unknowns", fixture: "aws/shop-pr/plan.tfplan", lens: "Unknowns", find: 'aws_subnet.private["b"]' },
  {
    name: "targeting",
    fixture: "aws/target-api-deployment/plan.tfplan",
    lens: "Targeting",
    find: "aws_lambda_function",
  },
  { name: "what-if", fixture: ONE_TAG, lens: "Targeting", target: "module.zones.aws_subnet.private" },
  { name: "apply-order", fixture: "aws/shop-pr/plan.tfplan", lens: "Apply order" },
];

async function take(browser, { name, fixture, before, lens, open, edits = {}, find, target }) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, reducedMotion: "reduce" });
  await page.goto(pathToFileURL(join(root, "dist/index.html")).href);
  await page.locator("input[type=file]").setInputFiles(join(root, "fixtures", fixture));
  await page.getByRole("button", { name: "Fit" }).waitFor();
  if (before) {
    await page.getByRole("button", { name: "Add the earlier configuration" }).first().click();
    await page.getByLabel("Earlier configuration: add folder").setInputFiles(join(root, "fixtures", before));
    await page.getByRole("dialog").getByText("before/").first().waitFor();
    await page.getByRole("button", { name: "Close", exact: true }).click();
  }
  if (lens) await page.getByRole("navigation", { name: "Lenses" }).getByRole("button", { name: lens }).click();
  if (open) await page.getByRole("button", { name: open, exact: true }).first().click();
  for (const [old, text] of Object.entries(edits)) {
    await page.locator(".cm-line", { hasText: old }).click({ position: { x: 2, y: 8 } });
    for (const key of ["End", "Shift+Home"]) await page.keyboard.press(key);
    await page.keyboard.insertText(text);
  }
  if (find) {
    await page.getByRole("banner").getByRole("combobox").fill(find);
    await page.keyboard.press("Enter");
  }
  if (target) {
    await page.getByLabel("Address", { exact: true }).fill(target);
    await page.keyboard.press("Enter");
  }
  if (Object.keys(edits).length > 0) {
    await page
      .getByRole("region", { name: "Prediction" })
      .getByText(/\d new/)
      .waitFor();
    await page.waitForTimeout(1500);
    await page.keyboard.press("ArrowLeft");
  }
  // The worker answers a moment after the last step.
  await page.waitForTimeout(1500);
  await page.screenshot({ path: join(root, "docs/images", `${name}.png`) });
  await page.close();
}

// Text smoothed in grey looks right on any screen, and makes a smaller file.
const browser = await chromium.launch({ executablePath: chromiumPath(), args: ["--disable-lcd-text"] });
const wanted = process.argv.slice(2);
for (const picture of PICTURES) if (wanted.length === 0 || wanted.includes(picture.name)) await take(browser, picture);
await browser.close();
