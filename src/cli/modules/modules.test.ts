import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder } from "../../../fixtures/cli.ts";
import { fixturePath } from "../../../fixtures/load.ts";
import { scratchRepository } from "../../../fixtures/repository.ts";
import { reviewText } from "../../report/terminal/index.ts";
import { openArguments } from "../inputs.ts";
import { addressOf, callOfUnit } from "./address.ts";

afterEach(() => vi.unstubAllEnvs());

function upgrade() {
  const repository = scratchRepository();
  repository.copy("upgrade/main.tf", "main.tf");
  repository.replace("main.tf", "v2", "v1");
  repository.commit();
  repository.replace("main.tf", "v1", "v2");
  repository.copy("upgrade/plan.tfplan", "plan.tfplan");
  return repository;
}

const open = async ({ top }, options = {}) =>
  (await openArguments([join(top, "plan.tfplan")], { base: "main", ...options }, false)).review;

function withTerraform(script) {
  const bin = scratchFolder();
  writeFileSync(join(bin, "terraform"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
}

test("takes the old module from the installed one's history, and says how to keep what exists", async () => {
  const [repository, module] = [upgrade(), scratchRepository()];
  for (const version of ["v1", "v2"]) {
    module.copy(`upgrade/${version}`);
    module.commit();
    module.git("tag", version);
  }
  mkdirSync(join(repository.top, ".terraform/modules"), { recursive: true });
  cpSync(module.top, join(repository.top, ".terraform/modules/store"), { recursive: true });
  const record = { Key: "store", Source: "git::https://example.com/store.git?ref=v2", Dir: ".terraform/modules/store" };
  repository.write(".terraform/modules/modules.json", JSON.stringify({ Modules: [record] }));
  const review = await open(repository);
  expect(review.stacks[0].causes).toMatchObject([{ certainty: "proved" }]);
  const text = reviewText(review, { colour: false, width: 400 });
  expect(text).toMatch(/module.store › main.tf:10` changes `module.store.terraform_data.store[\s\S]*main.tf:6/);
  expect(text).toContain("set `use_prefix = false` on `module.store`");
  expect(text).toContain("0 to add, 1 to change, 0 to destroy");
});

test("has Terraform fetch the old module only when asked to", async () => {
  const fetched = ".terraform/modules/earlier";
  withTerraform(`mkdir -p ${fetched}; cp "${fixturePath("upgrade/v1/main.tf")}" ${fetched}; exit 1`);
  const repository = upgrade();
  expect((await open(repository)).stacks[0].causes).toMatchObject([{ certainty: "likely" }]);
  expect((await open(repository, { fetchModules: true })).stacks[0].causes).toMatchObject([{ certainty: "proved" }]);
});

test("says why a fetch failed, without the address", async () => {
  withTerraform('printf "Error: Failed to download module\\n\\nhttps://user:word@example.com" >&2; exit 1');
  const [{ causes, detail }] = (await open(upgrade(), { fetchModules: true })).stacks;
  expect(causes).toMatchObject([{ certainty: "likely" }]);
  expect(detail.problems).toEqual([
    'whyplan could not fetch the other version of module.store: terraform get said "Failed to download module".',
  ]);
});

test.each([
  ["git::https://example.com/all.git//net/vpc?ref=v1&depth=1", "git::https://example.com/all.git", "net/vpc", "v1"],
  ["git@example.com:team/vpc.git?ref=main", "git@example.com:team/vpc.git", ".", "main"],
  ["git::file:///srv/modules//.?ref=v1", "git::file:///srv/modules", ".", "v1"],
  [callOfUnit("tfr:///team/iam/aws//modules/role?version=5.0.0").source, "team/iam/aws", "modules/role", undefined],
])("splits %s", (source, top, folder, ref) => {
  expect(addressOf(source)).toEqual({ package: top, folder, ref });
});
