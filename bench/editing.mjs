// Times a keystroke in the Source lens until its prediction is drawn, beside the opening of the same plan.

import { join } from "node:path";
import { root } from "../scripts/run.mjs";
import { input } from "./inputs.mjs";
import { median, ms, printTable, RUNS } from "./measure.mjs";
import { APP, inFreshPage, PAUSE, timeToMark, withBrowser } from "./page.mjs";

const MARK = "whyplan:predicted";
const DIGITS = [..."1234589"];

async function timeOfKey(page, key) {
  await page.evaluate((name) => {
    performance.clearMarks(name);
    addEventListener("keydown", ({ timeStamp }) => Object.assign(globalThis, { pressedAt: timeStamp }), { once: true });
  }, MARK);
  await page.keyboard.press(key);
  await page.waitForFunction((name) => performance.getEntriesByName(name).length > 0, MARK, { polling: 250 });
  return page.evaluate((name) => performance.getEntriesByName(name)[0].startTime - globalThis.pressedAt, MARK);
}

/** Types one digit after another over the last character of a text in main.tf. */
async function openAndType(page, plan, text) {
  const opening = await timeToMark(page, plan, "whyplan:drawn");
  await page.getByRole("navigation", { name: "Lenses" }).getByRole("button", { name: "Source" }).click();
  const editor = page.getByRole("textbox", { name: /^Source of/ });
  await editor.waitFor();
  await page.waitForTimeout(PAUSE);
  await page.getByRole("navigation", { name: "Files" }).getByTitle("main.tf").first().click();
  await editor.press("Control+f");
  await page.keyboard.type(text);
  for (const key of ["Enter", "Escape", "ArrowRight"]) await page.keyboard.press(key);
  const keys = [];
  for (const digit of DIGITS) {
    await page.keyboard.press("Shift+ArrowLeft");
    await page.waitForTimeout(PAUSE / 3);
    keys.push(await timeOfKey(page, digit));
  }
  return { opening, first: keys[0], further: median(keys.slice(1)) };
}

export async function benchEditing(folder) {
  const cases = {
    "shop-pr": [join(root, "fixtures/aws/shop-pr/plan.tfplan"), "memory = 256"],
    "10,002 instances": [input(folder, "10k.tfplan"), "connections = 87"],
  };
  const rows = [];
  await withBrowser(async (browser) => {
    for (const [name, [plan, text]] of Object.entries(cases)) {
      const rounds = [];
      while (rounds.length < RUNS)
        rounds.push(await inFreshPage(browser, APP, (page) => openAndType(page, plan, text)));
      const [opening, first, further] = ["opening", "first", "further"].map((key) =>
        median(rounds.map((one) => one[key])),
      );
      rows.push([name, ms(opening), ms(first), ms(further), (further / opening).toFixed(2)]);
    }
  });
  printTable(["Key to `whyplan:predicted`", "Opening", "First key", "Further keys", "Ratio to opening"], rows);
}
