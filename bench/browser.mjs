import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { chromiumPath } from "../scripts/chromium.mjs";
import { root } from "../scripts/run.mjs";
import { input } from "./inputs.mjs";
import { median, ms, printTable, RUNS, times } from "./measure.mjs";

const APP = pathToFileURL(join(root, "dist/index.html")).href;
/** A person takes at least this long to find a file, or to read before the next click. */
const PAUSE = 1500;

async function inFreshPage(browser, url, work) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  await page.goto(url);
  await page.waitForTimeout(PAUSE);
  const result = await work(page);
  await page.close();
  return result;
}

/** The time from the moment that the page is given a file until it sets a mark. */
async function timeToMark(page, file, mark) {
  await page.evaluate(() => addEventListener("change", () => performance.mark("given"), true));
  await page.locator("input[type=file]").setInputFiles(file);
  await page.waitForFunction((name) => performance.getEntriesByName(name).length > 0, mark, { polling: 250 });
  return page.evaluate((name) => performance.measure("opening", "given", name).duration, mark);
}

function floor(browser, file) {
  return inFreshPage(browser, "data:text/html,<input type=file>", async (page) => {
    await page.evaluate(() => {
      const script = "onmessage = async ({ data }) => { JSON.parse(await data.text()); postMessage(0); }";
      const worker = new Worker(URL.createObjectURL(new Blob([script])));
      worker.onmessage = () => performance.mark("parsed");
      addEventListener("change", ({ target }) => worker.postMessage(target.files[0]));
    });
    return timeToMark(page, file, "parsed");
  });
}

const opening = (browser, file) => inFreshPage(browser, APP, (page) => timeToMark(page, file, "whyplan:drawn"));

async function benchOpening(browser, folder) {
  const rows = [];
  for (const size of ["1k", "10k"]) {
    const [json, saved] = [input(folder, `${size}.json`), input(folder, `${size}.tfplan`)];
    const rounds = [];
    while (rounds.length < RUNS)
      rounds.push([await floor(browser, json), await opening(browser, json), await opening(browser, saved)]);
    const [base, ...openings] = [0, 1, 2].map((at) => median(rounds.map((round) => round[at])));
    rows.push([size, ms(base), ...openings.map((time) => `${ms(time)}, ${times(time, base)}`)]);
  }
  printTable(["File to `whyplan:drawn`", "Floor", "Plan JSON", "Saved plan"], rows);
}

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

async function interactions(page, file) {
  const results = [];
  const measure = async (name, act) => {
    await page.evaluate(() => Object.assign(seen, { task: 0, settled: 0 }));
    await act();
    await page.waitForTimeout(PAUSE);
    results.push({ name, ...(await page.evaluate(() => seen)) });
  };
  await page.evaluate(watchPage);
  await timeToMark(page, file, "whyplan:drawn");
  await page.waitForTimeout(2 * PAUSE);
  results.push({ name: "Open", task: await page.evaluate(() => seen.task) });
  const rows = page.getByRole("region", { name: "Summary" }).locator("button[aria-current]");
  await measure("Select", () => rows.first().click());
  await measure("Search", () => page.getByRole("combobox").fill("billing"));
  await page.keyboard.press("Escape");
  const [causes, ...others] = await page.getByRole("navigation", { name: "Lenses" }).getByRole("button").all();
  for (const lens of [...others, causes]) {
    const name = (await lens.innerText()).replace(/[\s\d,]+$/, "");
    await measure(`Lens: ${name}`, () => lens.click());
  }
  return results;
}

async function benchInteractions(browser, folder) {
  const file = input(folder, "10k.tfplan");
  const rounds = [];
  while (rounds.length < RUNS) rounds.push(await inFreshPage(browser, APP, (page) => interactions(page, file)));
  const middle = (at, figure) => median(rounds.map((round) => round[at][figure] ?? 0));
  printTable(
    ["At 10k", "Next frame", "Answer complete", "Longest task"],
    rounds[0].map(({ name }, at) => [
      name,
      ...["frame", "settled"].map((figure) => (middle(at, figure) ? ms(middle(at, figure)) : "")),
      middle(at, "task") ? ms(middle(at, "task")) : "under 50 ms",
    ]),
  );
}

export async function benchBrowser(folder) {
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  await benchOpening(browser, folder);
  await benchInteractions(browser, folder);
  await browser.close();
}
