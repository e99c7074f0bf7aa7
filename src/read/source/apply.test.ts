import { describe, expect, test } from "vitest";
import { cases, fixtureFile, fixtureFolder, hasFixture } from "../../../fixtures/load.ts";
import { readPlans } from "../index.ts";
import { moduleFiles } from "./folder.ts";
import { applySources, sourceFolderOf } from "./index.ts";

const file = (name, text = "") => ({ name, bytes: new TextEncoder().encode(text) });
const modulesOf = (module) => [module, ...[...module.calls.values()].flatMap((call) => modulesOf(call.module))];

async function planWith(input, files) {
  const [plan] = await readPlans(typeof input === "string" ? fixtureFile(input) : input);
  await applySources(plan, sourceFolderOf(files));
  return plan;
}

test.each(cases().filter((name) => hasFixture(`${name}/after`) && hasFixture(`${name}/plan.json`)))(
  "%s matches its own source",
  async (name) => {
    const plan = await planWith(`${name}/plan.json`, fixtureFolder(`${name}/after`));
    expect(plan.problems.filter(({ kind }) => kind.startsWith("source") || kind === "unparsed")).toEqual([]);
    expect(modulesOf(plan.configuration).every((module) => module.fromSource && module.folder)).toBe(true);
  },
);

test("source from before the edits is reported and not used", async () => {
  const plan = await planWith("aws/shop-pr/plan.json", fixtureFolder("aws/shop-pr/before"));
  const untrusted = modulesOf(plan.configuration).filter((module) => !module.fromSource);
  expect(untrusted.length).toBeGreaterThan(0);
  expect(plan.problems.map(({ kind }) => kind)).toEqual(untrusted.map(() => "source-mismatch"));
});

describe("a plan with an installed module", () => {
  const resource = {
    ...{ address: "t.a", mode: "managed", type: "t", name: "a", provider_config_key: "t" },
    expressions: {
      size: { constant_value: 1 },
      from: { references: ["t.b.id", "t.b"] },
      rule: [{ port: { constant_value: 2 } }],
    },
  };
  const root_module = { module_calls: { m: { source: "acme/m/t", module: { resources: [resource] } } } };
  const json = {
    format_version: "1.2",
    terraform_version: "1.9.8",
    planned_values: {},
    configuration: { root_module },
  };
  const input = file("plan.json", JSON.stringify(json));
  const root = file("main.tf", 'module "m" { source = "acme/m/t" }');
  const manifest = file(
    ".terraform/modules/modules.json",
    '{"Modules": [{"Key": "m", "Dir": ".terraform\\\\modules\\\\m"}]}',
  );
  const source = 'resource "t" "a" {\nsize = 1\nfrom = t.b.id\nrule { port = 2 }\n}\n';
  const installed = (text) => [root, manifest, file(".terraform/modules/m/main.tf", text)];

  test("finds it through modules.json", async () => {
    const plan = await planWith(input, installed(source));
    expect(plan.problems).toEqual([]);
    expect(plan.configuration.calls.get("m").module).toMatchObject({
      fromSource: true,
      folder: ".terraform/modules/m",
    });
  });

  test("says when it is missing, and still uses the root", async () => {
    const plan = await planWith(input, [root]);
    expect(plan.problems).toEqual([{ kind: "source-missing", message: expect.stringContaining("module.m") }]);
    expect(modulesOf(plan.configuration).map((module) => module.fromSource)).toEqual([true, false]);
  });

  test.each([
    ["size = 1", 'size = "hunter2"', "t.a differs in size"],
    ["size = 1", "", "t.a differs in size"],
    ["t.b.id", "t.b.arn", "t.a differs in from"],
    ["port = 2", "port = 3", "t.a differs in rule"],
    ["size = 1", "size = 1\ncount = 2", "t.a differs in count"],
    ['"a"', '"c"', "t.a is not in the source; t.c is not in the plan"],
    ["resource", 'module "again" { source = "./" }\nresource', "module.again is not in the plan"],
  ])("notices %j turned into %j", async (from, to, detail) => {
    const plan = await planWith(input, installed(source.replace(from, to)));
    const message = `The source of module.m does not match the plan, so it was not used: ${detail}.`;
    expect(plan.problems).toEqual([{ kind: "source-mismatch", message }]);
    expect(plan.configuration.calls.get("m").module.fromSource).toBe(false);
  });
});

test("a saved plan keeps its own source, and reads only the files that the user gave", async () => {
  const files = [file("app/main.tf"), file("app/files/a.tpl", "\uFEFFa\r\n"), file("key.pem", "secret")];
  const plan = await planWith("aws/shop-pr/plan.tfplan", files);
  expect(plan.problems).toEqual([]);
  expect(plan.configuration.resources.size).toBeGreaterThan(0);
  expect(plan.folder.read("./files/a.tpl")).toBe(files[1].bytes);
  expect(plan.folder.read("../key.pem")).toBe(files[2].bytes);
  for (const path of ["/files/a.tpl", "none"]) expect(plan.folder.read(path)).toBeUndefined();
});

test("a folder on disk serves no file outside its modules", async () => {
  const [plan] = await readPlans(fixtureFile("aws/shop-pr/plan.tfplan"));
  await applySources(plan, { list: () => ["main.tf"], read: () => file("", "secret").bytes, paths: () => ["main.tf"] });
  expect(plan.folder.read("files/a.tpl")).toBeDefined();
  for (const path of ["../key.pem", "files/../../key.pem", "/etc/passwd"])
    expect(plan.folder.read(path)).toBeUndefined();
});

test("the root of a dropped folder is the shallowest one that no other calls", () => {
  const sources = sourceFolderOf([
    file("repo/network/main.tf", "# shared"),
    file("repo/.terraform/main.tf"),
    file("repo/envs/prod/prod.tf", 'module "n" { source = "../../network" }'),
    file("repo/envs/prod/tests/deep/test.tf"),
  ]);
  expect(sources.list(".")).toEqual(["prod.tf"]);
  expect(sources.list("../../network")).toEqual(["main.tf"]);
});

test("a .tofu file hides its .tf twin from OpenTofu, and Terraform does not see it", () => {
  const sources = sourceFolderOf(["a.tf", "a.tofu", "a.tf.json", "b.tf", ".hidden.tf"].map((name) => file(name)));
  const names = (readsTofu) => moduleFiles(sources, ".", readsTofu).map(({ name }) => name);
  expect(names(true)).toEqual(["a.tofu", "a.tf.json", "b.tf"]);
  expect(names(false)).toEqual(["a.tf", "a.tf.json", "b.tf"]);
});
