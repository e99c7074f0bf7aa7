import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { chromiumPath } from "../scripts/chromium.mjs";
import { root } from "../scripts/run.mjs";

export const APP = pathToFileURL(join(root, "dist/index.html")).href;
/** A person takes at least this long to find a file, or to read before the next click. */
export const PAUSE = 1500;
const LONGEST_WAIT = 300_000;

/** It shares nothing with any other page, and has no network. */
export async function newPage(browser) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, offline: true });
  page.setDefaultTimeout(LONGEST_WAIT);
  return page;
}

/** The time from navigation until the page makes an entry of this name in its timeline. */
export function timeOfEntry(page, name) {
  const wait = (wanted) =>
    new Promise((resolve) => {
      const observer = new PerformanceObserver((entries) => {
        for (const { startTime } of entries.getEntriesByName(wanted)) resolve(startTime);
      });
      for (const type of ["mark", "paint"]) observer.observe({ type, buffered: true });
    });
  return page.waitForFunction(wait, name).then((time) => time.jsonValue());
}

export async function inFreshPage(browser, url, work) {
  const page = await newPage(browser);
  await page.goto(url);
  await page.waitForTimeout(PAUSE);
  const result = await work(page);
  await page.close();
  return result;
}

/** The time from the moment that the page is given a file until it sets a mark. */
export async function timeToMark(page, files, mark) {
  await page.evaluate(() => addEventListener("change", () => performance.mark("given"), true));
  await page.locator("input[type=file]").first().setInputFiles(files);
  await page.waitForFunction((name) => performance.getEntriesByName(name).length > 0, mark, { polling: 250 });
  return page.evaluate((name) => performance.measure("opening", "given", name).duration, mark);
}

export async function withBrowser(work) {
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  try {
    return await work(browser);
  } finally {
    await browser.close();
  }
}
