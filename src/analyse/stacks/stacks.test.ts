import { describe, expect, it } from "vitest";
import { outputsOf, stackChain, stackFiles } from "../../../bench/stack-shapes.mjs";
import { fixtureFile, fixtureFolder } from "../../../fixtures/load.ts";
import { openFiles } from "../../open/index.ts";
import { reviewMarkdown } from "../../report/markdown/index.ts";
import { reviewText } from "../../report/terminal/index.ts";
import { parseReview } from "../../share/pack.ts";
import { trim } from "../../share/trim.ts";
import { stateLocationOf } from "./join/state-location.ts";

const open = async (files) => (await openFiles(files)).review;
const openText = (files) =>
  open(files.flat().map(({ name, text }) => ({ name, bytes: new TextEncoder().encode(text) })));
const textOf = (review) => reviewText(review, { colour: false, width: 400 });
const stackIn = (review, name) => review.stacks.find(({ detail }) => detail.name.includes(name));
const actionsOf = (changes) => Object.fromEntries(changes.map(({ address, action }) => [address, action]));
const plannedIn = (stack) => actionsOf(stack.instances.filter(({ action }) => action !== "no-op" && action !== "read"));
const findingsIn = (stack) =>
  stack.findings
    .filter(({ rule }) => rule === "upstream-changes")
    .map(({ severity, detail }) => `${severity} ${detail.variant}`);

