import { expect, it } from "vitest";
import { outputsOf, stackFiles } from "../../../../bench/stack-shapes.mjs";
import { fixtureFile } from "../../../../fixtures/load.ts";
import { openFiles } from "../../../open/index.ts";
import { forecastFate, forecastGist } from "../../../report/sentences/forecast.ts";

const downstreamOf = async (files) => (await openFiles(files)).review.stacks.find(({ forecast }) => forecast);
const pair = (folder) => ["up", "down"].map((name) => fixtureFile(`stacks/${folder}/${name}.tfplan`));
const fatesIn = ({ forecast }) => Object.fromEntries(forecast.map((one) => [one.address, forecastFate(one)]));

it("forecasts a replacement behind a read that the next plan defers", async () => {
  expect(fatesIn(await downstreamOf(pair("deferred")))).toEqual({
    "terraform_data.a": "will change",
    "terraform_data.db": "will be replaced",
  });
});

it("follows the lifecycle, and takes what this plan leaves unknown for settled", async () => {
  const stack = await downstreamOf(pair("lifecycle"));
  expect(fatesIn(stack)).toEqual({
    "terraform_data.behind_new": "may change",
    "terraform_data.checked": "will fail to plan",
    "terraform_data.following": "will be replaced",
    "terraform_data.guarded": "will fail to plan",
    "terraform_data.sized": "will change",
  });
  expect(stack.forecast.flatMap(({ detail }) => detail.failure?.kind ?? [])).toEqual(["condition", "prevent-destroy"]);
  expect(forecastGist(stack)[0]).toContain("But planning will");
});

it("forecasts from plan JSON without its source, as a guess", async () => {
  const files = [...stackFiles("base", { newSize: 8 }), ...stackFiles("app", { reads: outputsOf("base"), workers: 1 })];
  const plans = files.filter(({ name }) => name.endsWith(".json"));
  const stack = await downstreamOf(plans.map(({ name, text }) => ({ name, bytes: Buffer.from(text) })));
  expect(fatesIn(stack)).toEqual({ "terraform_data.worker[0]": "may change" });
});
