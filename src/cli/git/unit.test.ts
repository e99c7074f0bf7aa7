import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../fixtures/cli.ts";
import { fixtureFile } from "../../../fixtures/load.ts";
import { scratchRepository } from "../../../fixtures/repository.ts";
import { lazy } from "../../model/collections.ts";
import { Preview, startOf } from "../../open/preview.ts";
import { causesAcross } from "../../query/stacks.ts";
import { reviewText } from "../../report/terminal/index.ts";
import { folderAt } from "../files.ts";
import { openArguments } from "../inputs.ts";

/** `before/` holds only the files that differ. `undo` makes another base from the current files. */
function pullRequest(undo = (repository) => repository.copy("terragrunt/before")) {
  const repository = scratchRepository();
  repository.write(".gitignore", ".terragrunt-stack\n*.tfplan\n");
  repository.copy("terragrunt/after");
  undo(repository);
  repository.commit();
  repository.copy("terragrunt/after");
  repository.commit();
  return repository;
}

const open = async ({ top }, folder, options = { base: "main" }) =>
  (await openArguments([join(top, folder)], options, false)).review;
const linesOf = ({ causes }) =>
  causes.map(({ edited, detail }) => edited?.map(({ file, line }) => `${file}:${line}`).join() ?? detail.untied);

describe("a pull request that reaches many units", () => {
  const opened = lazy(() => open(pullRequest(), "live"));

  test.each([
    ["arguments", "a variable file in extra_arguments", ["live/extra.tfvars:1"]],
    ["command", "an input beside run_cmd and a dependency", ["live/env.hcl:2"]],
    ["deep", "an exposed include that is merged deeply", ["common.hcl:2", "common.hcl:9"]],
    ["generated", "a value in a generated file", ["live/env.hcl:2"]],
    ["override", "an override that is removed", ["live/override/terragrunt.hcl:11"]],
    ["reference", "a reference to another local", ["live/reference/terragrunt.hcl:7"]],
    ["shared", "a local that two inputs read", ["live/env.hcl:2"]],
    ["web", "the values of a stack file", ["units/web/terragrunt.hcl:8", "live/stack/terragrunt.stack.hcl:5"]],
    ["yaml", "a YAML file", ["live/sizes.yaml:1"]],
  ])("%s: proves %s", async (unit, _, lines) => {
    const review = await opened();
    const stack = review.stacks.find(({ detail }) => detail.name.endsWith(unit));
    expect(linesOf(stack)).toEqual(lines);
    expect(stack.causes.map(({ certainty }) => certainty)).toEqual(lines.map(() => "proved"));
  });

  test("does not clear a value that comes from the environment", async () => {
    const review = await opened();
    expect(linesOf(review.stacks.find(({ detail }) => detail.name.endsWith("environment")))).toEqual(["variable"]);
  });

  test("makes one cause of a line that several units read", async () => {
    const review = await opened();
    expect(causesAcross(review).map(({ length }) => length)).toEqual([3]);
  });

  test("shows no secret, and starts every path at the top of the repository", async () => {
    const review = await opened();
    const text = reviewText(review, { colour: false, width: 400 });
    expect(JSON.stringify(review) + text).not.toContain("hunter");
    expect(text).toContain("(live/deep/terragrunt.hcl:13) → `input` (modules/app/main.tf:17)");
  });
});

test("clears a change only if Terraform is run as it was", async () => {
  const unrelated = (repository) => repository.replace("live/env.hcl", '"s"', '"m"');
  expect(linesOf((await open(pullRequest(unrelated), "live/deep")).stacks[0])).toEqual(["", ""]);
  const backend = (repository) => repository.replace("root.hcl", "/terraform.tfstate", "/old.tfstate");
  expect(linesOf((await open(pullRequest(backend), "live/deep")).stacks[0])).toEqual(["indirect", "indirect"]);
});

test("puts all that a new unit plans down to its file", async () => {
  const repository = pullRequest(({ top }) => rmSync(join(top, "live/deep/terragrunt.hcl")));
  expect(linesOf((await open(repository, "live/deep")).stacks[0])).toEqual(["live/deep/terragrunt.hcl:null"]);
});

test("takes the earlier configuration from a diff or a folder too", async () => {
  const repository = pullRequest();
  repository.write("pr.diff", `${repository.git("diff", "main")}\n`);
  const copy = scratchFolder();
  repository.git("clone", "--branch=main", ".", copy);
  for (const before of [join(repository.top, "pr.diff"), join(copy, "live/deep")]) {
    const { stacks } = await open(repository, "live/deep", { before });
    expect(linesOf(stacks[0])).toEqual(["../../common.hcl:2", "../../common.hcl:9"]);
  }
});

test("predicts a unit's plan from its state", async () => {
  const { top } = pullRequest();
  const plan = await new Preview(await startOf(fixtureFile("terragrunt/deep.tfstate"))).predict(
    folderAt(join(top, "live/deep")),
  );
  const changed = plan.instances.filter(({ action }) => action !== "no-op");
  expect(changed.map(({ after, doubt }) => doubt ?? after.input)).toEqual([
    "new-deep",
    { cost: "200", own: "yes", team: "core" },
  ]);
});
