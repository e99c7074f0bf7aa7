import { input } from "./inputs.mjs";
import { median, ms, printTable, RUNS, times } from "./measure.mjs";
import { APP, inFreshPage, timeToMark, withBrowser } from "./page.mjs";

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

/** The time that the app takes to open a plan, against a worker that only parses its JSON. */
export const benchBrowser = (folder) => withBrowser((browser) => benchOpening(browser, folder));
