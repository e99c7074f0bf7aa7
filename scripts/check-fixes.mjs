// Applies each kind of fix with the real CLI, and checks the next plan. The cases are the tables in fixes/.
// Needs `terraform`, `tofu`, `git`, `curl` and `moto_server` on PATH. Usage: node scripts/check-fixes.mjs [patch | PART-OF-A-NAME...]
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";
import { reviewOf } from "../dist/node/library.js";
import { APPLY_CASES } from "./fixes/apply-cases.mjs";
import { CASES } from "./fixes/cases.mjs";
import { editFile, paste } from "./fixes/paste.mjs";
import { PATCH_CASES } from "./fixes/patch-cases.mjs";

const WHYPLAN = `node "${fileURLToPath(new URL("../dist/node/whyplan.js", import.meta.url))}"`;
const FINDINGS = fileURLToPath(new URL("../src/report/findings/index.ts", import.meta.url));
const { findingCards } = (await runnerImport(FINDINGS, { configFile: false })).module;

/** Starts moto, a mock of AWS, on a free loopback port. */
async function startMock() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  probe.close();
  const server = spawn("moto_server", ["-H", "127.0.0.1", "-p", String(port)], { stdio: "ignore" });
  const url = `http://127.0.0.1:${port}`;
  const credentials = { AWS_ACCESS_KEY_ID: "test", AWS_SECRET_ACCESS_KEY: "test", AWS_EC2_METADATA_DISABLED: "true" };
  // S3 Control puts the account in the host name, which only a proxy can catch.
  return { server, env: { ...credentials, AWS_ENDPOINT_URL: url, HTTP_PROXY: url, AWS_REGION: "us-east-1" } };
}

/** One case's folder, with the CLI run inside it. */
class Workspace {
  folder = mkdtempSync(join(tmpdir(), "whyplan-fix-"));

  constructor(env, cli = "terraform") {
    this.cli = cli;
    this.env = { ...process.env, ...env, TF_CLI_ARGS_apply: "-auto-approve", TF_CLI_ARGS: "-no-color" };
  }

  run(command, cwd = this.folder) {
    return execSync(command.replace(/(?<=^|&& )terraform /g, `${this.cli} `), {
      cwd,
      env: this.env,
      stdio: "pipe",
      encoding: "utf8",
    });
  }

  /** `installed` becomes a git repository, so that `init` installs it as it would a published module. */
  write({ before, local, installed }) {
    const module = join(this.folder, "module");
    mkdirSync(module);
    writeFileSync(join(module, "main.tf"), local ?? installed ?? "");
    if (installed)
      this.run("git init -q && git add . && git -c user.name=t -c user.email=t@example.com commit -qm m", module);
    const provider = /aws_/.test(before + local + installed)
      ? '\nprovider "aws" {\n  s3_use_path_style = true\n}\n'
      : "";
    writeFileSync(join(this.folder, "main.tf"), before.replace("INSTALLED", `git::file://${module}`) + provider);
  }

  /** Each edit is the old text, the new text and, unless it is `main.tf`, the file. */
  edit(edits = []) {
    for (const [old, now, file = "main.tf"] of edits)
      editFile(this.folder, file, (text) => text.replace(old, () => now));
  }

  async plan(command = "terraform plan", fails = false) {
    this.run(`${command} -out=saved.tfplan${fails ? " || true" : ""}`);
    const bytes = readFileSync(join(this.folder, "saved.tfplan"));
    return (await reviewOf(bytes)).stacks[0];
  }
}

const actionsOf = ({ instances }) =>
  instances.filter(({ action }) => action !== "no-op").map(({ address, action }) => `${action} ${address}`);

/** Applies the patch as a user would. Returns the plan that whyplan predicts with it. */
function applyPatch(workspace, rule, { summary }) {
  writeFileSync(join(workspace.folder, "fix.diff"), workspace.run(`${WHYPLAN} fix saved.tfplan --rule ${rule}`));
  workspace.run("git apply fix.diff && terraform fmt -check -diff -recursive");
  const [predicted] = JSON.parse(workspace.run(`${WHYPLAN} preview saved.tfplan --format json`)).stacks;
  assert.deepEqual(predicted.summary, summary, "the counts beside the fix");
  return predicted;
}

async function check(workspace, trial) {
  const { rule, edits, outside, flags = "", planFails, byHand, says, patch, plans, ...files } = trial;
  workspace.write(files);
  workspace.run("terraform init && terraform apply");
  if (outside) workspace.run(outside);
  workspace.edit(edits);
  if (patch) workspace.run("terraform fmt -recursive");
  const stack = await workspace.plan(`terraform plan ${flags}`, planFails);
  const cards = findingCards(stack).filter((card) => card.rule === rule);
  assert(cards[0]?.fix, `${rule} is not raised, or has no fix`);
  const { text, code = "", id } = cards[0].fix;
  const fix = stack.detail.fixes?.find((one) => one.id === id);
  assert.equal(fix?.kind, patch, "the kind of patch");
  const shown = `${text.map((span) => span.code ?? span).join("")}\n${fix?.patch ?? code}`;
  assert.match(shown, says);
  assert.doesNotMatch(shown, /\.terraform\/modules/);

  const predicted = fix && applyPatch(workspace, rule, fix);
  const commands = code ? paste(workspace.folder, code) : [];
  workspace.edit(byHand);
  const isPlan = (command) => /^\w+ plan/.test(command);
  for (const command of commands.filter((each) => !isPlan(each))) workspace.run(command);
  const next = await workspace.plan(commands.find(isPlan));
  if (predicted) assert.deepEqual(actionsOf(next), actionsOf(predicted), "the next plan is not the predicted one");
  assert.deepEqual(
    next.findings.filter((finding) => finding.rule === rule),
    [],
    "the finding is still raised",
  );
  // Terraform is the judge of what is planned.
  const counts = /(\d+) to add, (\d+) to change, (\d+) to destroy/.exec(workspace.run("terraform show saved.tfplan"));
  assert.equal(counts?.slice(1).join("/") ?? "0/0/0", plans, "add/change/destroy after the fix");
  workspace.run("terraform apply saved.tfplan");
  workspace.run("terraform plan -detailed-exitcode");
}

const wanted = process.argv.slice(2);
const chosen = [...PATCH_CASES, ...CASES, ...APPLY_CASES].filter(
  ({ rule, name, patch }) =>
    wanted.length === 0 || wanted.some((part) => `${rule} ${name} ${patch ? "patch" : ""}`.includes(part)),
);
const mock = await startMock();
let failures = 0;
for (const { name, ...trial } of chosen) {
  const workspace = new Workspace(mock.env, trial.cli);
  try {
    await fetch(`${mock.env.AWS_ENDPOINT_URL}/moto-api/reset`, { method: "POST" }).catch(() => undefined);
    await check(workspace, trial);
    rmSync(workspace.folder, { recursive: true });
    console.log(`ok      ${trial.rule}: ${name}`);
  } catch (error) {
    failures++;
    console.log(
      `FAILED  ${trial.rule}: ${name} (${workspace.folder})\n${error.message}\n${error.stdout?.slice(-1500) ?? ""}`,
    );
  }
}
mock.server.kill();
console.log(`${chosen.length - failures} of ${chosen.length} fixes work.`);
process.exitCode = failures > 0 ? 1 : 0;
