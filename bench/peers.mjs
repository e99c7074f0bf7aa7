// Times whyplan beside two simple viewers, on plan JSON, which is all that they read.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fail, npm, succeeds } from "../scripts/run.mjs";
import { input } from "./inputs.mjs";
import { explain, measureNode, median, ms, printTable, RUNS } from "./measure.mjs";
import { APP, newPage, timeOfEntry, withBrowser } from "./page.mjs";

const SIZES = { 100: "100 instances", "1k": "1,000", "10k": "10,000" };
const PEERS = ["@terraform-visual/cli@0.2.1", "@ahmadnassri/terraform-unidiff@4.0.5"];
/** The least that any page does which is given its plan by a file picker. */
const BARE_PAGE = `<!doctype html><input type="file" onchange="this.files[0].text().then(JSON.parse)
  .then(() => requestAnimationFrame(() => performance.mark('parsed')))">`;

function install(folder) {
  const prefix = join(folder, "peers");
  const quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  if (!succeeds(...npm("install", "--prefix", prefix, ...quietly, ...PEERS))) fail("The peers could not be installed.");
  return {
    visual: join(prefix, "node_modules/@terraform-visual/cli/bin/index.js"),
    unidiff: join(prefix, "node_modules/@ahmadnassri/terraform-unidiff/bin.js"),
  };
}

/** The time from navigation until a page has made an entry in its timeline. A file is given as soon as it can be. */
async function timeFromNavigation(browser, url, entry, file) {
  const page = await newPage(browser);
  await page.goto(url, { waitUntil: "commit" });
  if (file) await (await page.waitForFunction(() => document.querySelector("input[type=file]"))).setInputFiles(file);
  const time = await timeOfEntry(page, entry);
  await page.close();
  return time;
}

async function appAndVisual(browser, visual, plan, folder) {
  const report = pathToFileURL(join(folder, "terraform-visual-report/index.html")).href;
  const bare = join(folder, "bare.html");
  writeFileSync(bare, BARE_PAGE);
  const rounds = [];
  // The first round is left out, because the browser itself is still starting.
  while (rounds.length <= RUNS) {
    const ours = await timeFromNavigation(browser, APP, "whyplan:drawn", plan);
    const [command] = measureNode([[visual, "--plan", plan, "--out", folder]], 1);
    const theirs = command.ms + (await timeFromNavigation(browser, report, "first-contentful-paint"));
    rounds.push([ours, theirs, await timeFromNavigation(browser, pathToFileURL(bare).href, "parsed", plan)]);
  }
  return [0, 1, 2].map((side) => median(rounds.slice(1).map((round) => round[side])));
}

const cell = ([ours, theirs]) => `${(ours / theirs).toFixed(2)} (${ms(ours)} / ${ms(theirs)})`;

/** `BENCH_SIZES=100,1k` chooses among the sizes. */
function chosenPlans(folder) {
  const sizes = process.env.BENCH_SIZES?.split(",") ?? Object.keys(SIZES);
  if (!sizes.every((size) => Object.hasOwn(SIZES, size))) fail(`The sizes are: ${Object.keys(SIZES).join(", ")}.`);
  return sizes.map((size) => ({ name: SIZES[size], plan: input(folder, `${size}.json`) }));
}

export async function benchPeers(folder) {
  const { visual, unidiff } = install(folder);
  const plans = chosenPlans(folder);
  const inTerminal = plans.map(({ plan }) => measureNode([explain(plan), [unidiff, plan]]).map(({ ms }) => ms));
  const inBrowser = [];
  await withBrowser(async (browser) => {
    for (const { plan } of plans) inBrowser.push(await appAndVisual(browser, visual, plan, folder));
  });
  printTable(
    ["Our time over theirs", ...plans.map(({ name }) => name)],
    [
      ["The app, over `@terraform-visual/cli` plus its page's first paint", ...inBrowser.map(cell)],
      ["A page that only parses the file, over the same", ...inBrowser.map(([, theirs, bare]) => cell([bare, theirs]))],
      ["`explain`, over `@ahmadnassri/terraform-unidiff`", ...inTerminal.map(cell)],
    ],
  );
}
