import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { input } from "./inputs.mjs";
import { explain, measureNode, megabytes, ms, printTable, times, whyplan } from "./measure.mjs";
import { APP, inFreshPage, timeOfEntry, timeToMark, withBrowser } from "./page.mjs";

const SIZES = ["10k", "100k"];

/** The time from the start of loading until a page has drawn the review that it holds. */
const timeToDraw = (page) => timeOfEntry(page, "whyplan:drawn");

/** A saved plan of 100,002 instances against one of 10,002. Each row is one run, because a run is long. */
export async function benchLargest(folder) {
  const plan = (size) => input(folder, `${size}.tfplan`);
  const withData = (size) => input(folder, `${size}.data.tfplan`);
  const shared = (size) => join(folder, `${size}.html`);
  const rows = Object.entries({
    "`explain`": (size) => explain(plan(size)),
    "`explain`, when the state must be read": (size) => explain(withData(size)),
    "`html --values changed`": (size) => whyplan("html", plan(size), "--values", "changed", "--out", shared(size)),
  }).map(([name, command]) => {
    const [small, large] = measureNode(SIZES.map(command), 1);
    return [name, ms(small.ms), ms(large.ms), times(large.ms, small.ms), megabytes(large.megabytes)];
  });
  await withBrowser(async (browser) => {
    const opening = (file) => inFreshPage(browser, APP, (page) => timeToMark(page, file, "whyplan:drawn"));
    for (const [name, time] of Object.entries({
      "The app": (size) => opening(plan(size)),
      "The app, when the state must be read": (size) => opening(withData(size)),
      "Opening the page from `html`": (size) => inFreshPage(browser, pathToFileURL(shared(size)).href, timeToDraw),
    })) {
      const [small, large] = [await time(SIZES[0]), await time(SIZES[1])];
      rows.push([name, ms(small), ms(large), times(large, small), ""]);
    }
  });
  printTable(["Saved plan, one run", "10k", "100k", "Ratio", "Peak memory at 100k"], rows);
}
