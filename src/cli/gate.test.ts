import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, scratchFolder, whyplan } from "../../fixtures/cli.ts";
import { fixturePath } from "../../fixtures/load.ts";
import { scratchRepository, shopRepository } from "../../fixtures/repository.ts";
import { withoutWorkflowCommands } from "./workflow-commands.ts";

function settled(settings) {
  const repository = scratchRepository();
  repository.write(".whyplan.yml", settings);
  repository.copy("aws/stale-s3-etag/plan.tfplan", "envs/dev/plan.tfplan");
  repository.commit();
  const cwd = join(repository.top, "envs/dev");
  return { ...repository, explain: (...flags) => whyplan(["explain", "plan.tfplan", ...flags], { cwd }) };
}

test("finds the settings in a folder above, and lets the flags win", () => {
  const { explain } = settled("fail-on: warning");
  const flags = [[], ["--fail-on", "danger"], ["--ignore", "stale-computed"]];
  expect(flags.map((given) => explain(...given).status)).toEqual([2, 0, 0]);
});

test("matches a stack by its folder from the settings file", () => {
  const { explain } = settled("fail-on: warning\nseverity: [{ rule: stale-computed, stack: envs/dev, level: note }]");
  expect(explain().status).toBe(0);
});

test("a nearer file, or another one named with --config, does not hide the base's", () => {
  const { explain, write } = settled("fail-on: warning");
  write("envs/dev/.whyplan.yml", "");
  write("envs/dev/other.yml", "");
  const flags = [[], ["--base", "main"], ["--base", "main", "--config", "other.yml"]];
  expect(flags.map((given) => explain(...given).status)).toEqual([0, 2, 2]);
});

test("a mistake stops the run, and one in the base's file fails the gate", () => {
  const { explain, write } = settled("\nfail-on: sometimes");
  expect(explain()).toMatchObject({ status: 1, stderr: expect.stringContaining("../../.whyplan.yml:2: fail-on") });
  write(".whyplan.yml", "fail-on: danger");
  expect(explain("--base", "main")).toMatchObject({ status: 1, stdout: expect.stringContaining("could not be read") });
});

test("follows the base's settings through a link, a renamed folder and a renamed file", () => {
  const { top, git, write, copy, commit } = scratchRepository();
  copy("aws/stale-s3-etag/after", "prod");
  write("team.yml", "fail-on: warning");
  symlinkSync("../team.yml", join(top, "prod/.whyplan.yml"));
  commit();
  git("mv", "prod", "live");
  git("rm", "--force", "live/.whyplan.yml");
  write("team.yml", "");
  copy("aws/stale-s3-etag/plan.tfplan", "live/tfplan");
  const statusIn = (folder, ...args) => whyplan(["explain", ...args], { cwd: join(top, folder) }).status;
  expect([statusIn("live", "tfplan"), statusIn("live", "tfplan", "--base", "main")]).toEqual([0, 2]);
  git("mv", "team.yml", "ci.yml");
  expect(statusIn(".", "live/tfplan", "--base", "main", "--config", "ci.yml")).toBe(2);
});

test("refuses settings that it would not read in full", () => {
  const { explain, write } = settled("protect: []\n---\nfail-on: warning");
  expect(explain().stderr).toContain(".whyplan.yml:2: A second YAML document");
  write("envs/.whyplan.yaml", "fail-on: warning");
  expect(explain().stderr).toContain("Rename it");
});

test("a stack's pattern matches its root module wherever the plan lies, and an entry that matches nothing is told", () => {
  const { top, write, copy, commit } = scratchRepository();
  copy("aws/stale-s3-etag/after", "envs/prod");
  write(".whyplan.yml", 'fail-on: danger\nprotect: [{ stack: "prod*", actions: [update] }, { type: aws_s3_buckets }]');
  commit();
  copy("aws/stale-s3-etag/plan.tfplan", "out/tfplan");
  const explain = (...flags) => whyplan(["explain", "out/tfplan", ...flags], { cwd: top });
  expect([explain("--source", "envs/prod").status, explain("--base", "main").status]).toEqual([2, 2]);
  expect(explain().stdout.replace(/\s+/g, " ")).toMatch(/aws_s3_buckets.* matches nothing.*prod\*.* no such stack/);
});

test("an entry that loosens the gate needs a folder's whole name", () => {
  const { top, copy } = settled('fail-on: warning\nseverity: [{ rule: stale-computed, stack: "dev*", level: note }]');
  copy("aws/stale-s3-etag/plan.tfplan", "prod/devices/plan.tfplan");
  expect(["envs/dev", "prod/devices"].map((folder) => whyplan(["explain", folder], { cwd: top }).status)).toEqual([
    0, 2,
  ]);
});

