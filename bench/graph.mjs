import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { root } from "../scripts/run.mjs";
import { inspectGraph } from "./graph-faults.mjs";
import { input } from "./inputs.mjs";
import { printTable } from "./measure.mjs";
import { APP, inFreshPage, timeToMark, withBrowser } from "./page.mjs";

const FIXTURES = ["aws/shop-pr", "aws/target-api-deployment", "causal/11-harbor", "features/deferred-reads"];
const MOST_ZOOMS = 4;

/** Every `plan.tfplan` under the folder that `BENCH_PLANS` names. */
function ownPlans() {
  const folder = process.env.BENCH_PLANS;
  const files = folder ? readdirSync(folder, { recursive: true }).sort() : [];
  return files.filter((file) => basename(file) === "plan.tfplan").map((file) => [dirname(file), join(folder, file)]);
}

async function settled(page) {
  await page.locator("[aria-label=Graph] [aria-busy=false]").waitFor({ state: "attached" });
  return inspectGraph(page);
}

/** Each lens as it opens, and at each closer level of detail. */
async function picturesOf(page, plan) {
  await page.setViewportSize({ width: 1280, height: 800 });
  await timeToMark(page, plan, "whyplan:drawn");
  const pictures = [];
  for (const lens of await page.getByRole("navigation", { name: "Lenses" }).getByRole("button").all()) {
    await lens.click();
    pictures.push({ ...(await settled(page)), isOpening: true });
    for (let zooms = 0; zooms < MOST_ZOOMS; zooms++) {
      await page.keyboard.press("+");
      const closer = await settled(page);
      if (closer.cards === pictures.at(-1).cards) break;
      pictures.push(closer);
    }
  }
  return pictures;
}

function rowOf(name, pictures) {
  const sum = (some, figure) => some.reduce((total, picture) => total + figure(picture), 0);
  const openings = pictures.filter(({ isOpening }) => isOpening);
  return [
    name,
    pictures.length,
    sum(pictures, ({ edges }) => edges),
    sum(pictures, ({ faults }) => faults.overlapping),
    sum(pictures, ({ faults }) => faults.throughCards),
    sum(openings, ({ faults }) => faults.outOfSight),
    sum(pictures, ({ faults }) => faults.illegible + faults.nameless),
  ];
}

/** Counts what cannot be followed or read, in every lens. */
export async function benchGraph(folder) {
  const plans = [
    ...FIXTURES.map((name) => [name, join(root, "fixtures", name, "plan.tfplan")]),
    ...["1k", "10k"].map((size) => [size, input(folder, `${size}.tfplan`)]),
    ...ownPlans(),
  ];
  const rows = [];
  await withBrowser(async (browser) => {
    for (const [name, plan] of plans)
      rows.push(rowOf(name, await inFreshPage(browser, APP, (page) => picturesOf(page, plan))));
  });
  const faults = ["Overlapping", "Through a card", "Cards out of sight at first", "Names too small or missing"];
  printTable(["Plan", "Pictures", "Edges", ...faults], rows);
}
