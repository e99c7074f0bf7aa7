// Makes the pictures in docs/images/ from the built app. Run `npm run build` first.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { chromiumPath } from "./chromium.mjs";
import { root } from "./run.mjs";

const ONE_TAG = "aws/deferred-module-depends-on/plan.tfplan";

/** `lens` is the name on a tab, and `find` is typed into the search. */
const PICTURES = [
  { name: "start" },
  { name: "causes", fixture: ONE_TAG, find: "aws_subnet.private" },
  { name: "causes-dark", fixture: ONE_TAG, find: "aws_subnet.private", colorScheme: "dark" },
  { name: "pull-request", fixture: "aws/shop-pr/plan.tfplan" },
  { name: "everything", fixture: "aws/shop-pr/plan.tfplan", lens: "Everything" },
];

async function take(browser, { name, fixture, lens, find, colorScheme = "light" }) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, colorScheme, reducedMotion: "reduce" });
  await page.goto(pathToFileURL(join(root, "dist/index.html")).href);
  if (fixture) {
    await page.locator("input[type=file]").setInputFiles(join(root, "fixtures", fixture));
    await page.getByRole("button", { name: "Fit" }).waitFor();
  }
  if (lens) await page.getByRole("navigation", { name: "Lenses" }).getByRole("button", { name: lens }).click();
  if (find) {
    await page.getByRole("combobox").fill(find);
    await page.keyboard.press("Enter");
  }
  // The workers answer, and the canvas draws, a moment after the last step.
  await page.waitForTimeout(1500);
  await page.screenshot({ path: join(root, "docs/images", `${name}.png`) });
  await page.close();
}

const browser = await chromium.launch({ executablePath: chromiumPath() });
for (const picture of PICTURES) await take(browser, picture);
await browser.close();