test("given GitLab's merge base, it reads the settings of the target branch", () => {
  const { top, git, write, commit } = settled("");
  const base = git("rev-parse", "HEAD");
  write(".whyplan.yml", "fail-on: warning");
  commit();
  const newest = git("rev-parse", "HEAD");
  git("reset", "--hard", base);
  const env = {
    PATH: process.env.PATH,
    CI_MERGE_REQUEST_DIFF_BASE_SHA: base,
    CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
  };
  const status = () => whyplan(["explain", "envs/dev", "--base", base], { cwd: top, env }).status;
  expect(status()).toBe(1);
  git("update-ref", "refs/remotes/origin/main", newest);
  expect(status()).toBe(2);
});

test("takes plans from a folder beside the checkout, and may find none", () => {
  const { top } = shopRepository("shop");
  const plans = scratchFolder();
  const comment = (...flags) =>
    whyplan(["comment", ".", "--dry-run", "--base", "main", "--plan-dir", plans, ...flags], { cwd: top });
  expect([comment().status, comment("--allow-no-plan").status]).toEqual([1, 0]);
  mkdirSync(join(plans, "shop"));
  writeFileSync(join(plans, "shop/default.tfplan"), readFileSync(fixturePath("aws/shop-pr/plan.tfplan")));
  expect(comment().stdout).toContain("shop/main.tf:14");
});

test("a signal during a write leaves the whole page, and no draft", () => {
  const cwd = scratchFolder();
  const interrupt = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
    const write = fs.writeFileSync;
    fs.writeFileSync = (...args) => { write(...args); process.kill(process.pid, "SIGTERM"); };
    syncBuiltinESMExports();`;
  const args = ["html", fixturePath("features/renamed/plan.tfplan"), "--out", "review.html"];
  const { signal } = spawnSync(
    process.execPath,
    ["--import", `data:text/javascript,${encodeURIComponent(interrupt)}`, CLI, ...args],
    { cwd },
  );
  expect([signal, readdirSync(cwd)]).toEqual(["SIGTERM", ["review.html"]]);
});

test("no line of output can be read as a workflow command", () => {
  const text = withoutWorkflowCommands('  ::error::a\n"##[error]b" ###vso[task.x]\nstays ::/0 # [1]');
  expect(text).toBe('  \\u003a:error::a\n"#\\u0023[error]b" ##\\u0023vso[task.x]\nstays ::/0 # [1]');
  const plan = readFileSync(fixturePath("features/basic-actions/plan.json"), "utf8").replaceAll(
    '"input":"',
    '"input":"##[error] ',
  );
  for (const format of ["text", "markdown", "json"]) {
    const { stdout } = whyplan(["explain", "-", "--format", format], { input: plan });
    expect([stdout.includes("##["), stdout.includes("#\\u0023[error]")]).toEqual([false, true]);
  }
});

test("under Atlantis, links go to the commit that was pushed, and not to the local merge", () => {
  const { top, git, copy, write, commit } = shopRepository();
  const HEAD_COMMIT = git("rev-parse", "HEAD");
  git("remote", "add", "origin", "https://github.example.com/acme/infra.git");
  write("README.md", "Stands for what the merge brings in");
  commit();
  copy("aws/shop-pr/plan.tfplan", "default.tfplan");
  const env = { PATH: process.env.PATH, HEAD_COMMIT };
  const { stdout } = whyplan(["comment", ".", "--dry-run", "--base", "main"], { cwd: top, env });
  expect(stdout).toContain(`/blob/${HEAD_COMMIT}/main.tf#L14`);
  expect(stdout).not.toContain(git("rev-parse", "HEAD"));
});

test("a stored review does not fail a later run with the gate that it was made under", () => {
  const made = whyplan([
    "explain",
    fixturePath("aws/replaced-role/plan.tfplan"),
    "--format",
    "json",
    "--fail-on",
    "danger",
  ]);
  expect([made.status, whyplan(["explain", "-"], { input: made.stdout }).status]).toEqual([2, 0]);
});

test.each([
  [[], true],
  [["--values", "none"], false],
  [["--hide", "aws_security_group.web:ingress"], false],
])("a link made with %j tells the opened port: %s", (flags, tells) => {
  const link = whyplan([
    "link",
    fixturePath("findings/access/plan.tfplan"),
    "--app-url",
    "https://example.com/",
    ...flags,
  ]);
  const { stdout } = whyplan(["explain", link.stdout.trim()]);
  expect([stdout.includes("whole internet"), stdout.includes("TCP port 22")]).toEqual([true, tells]);
});

test.skipIf(spawnSync("conftest", ["--version"]).error)(
  "the manual's conftest policy refuses only a destroy from elsewhere",
  () => {
    const { top, copy, write } = shopRepository();
    copy("aws/shop-pr/plan.tfplan", "plan.tfplan");
    write("policy.rego", /```rego\n(.*?)```/s.exec(readFileSync(fixturePath("../docs/settings.md"), "utf8"))[1]);
    const statusAgainst = (base) => {
      const input = whyplan(["explain", "plan.tfplan", "--base", base, "--format", "json"], { cwd: top }).stdout;
      return spawnSync("conftest", ["test", "--parser", "json", "--policy", "policy.rego", "-"], { cwd: top, input })
        .status;
    };
    expect(["main", "HEAD"].map(statusAgainst)).toEqual([0, 1]);
  },
);
