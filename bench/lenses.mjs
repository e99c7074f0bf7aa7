import { readFileSync } from "node:fs";
import { input } from "./inputs.mjs";
import { earlierSourceFiles } from "./large-plans.mjs";
import { median, ms, printTable, RUNS } from "./measure.mjs";
import { APP, inFreshPage, PAUSE, timeToMark, withBrowser } from "./page.mjs";

/** Notes, from each input on, the time to the next frame, the last change to the page, and the longest task. */
function watchPage() {
  const seen = { start: 0, frame: 0, settled: 0, task: 0 };
  globalThis.seen = seen;
  const onInput = ({ timeStamp }) => {
    seen.start = timeStamp;
    requestAnimationFrame(() => setTimeout(() => Object.assign(seen, { frame: performance.now() - timeStamp })));
  };
  for (const type of ["click", "input"]) addEventListener(type, onInput, true);
  const onChange = () => Object.assign(seen, { settled: performance.now() - seen.start });
  new MutationObserver(onChange).observe(document.body, { childList: true, subtree: true });
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) seen.task = Math.max(seen.task, duration);
  }).observe({ type: "longtask" });
}

async function open(page, files) {
  await page.evaluate(watchPage);
  await timeToMark(page, files, "whyplan:drawn");
  await page.waitForTimeout(2 * PAUSE);
  return { name: "Open", task: await page.evaluate(() => seen.task) };
}

async function measure(page, name, act) {
  await page.evaluate(() => Object.assign(seen, { task: 0, settled: 0 }));
  await act();
  await page.waitForTimeout(PAUSE);
  return { name, ...(await page.evaluate(() => seen)) };
}

const lensTabs = (page) => page.getByRole("navigation", { name: "Lenses" }).getByRole("button");

async function interactions(page, plan) {
  const results = [await open(page, plan)];
  const rows = page.getByRole("region", { name: "Summary" }).locator("button[aria-current]");
  results.push(await measure(page, "Select", () => rows.first().click()));
  results.push(await measure(page, "Search", () => page.getByRole("combobox", { name: /^Find/ }).fill("billing")));
  await page.keyboard.press("Escape");
  const [causes, ...others] = await lensTabs(page).all();
  for (const lens of [...others, causes]) {
    const name = (await lens.innerText()).replace(/[\s\d,]+$/, "");
    results.push(await measure(page, `Lens: ${name}`, () => lens.click()));
  }
  return results;
}

/** With the earlier configuration, the Source lens also shows the diff. */
async function diffLens(page, plan) {
  const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  const earlier = Object.entries(earlierSourceFiles("10k")).map(([name, text]) => file(`before/${name}`, text));
  await open(page, [file("10k.tfplan", readFileSync(plan)), ...earlier]);
  const tab = lensTabs(page).filter({ hasText: "Source" });
  return measure(page, "Lens: Source, with an earlier configuration", () => tab.click());
}

/** How fast the app answers once the 10k plan is open. */
export async function benchLenses(folder) {
  const plan = input(folder, "10k.tfplan");
  const rounds = [];
  await withBrowser(async (browser) => {
    const inApp = (work) => inFreshPage(browser, APP, (page) => work(page, plan));
    while (rounds.length < RUNS) rounds.push([...(await inApp(interactions)), await inApp(diffLens)]);
  });
  const middle = (at, figure) => median(rounds.map((round) => round[at][figure] ?? 0));
  printTable(
    ["At 10k", "Next frame", "Full answer", "Longest task"],
    rounds[0].map(({ name }, at) => [
      name,
      ...["frame", "settled"].map((figure) => (middle(at, figure) ? ms(middle(at, figure)) : "")),
      middle(at, "task") ? ms(middle(at, "task")) : "under 50 ms",
    ]),
  );
}
