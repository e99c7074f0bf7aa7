import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { scratchFolder } from "../../../fixtures/cli.ts";
import { fixturePath } from "../../../fixtures/load.ts";
import { scratchRepository, shopRepository } from "../../../fixtures/repository.ts";
import { reviewMarkdown } from "../../report/markdown/index.ts";
import { openArguments } from "../inputs.ts";
import { blobPrefix } from "./links.ts";

beforeEach(() => {
  for (const name of ["GITHUB_REPOSITORY", "CI_PROJECT_URL"]) vi.stubEnv(name, "");
  return () => vi.unstubAllEnvs();
});

const SHOP = "aws/shop-pr";
const HARBOR = "causal/09-harbor";

const tied = async (file, source) => (await openArguments([file], { source, base: "main" }, false)).review;

/** Each cause's lines, or why whyplan cannot tell. */
function verdicts({ stacks: [{ causes }] }) {
  const lines = ({ edited, detail }) =>
    edited?.map(({ file, line }, at) => `${file}:${line}${detail.edits[at].deleted ? " deleted" : ""}`);
  return Object.fromEntries(causes.map((cause) => [cause.detail.name, lines(cause) ?? cause.detail.untied]));
}

/** Holds a case's plan against a `main` that `undo` makes from its source. */
async function against(name, undo, after = () => {}, file = "plan.tfplan") {
  const repository = scratchRepository();
  repository.copy(`${name}/after`);
  undo(repository);
  repository.commit();
  repository.git("rm", "-r", ".");
  repository.copy(`${name}/after`);
  after(repository);
  repository.commit();
  return verdicts(await tied(fixturePath(`${name}/${file}`), repository.top));
}

const shopVerdicts = (prefix = "") => ({
  "local.tables.carts.hash_key": [`${prefix}main.tf:14`],
  "private_subnets.b": [`${prefix}main.tf:34`],
  "packages/catalog.zip": [`${prefix}packages/catalog.zip:null`],
  "aws_sns_topic.on_call": [`${prefix}messaging.tf:5`, `${prefix}messaging.tf:9`],
  "aws_sns_topic.order_events": [],
});

test.each(["plan.tfplan", "plan.json"])("ties four edits to their lines and sets the drift apart: %s", async (file) => {
  const repository = shopRepository();
  repository.copy(`${SHOP}/${file}`, file);
  expect(verdicts(await tied(join(repository.top, file)))).toEqual(shopVerdicts());
});