describe("three Terragrunt units", () => {
  const units = fixtureFolder("stacks/terragrunt/live");
  const withPlans = (plans) => units.map((file) => ({ ...file, bytes: plans[file.name]?.bytes ?? file.bytes }));
  const later = (unit) => fixtureFile(`stacks/terragrunt/later/${unit}.tfplan`);

  it.each(["database", "app"])("forecasts what %s planned once the units before it were applied", async (unit) => {
    const [now, real] = [await open(units), await open([later(unit)])];
    expect(stackIn(now, unit).summary).toEqual({ add: 0, change: 0, destroy: 0 });
    expect(actionsOf(stackIn(now, unit).forecast)).toEqual(plannedIn(real.stacks[0]));
  });

  it("gives the values, the order and the chain back to the edited line", async () => {
    const review = await open(units);
    const backups = stackIn(review, "database").forecast.find(({ address }) => address.endsWith("backups"));
    expect(backups.detail).toMatchObject({ before: { input: 14 }, after: { input: 60 } });
    for (const text of [textOf(review), reviewMarkdown(review)]) {
      expect(text).toContain("Apply `network` first. Then plan again and apply `database`, then `app`.");
      expect(text).toMatch(/terragrunt\.hcl:12[\s\S]*retention = 30/);
      expect(text).toMatch(/terraform_data\.database`? \**may be replaced/);
    }
    expect(JSON.stringify(review)).not.toContain("tfstate");
  });

  it("forecasts nothing once they are applied, and follows each cause into the unit before", async () => {
    const review = await open(
      withPlans({ "database/plan.tfplan": later("database"), "app/plan.tfplan": later("app") }),
    );
    expect(review.stacks.flatMap(({ forecast = [] }) => forecast)).toEqual([]);
    const outputs = stackIn(review, "database").detail.joined.causes.map(({ upstream }) => upstream.path.join("."));
    expect(outputs.sort()).toEqual(["network_id", "settings.retention", "zones"]);
  });

  it("finds a dependency in a file that the unit includes", async () => {
    const own = units.find(({ name }) => name === "app/terragrunt.hcl");
    const shared = new TextDecoder()
      .decode(own.bytes)
      .replace('"../database"', '"${get_terragrunt_dir()}/../database"');
    const unit = 'include "app" {\n  path = "${dirname(find_in_parent_folders("root.hcl"))}/common/app.hcl"\n}\n';
    const files = [
      ...withPlans({ [own.name]: { bytes: Buffer.from(unit) } }),
      { name: "common/app.hcl", bytes: Buffer.from(shared) },
    ];
    expect(stackIn(await open(files), "app").forecast).toHaveLength(2);
  });

  it("says that a plan was made from mock_outputs, even when it stands alone", async () => {
    const files = withPlans({ "app/plan.tfplan": fixtureFile("stacks/terragrunt/mocked.tfplan") });
    expect(findingsIn(stackIn(await open(files), "app"))).toContain("warning mocked");
    const alone = await open(files.filter(({ name }) => name.startsWith("app/")));
    expect(findingsIn(alone.stacks[0])).toEqual(["warning mocked"]);
    expect(findingsIn(stackIn(await open(units), "app"))).toEqual(["warning out-of-date"]);
  });

  it("keeps the forecast in a shared review, without what is hidden or left out", async () => {
    const review = await open(units);
    expect(textOf(parseReview(JSON.stringify(review)))).toBe(textOf(review));
    const shared = (trimming) => JSON.stringify(trim(review, { values: "all", source: true, ...trimming }).review);
    expect(shared({})).toContain("for 60 days");
    expect(shared({ values: "none" })).not.toContain("for 60 days");
    expect(shared({ hide: [{ address: "terraform_data.notice", path: ["input"] }] })).not.toContain(
      "We keep your data",
    );
    expect(() => parseReview(shared({ address: "terraform_data.network" }))).not.toThrow();
  });
});

describe("three stacks with their state in S3", () => {
  const plans = (folder) =>
    ["core", "mid", "edge"].map((name) => ({ ...fixtureFile(`stacks/s3/${folder}/${name}.tfplan`), name }));

  it.each(["mid", "edge"])("forecasts what %s planned once the stacks before it were applied", async (name) => {
    const real = await open([fixtureFile(`stacks/s3/later/${name}.tfplan`)]);
    expect(actionsOf(stackIn(await open(plans("now")), name).forecast)).toEqual(plannedIn(real.stacks[0]));
  });

  it("joins them by backend and by an SSM parameter, and calls a lost bucket a danger", async () => {
    const review = await open(plans("now"));
    expect(stackIn(review, "edge").detail.joined.reads).toMatchObject([
      { stack: "mid", evidence: "traced", outputs: ["subnet_id", "tenants", "url"] },
      { stack: "core", evidence: "traced", object: "aws_ssm_parameter.image" },
    ]);
    expect(findingsIn(stackIn(review, "mid"))).toEqual(["danger delete"]);
    expect(JSON.stringify(review)).not.toContain("team-states");
  });

  it("foresees that a new VPC replaces a subnet, and words what follows from that as may", async () => {
    const review = await open(plans("vpc"));
    expect(review.stacks.map(({ forecast = [] }) => actionsOf(forecast))).toEqual([
      {},
      { "aws_subnet.main": "replace" },
      { "terraform_data.host": "update" },
    ]);
    expect(textOf(review)).toContain("terraform_data.host may change");
  });

  it("says that planning will fail once an output that is read is gone", async () => {
    const review = await open([
      fixtureFile("stacks/s3/output-removed.tfplan"),
      fixtureFile("stacks/s3/vpc/mid.tfplan"),
    ]);
    expect(findingsIn(review.stacks[1])).toEqual(["warning fails"]);
  });

  it("makes each changed output a cause of its own once it is applied, also where it gives keys", async () => {
    const review = await open(["now/core", "later/mid"].map((name) => fixtureFile(`stacks/s3/${name}.tfplan`)));
    const { causes, forecast, detail } = stackIn(review, "later");
    const outputs = causes.map((cause) => cause.detail.name.replace("data.terraform_remote_state.core.outputs.", ""));
    expect(outputs.sort()).toEqual(["password", "team", "tenants.birch", "tenants.cedar", "workers"]);
    expect([forecast, detail.joined.causes.length]).toEqual([[], 5]);
    expect(JSON.stringify(review)).not.toMatch(/correct-horse/i);
  });

  it("masks a sensitive output in every stack that it reaches", async () => {
    const mid = await open([fixtureFile("stacks/s3/now/mid.tfplan")]);
    // Terraform drops the mark, so a plan that stands alone does not show that this is a secret.
    expect(JSON.stringify(mid)).toContain("CORRECT-HORSE");
    const review = await open(plans("now"));
    expect(JSON.stringify(review) + textOf(review)).not.toMatch(/correct-horse/i);
  });
});

describe("stacks that only their values can join", () => {
  const base = stackFiles("base", { newSize: 8 });

  it.each(["terraform_remote_state", "tfe_outputs"])("calls a match through %s a guess", async (type) => {
    const review = await openText([base, stackFiles("app", { reads: outputsOf("base"), type })]);
    expect(stackIn(review, "app").forecast).toHaveLength(20);
    expect(textOf(review)).toContain("probably reads `base`. That is a guess from matching values.");
  });

  it("follows a change through any number of stacks", async () => {
    const review = await openText(stackChain(30));
    expect(stackIn(review, "s29").forecast[0].detail.after).toEqual({ input: 8 });
  });

  it("says so when the stack that is read is missing, and mentions an output that none reads", async () => {
    const reader = stackFiles("app", { reads: outputsOf("steady") });
    const review = await openText([
      base,
      stackFiles("steady", {}),
      reader,
      stackFiles("lost", { reads: outputsOf("gone") }),
    ]);
    expect(review.stacks.flatMap(({ forecast = [], findings }) => [...forecast, ...findings])).toEqual([]);
    expect(textOf(review)).toContain(
      "`data.terraform_remote_state.gone` in `lost` reads a stack that is not in this review",
    );
    expect(textOf(review).match(/No stack in this review reads .*`size` of `base`/g)).toHaveLength(1);
  });

  it("forecasts nothing from one of two candidates", async () => {
    const twins = ["left", "right"].map((folder) =>
      base.map((file) => ({ ...file, name: file.name.replace("base", folder) })),
    );
    const review = await openText([...twins, stackFiles("app", { reads: outputsOf("base") })]);
    expect(stackIn(review, "app").forecast).toBeUndefined();
    expect(textOf(review)).toContain("could be reading `left` or `right`");
  });

  it("goes round a cycle once", async () => {
    const review = await openText([
      stackFiles("a", { reads: outputsOf("b") }),
      stackFiles("b", { reads: outputsOf("a") }),
    ]);
    expect(textOf(review)).toMatch(/`[ab]` and `[ab]` read each other/);
  });

  it("tells apart files of the same name", async () => {
    const files = ["network", "database"].map((unit) => ({
      ...fixtureFile(`stacks/terragrunt/later/${unit}.tfplan`),
      name: "tfplan",
    }));
    const names = (await open(files)).stacks.map(({ detail }) => detail.name);
    expect(names).toEqual(["network", "replica"]);
  });
});

it.each([
  ["s3", { bucket: "b", key: "k", profile: "ci" }, "blue", { bucket: "b", key: "env:/blue/k" }, undefined],
  ["gcs", { bucket: "b", prefix: "net/" }, "default", { bucket: "b", prefix: "net" }, undefined],
  [
    "remote",
    { organization: "o", workspaces: [{ prefix: "net-" }] },
    "prod",
    { organization: "o", workspaces: { name: "net-prod" } },
    undefined,
  ],
  ["local", { path: null }, "blue", { path: "terraform.tfstate.d/blue/terraform.tfstate" }, undefined],
])("knows a state in a %s backend however it is spelled", (type, config, workspace, read, readWorkspace) => {
  const location = stateLocationOf({ type, config, workspace }, ".");
  expect(location).toBeDefined();
  expect(stateLocationOf({ type, config: read, workspace: readWorkspace }, ".")).toBe(location);
  expect(stateLocationOf({ type, config, workspace: "other" }, ".")).not.toBe(location);
});
