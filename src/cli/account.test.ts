import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { scratchFolder, whyplan } from "../../fixtures/cli.ts";
import { cases, fixtureFile, hasFixture } from "../../fixtures/load.ts";
import { accountFor } from "../open/account.ts";
import { openInputs } from "../open/index.ts";
import { openFindings } from "../query/stacks.ts";
import { obstaclesOf } from "../report/overview/verdict.ts";
import { inputsAt } from "./files.ts";
import { withFailOn } from "./findings.ts";

const bytes = (path) => Buffer.from(fixtureFile(path).bytes);
const formsOf = (name) => ({
  saved: bytes(`${name}/plan.tfplan`),
  json: `${bytes(`${name}/plan.json`)}`,
  text: `${bytes(`${name}/plan.txt`)}`,
});
const [safe, risky] = [formsOf("features/moved"), formsOf("inputs/bucket")];
const failed = `${bytes("other-inputs/failed-plan.txt")}`;
const boxed = `╷\n${failed.trim().replace(/^/gm, "│ ")}\n╵\n`;
const state = bytes("other-inputs/state-v4.tfstate");
const stamped = (text) => text.replace(/^/gm, "2027-01-01T10:00:00.1234567Z ");
const line = (fields) => `${JSON.stringify({ "@level": "info", "@module": "terraform.ui", ...fields })}\n`;
const streamOf = ({ json }) =>
  JSON.parse(json)
    .resource_changes.filter(({ change }) => change.actions[0] !== "no-op")
    .map(({ address, change: { actions } }) =>
      line({
        type: "planned_change",
        change: { resource: { addr: address }, action: actions[1] ? "replace" : actions[0] },
      }),
    )
    .join("") + line({ type: "change_summary", changes: { operation: "plan" } });

function folderOf(files) {
  const cwd = scratchFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  return cwd;
}

function gate(cwd, args = ["explain", "."], env = {}) {
  const { status, stdout } = whyplan([...args, "--fail-on", "danger"], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
  });
  if (status !== 0) expect(stdout).not.toMatch(/passes the gate/i);
  return status;
}

test.each([
  ["in Markdown", { "prod/plan.md": `## Plan\n\`\`\`diff\n${risky.text}\`\`\`\n` }, 2],
  ["under any name", { "prod/result.data": risky.text }, 2],
  ["late in a gzipped log", { "prod/job.log.gz": gzipSync("Installing\n".repeat(30_000) + risky.text) }, 2],
  ["as JSON late in a log", { "prod/job.log": "Installing\n".repeat(30_000) + risky.json }, 2],
  ["in UTF-16", { "prod/out.txt": Buffer.from(`\uFEFF${risky.text}`, "utf16le") }, 2],
  ["in an archive", { "artifacts/prod.zip": zipSync({ "a/tfplan": risky.saved }) }, 2],
  ["in .terraform", { "prod/.terraform/out": risky.saved }, 2],
  ["as text named like the saved plan", { "dev/plan.txt": risky.text }, 2],
  ["as JSON named like the saved plan", { "dev/plan.json": risky.json }, 2],
  ["in the log of the job", { "job.log": stamped(safe.text + risky.text) }, 2],
  ["as text before JSON", { "prod/ci.log": stamped(`${risky.text}\n${safe.json}`) }, 2],
  ["as text after JSON", { "prod/ci.log": `${safe.json}\n${risky.text}` }, 2],
  ["from plan -json", { "prod/events.jsonl": streamOf(risky) }, 1],
  ["from plan -json in a log", { "prod/ci.log": safe.text + streamOf(risky) }, 1],
  ["as base64", { "prod/artifact": risky.saved.toString("base64") }, 1],
  ["as quoted JSON", { "prod/out.json": JSON.stringify(risky.json) }, 1],
  ["that is encrypted", { "prod/x.enc": bytes("other-inputs/tofu-encrypted.tfplan") }, 1],
  ["in a damaged archive", { "prod.zip": zipSync({ "a/tfplan": risky.saved }).subarray(0, 900) }, 1],
  ["that failed", { "prod/output.log": stamped(boxed) }, 1],
  ["that failed first in a log", { "prod/ci.log": failed + safe.text }, 1],
  ["that failed after JSON", { "prod/ci.log": `${safe.json}\n${boxed}` }, 1],
  ["that failed and was saved", { "prod/tfplan": bytes("features/errored/plan.tfplan") }, 1],
  ["that stopped in its refresh", { "prod/ci.log": `${safe.text}\na.b: Refreshing state... [id=1]\n` }, 1],
  ["that was killed", { "test/out.txt": safe.text, "prod/out.txt": "Killed\n" }, 1],
  ["that is empty", { "prod/out.txt": "" }, 1],
  ["that is a state", { "prod/plan.json": state }, 1],
])("a second plan %s is read or reported", async (_, files, status) => {
  const { inputs } = await inputsAt(folderOf({ "dev/plan.tfplan": safe.saved, ...files }));
  const { review } = await openInputs(inputs);
  const hasDanger = review.stacks.some((stack) => openFindings(stack, "danger") > 0);
  expect(obstaclesOf(withFailOn(review, "danger")).length > 0 ? 1 : hasDanger ? 2 : 0).toBe(status);
});