test("links the lines of a stack in an oddly named folder, without the remote's credentials", async () => {
  const folder = "-env/é #1 (a) [b]";
  const { top, git } = shopRepository(folder);
  git("remote", "add", "origin", "https://user:secret@github.example.com/acme/infra.git");
  const review = await tied(fixturePath(`${SHOP}/plan.tfplan`), join(top, folder));
  expect(verdicts(review)).toEqual(shopVerdicts(`${folder}/`));
  const [own] = reviewMarkdown(review).split("<details>");
  const path = "-env/%C3%A9%20%231%20%28a%29%20%5Bb%5D/main.tf#L14";
  expect(own).toContain(`(https://github.example.com/acme/infra/blob/${git("rev-parse", "HEAD")}/${path})`);
  expect(own).toMatch(/\[`[^`]*main\.tf:14`\].*\n.*\n.*\*\*Danger:/);
  expect(own).toMatch(/was changed outside Terraform.*Not from this pull request/);
});

test.each([
  [{}, "git@gitlab.example.com:acme/team/infra.git", "https://gitlab.example.com/acme/team/infra/-/blob"],
  [{ CI_PROJECT_URL: "https://example.com/a/b" }, undefined, "https://example.com/a/b/-/blob"],
  [{ GITHUB_SERVER_URL: "https://example.com", GITHUB_REPOSITORY: "a/b" }, undefined, "https://example.com/a/b/blob"],
  [{}, "https://example.com/a/b.git", undefined],
])("knows the forge from %j or %s", (env, remote, prefix) => expect(blobPrefix(env, remote)).toBe(prefix));

test("line endings, comments and layout are no edits", async () => {
  const found = await against(SHOP, ({ replace }) => {
    replace("main.tf", "customer_id", "visitor_id");
    replace("main.tf", 'b = "10.40.16.0/22"', '\n    b   =   "10.40.16.0/22" # wide');
    replace("main.tf", /\n/g, "\r\n");
  });
  expect(found).toMatchObject({ "local.tables.carts.hash_key": ["main.tf:14"], "private_subnets.b": [] });
});

test("a working tree with CRLF has the same lines", async () => {
  const repository = shopRepository();
  repository.replace("main.tf", /\n/g, "\r\n");
  expect(verdicts(await tied(fixturePath(`${SHOP}/plan.json`), repository.top))).toEqual(shopVerdicts());
  expect(verdicts(await tied(fixturePath(`${SHOP}/plan.tfplan`), repository.top))).toEqual(shopVerdicts());
});

test("what the base gained since the branch left it is no edit", async () => {
  const { top, git, replace, commit } = shopRepository();
  git("checkout", "main");
  replace("main.tf", "10.40.11.0/24", "10.40.16.0/22");
  commit();
  git("checkout", "topic");
  expect(verdicts(await tied(fixturePath(`${SHOP}/plan.tfplan`), top))).toEqual(shopVerdicts());
});

test("variables: a .tfvars line, a default, an unapplied change, and -var", async () => {
  const withoutRuntime = ({ replace }) => replace("terraform.tfvars", /runtime.*\n/, "");
  const undo = (repository) => {
    repository.replace("terraform.tfvars", "channel-v2", "channel-v1");
    repository.replace("variables.tf", "default = 3", "default = 2");
    withoutRuntime(repository);
  };
  expect(await against(HARBOR, undo, withoutRuntime)).toEqual({
    "var.channel": ["terraform.tfvars:5"],
    "var.replicas": ["variables.tf:23"],
    "var.domain": [],
    "var.runtime": "variable",
  });
});

test("a template, and a file that a data source reads", async () => {
  const found = await against("features/template-file-edited", ({ write }) => {
    for (const file of ["app.conf.tftpl", "VERSION"]) write(file, "old");
  });
  expect(found).toEqual({ "app.conf.tftpl": ["app.conf.tftpl:1"], "data.local_file.version": ["VERSION:null"] });
});

test("a deletion gives the line where it stood", async () => {
  const block = '# Gone\n\nresource "terraform_data" "deleted" {\n  input = 1\n}\n';
  const found = await against("features/basic-actions", ({ write }) => write("old.tf", block));
  expect(found).toMatchObject({ "terraform_data.deleted": ["old.tf:3 deleted"], "terraform_data.created": [] });
});

test("a module's version", async () => {
  const bumped = await against("causal/08-atlas", ({ replace }) =>
    replace("main.tf", '"./modules/search"', '"example.com/acme/search/null"\n  version = "1.0.0"'),
  );
  expect(bumped["module.search"]).toEqual([expect.stringMatching(/^main\.tf:\d+$/), expect.stringMatching(/deleted$/)]);
});

test("a provider's version", async () => {
  const lock = (version) => (repository) =>
    repository.write(
      ".terraform.lock.hcl",
      `provider "example.com/builtin/terraform" {\n  version = "${version}"\n}\n`,
    );
  const found = await against("features/sensitivity-only", lock("1.0.0"), lock("2.0.0"), "plan.json");
  expect(found).toEqual({ terraform: [".terraform.lock.hcl:2"] });
});

test("Terragrunt: a plan in the cache is tied to the module's folder and the unit's inputs", async () => {
  const repository = scratchRepository();
  const cache = "live/prod/.terragrunt-cache/a/b";
  repository.copy(`${HARBOR}/after`, "modules/app");
  rmSync(join(repository.top, "modules/app/terraform.tfvars"));
  repository.write(".gitignore", ".terragrunt-cache\n");
  repository.copy(`${HARBOR}/after`, cache);
  repository.copy(`${HARBOR}/plan.tfplan`, `${cache}/tfplan`);
  repository.git("init", cache);
  const inputs = [
    'channel = "channel-v1"',
    'domain = "domain-v7"',
    "pin_revision = true",
    "runtime = dependency.base.outputs.runtime",
  ];
  repository.write("live/prod/terragrunt.hcl", `inputs = {\n${inputs.join("\n")}\n}\n`);
  repository.replace("modules/app/variables.tf", "default = 3", "default = 2");
  repository.commit();
  repository.replace("modules/app/variables.tf", "default = 2", "default = 3");
  repository.replace("live/prod/terragrunt.hcl", "channel-v1", "channel-v2");
  expect(verdicts(await tied(join(repository.top, "live")))).toEqual({
    "var.channel": ["live/prod/terragrunt.hcl:2"],
    "var.replicas": ["modules/app/variables.tf:23"],
    "var.domain": [],
    "var.runtime": "variable",
  });
});

describe("it cannot tell", () => {
  const reasons = async (source) => {
    const review = await tied(fixturePath(`${SHOP}/plan.tfplan`), source);
    expect(reviewMarkdown(review)).toMatch(/cannot tell whether it is from this pull request/);
    return new Set(Object.values(verdicts(review)));
  };

  test("in a shallow clone", async () => {
    const [{ top, git }, clone] = [shopRepository(), scratchFolder()];
    git("clone", "--depth=1", pathToFileURL(top).href, clone);
    expect(await reasons(clone)).toEqual(new Set(["shallow"]));
  });

  test("when the source has changed since the plan", async () => {
    const { top, replace } = shopRepository();
    replace("main.tf", /^/, "# A new first line\n");
    expect(await reasons(top)).toEqual(new Set(["stale-source"]));
  });
});

test("refuses a ref that git does not know, and a folder outside any repository", async () => {
  const [{ top }, plan] = [shopRepository(), fixturePath(`${SHOP}/plan.tfplan`)];
  await expect(openArguments([plan], { source: top, base: "absent" })).rejects.toThrow(/cannot find a branch/);
  await expect(openArguments([plan], { source: top, base: "--output=x" })).rejects.toThrow(/takes a branch/);
  rmSync(join(top, ".git"), { recursive: true });
  await expect(tied(plan, top)).rejects.toThrow(/needs a git repository/);
});
