import { expect, it } from "vitest";
import {
  fixtureFile,
  fixtureFolder,
  fixtureJson,
  hasFixture,
  savedPlans,
  withEditedLines,
} from "../../fixtures/load.ts";
import { emptyModule } from "../model/configuration.ts";
import { readPlans } from "../read/index.ts";
import { sourceFolderOf } from "../read/source/index.ts";
import { Predictor } from "./index.ts";

/** The state that a plan was made on, with what its data sources returned. It says nothing of the plan's changes. */
function stateOf(plan) {
  const instances = plan.instances.flatMap((one) => {
    const isData = one.mode === "data";
    const before = !isData ? one.before : one.action === "no-op" ? one.after : plan.previousResult(one.address);
    if (!before || one.imported || one.mode === "ephemeral") return [];
    const { address, module, mode, type, name, key, deposed, provider, movedFrom, sensitiveBefore } = one;
    const values = { before, after: before, sensitiveBefore, sensitiveAfter: sensitiveBefore, replacePaths: [] };
    return { address, module, mode, type, name, key, deposed, provider, movedFrom, action: "no-op", ...values };
  });
  return { ...plan, input: "state", instances, configuration: emptyModule(), lockFile: undefined };
}

/** The files that a plan was made from. A case of edited lines has only the earlier ones, and its edits. */
function folderOf(name) {
  const [, home, plan] = /^(.*)\/(.*)$/.exec(name);
  if (hasFixture(`${home}/after`)) return sourceFolderOf(fixtureFolder(`${home}/after`));
  if (!hasFixture(`${home}/lines.json`)) return undefined;
  const { edits } = fixtureJson(`${home}/lines.json`).find((one) => one.plan === plan);
  return sourceFolderOf(withEditedLines(fixtureFolder(`${home}/before`), edits));
}

const outline = ({ address, deposed, action, movedFrom, imported, createsFirst }) =>
  [address, deposed, action, movedFrom && `from ${movedFrom}`, imported && "imported", createsFirst && "creates first"]
    .filter(Boolean)
    .join(" ");

const plans = await Promise.all(savedPlans().map(async (name) => [name, (await readPlans(fixtureFile(name)))[0]]));
// Before 0.14, Terraform deferred reads by other rules and had no record of why.
const isOrdinary = ([, plan]) => plan.mode === "normal" && !plan.excludes?.length && !/^0\.1[23]/.test(plan.version);
const tally = { sure: 0, all: 0 };

it.each(plans.filter(isOrdinary))("reproduces %s from its state and source", (name, plan) => {
  const folder = folderOf(name);
  const replace = plan.instances.filter(({ reason }) => reason === "replace_by_request").map(({ address }) => address);
  const { configuration, variables, targets, lockFile } = plan;
  const scenario = { configuration, variables, folder, replace, targets, lockFile };
  const predicted = new Predictor(stateOf(plan)).predict(scenario).plan();
  // An error may come from the cloud, and the source may not be all that the plan was made from.
  if (plan.errored || /generated-config|stale-plan/.test(name)) return;
  expect(predicted.prediction.failures).toEqual([]);

  const unsure = new Set(predicted.instances.filter(({ doubt }) => doubt).map(({ address }) => address));
  const isListed = ({ address }) => !predicted.prediction.undecided.some((block) => address.startsWith(block));
  const changes = ({ instances }) =>
    instances.filter((one) => (one.action !== "no-op" || one.movedFrom || one.imported) && one.action !== "open");
  const sureChanges = (side) => changes(side).filter((one) => !unsure.has(one.address) && isListed(one));
  expect(sureChanges(predicted).map(outline)).toEqual(sureChanges(plan).map(outline));
  tally.sure += sureChanges(plan).length;
  tally.all += changes(plan).length;

  // From the plan itself, its own configuration gives that plan, and all of it for sure.
  const again = new Predictor(Object.assign(plan, { folder })).predict(scenario).plan();
  if (!targets?.length)
    expect(changes(again).map((one) => outline(one) + (one.doubt ? "?" : ""))).toEqual(changes(plan).map(outline));
});

it("is sure of nearly all of those changes", () => {
  expect(tally.all).toBeGreaterThan(500);
  expect(tally.sure / tally.all).toBeGreaterThan(0.9);
});