test("other forms of one plan, and a repository's ordinary files, pass as one stack", () => {
  const cwd = folderOf({
    "dev/plan.tfplan": safe.saved,
    "dev/plan.json": safe.json,
    "dev/summary.txt": safe.text,
    "dev/plan.jsonl": streamOf(safe),
    "dev/stderr.log": "",
    "dev/terraform.tfstate": state,
    "dev/.terraform/terraform.tfstate": '{"version":3,"terraform_version":"1.9.0","backend":{}}',
    "dev/function.zip": zipSync({ "index.js": Buffer.from("1"), "empty.txt": Buffer.from("") }),
    "logs/job.log": stamped(`${safe.json}\n${safe.text}\nError: Process completed with exit code 2.\n`),
    "app/requirements.txt": "",
    "app/.gitkeep": "",
    "app/backup_plan.json": '{"rules":[]}',
    "bin/plan": "#!/bin/sh\nterraform plan | grep 'No changes. Your infrastructure'",
    "README.md": risky.text,
  });
  const { status, stdout } = whyplan(["explain", ".", "--fail-on", "danger", "--format", "json"], { cwd });
  const { stacks, detail } = JSON.parse(stdout);
  expect([status, stacks.length, detail.unreadable]).toEqual([0, 1, []]);
  expect(detail.passedOver.map(({ name, sameAs }) => sameAs ?? name)).toEqual([
    ...Array(4).fill("dev/plan.tfplan"),
    "README.md",
  ]);
});

test("the text and the JSON of every real plan are shown to be that plan", async () => {
  const strays = [];
  for (const name of cases().filter((one) => hasFixture(`${one}/plan.tfplan`) && !/errored|read-own/.test(one))) {
    const paths = ["tfplan", "json", "txt"].map((end) => `${name}/plan.${end}`).filter(hasFixture);
    const { found } = await accountFor(paths.map(fixtureFile));
    strays.push(...found.map(({ file }) => file.name).filter((path) => !path.endsWith(".tfplan")));
  }
  expect(strays).toEqual([]);
});

test("one value, or another stack's name, keeps a text from being a twin", async () => {
  const namesAmong = async (name, text) => {
    const files = [
      { name: "dev/plan.tfplan", bytes: risky.saved },
      { name, bytes: Buffer.from(text) },
    ];
    return (await accountFor(files)).found.length;
  };
  expect(await namesAmong("dev.txt", risky.text)).toBe(1);
  expect(await namesAmong("prod.txt", risky.text)).toBe(2);
  expect(await namesAmong("dev.txt", risky.text.replace(/-> "/, '-> "x'))).toBe(2);
});

test("follows a link to a folder, and not in a circle", () => {
  const top = folderOf({ "live/dev/tfplan": safe.saved, "elsewhere/tfplan": risky.saved });
  symlinkSync("..", join(top, "live/dev/up"));
  expect(gate(join(top, "live"))).toBe(0);
  symlinkSync("../elsewhere", join(top, "live/prod"));
  expect(gate(join(top, "live"))).toBe(2);
});

test("a state alone does not pass, and without a gate a mere suspect is only told", () => {
  expect(gate(folderOf({ "terraform.tfstate": state }))).toBe(1);
  const { status, stdout } = whyplan(["explain", "."], {
    cwd: folderOf({ "dev/tfplan": safe.saved, "prod/out.log": failed }),
  });
  expect([status, stdout]).toEqual([0, expect.stringContaining("1 plan could not be read")]);
});

test("does not pass while Atlantis says that a project failed", () => {
  const args = ["comment", ".", "--allow-no-plan", "--dry-run"];
  for (const cwd of [folderOf({ "ok/default.tfplan": safe.saved }), folderOf({})])
    expect(["false", "true"].map((COMMAND_HAS_ERRORS) => gate(cwd, args, { COMMAND_HAS_ERRORS }))).toEqual([0, 1]);
});

test("an Atlantis comment may leave out only the projects that it calls unchanged", () => {
  const comment = (changed) =>
    `Ran Plan for 2 projects:\n### 2. dir: \`app\` workspace: \`default\`\n\`\`\`diff\n${safe.text}\`\`\`\n2 projects, ${changed} with changes, ${2 - changed} with no changes, 0 failed\n`;
  expect([1, 2].map((changed) => gate(folderOf({ "plan.txt": comment(changed) })))).toEqual([0, 1]);
});

test("the verdict names a rule that was not checked, and a plan that its source has left behind", () => {
  const verdictIn = (files) =>
    whyplan(["explain", ".", "--format", "markdown"], { cwd: folderOf(files) }).stdout.split("\n")[0];
  expect(verdictIn({ "plan.txt": bytes("features/string-diffs/plan.txt") })).toMatch(
    /stale-computed.* could not be checked/,
  );
  const source = `${bytes("features/moved/after/main.tf")}`;
  expect(verdictIn({ tfplan: safe.saved, "main.tf": source })).not.toContain("older");
  expect(verdictIn({ tfplan: safe.saved, "main.tf": `${source}\nlocals {}` })).toContain("older than its source");
});
