import { expect, test } from "vitest";
import { whyplan } from "../../fixtures/cli.ts";
import { scratchRepository } from "../../fixtures/repository.ts";

test("a cause that starts at an edit in another stack is not called foreign, nor the edit idle", () => {
  const repository = scratchRepository();
  const copy = (path) => repository.copy(`stacks/applied/${path}`, path);
  copy("network/main.tf");
  repository.replace("network/main.tf", "retention = 30", "retention = 7");
  copy("data/main.tf");
  repository.commit();
  for (const path of ["network/main.tf", "network/plan.tfplan", "data/plan.tfplan"]) copy(path);

  const explain = (...flags) => whyplan(["explain", ".", "--base", "HEAD", ...flags], { cwd: repository.top }).stdout;
  const [data, upstream] = JSON.parse(explain("--format", "json")).stacks;
  expect(data.causes.map(({ edited }) => edited)).toEqual([null]);
  expect(upstream.idleEdits).toEqual([]);
  expect(explain()).toContain("That comes from the edit to `local.retention`.");
});
