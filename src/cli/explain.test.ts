import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, cpSync, existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { CLI, scratchFolder, whyplan } from "../../fixtures/cli.ts";
import { fixtureJson, fixturePath } from "../../fixtures/load.ts";

const SAVED = fixturePath("aws/shop-pr/plan.tfplan");
const JSON_PLAN = fixturePath("aws/shop-pr/plan.json");
const STACK_TRACE = /\n\s+at /;
const reviewFrom = (args, options) => JSON.parse(whyplan(["explain", ...args, "--format", "json"], options).stdout);

test("prints text without colour into a pipe, and the same bytes each time", () => {
  const { status, stdout, stderr } = whyplan(["explain", SAVED]);
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/^Plan: 3 to add, 14 to change, 3 to destroy/m);
  expect(stdout).not.toContain("\u001b");
  expect(whyplan(["explain", SAVED]).stdout).toBe(stdout);
});

test("reads gzipped standard input with its source", () => {
  const input = gzipSync(readFileSync(JSON_PLAN));
  const [stack] = reviewFrom(["-", "--source", fixturePath("aws/shop-pr/after")], { input }).stacks;
  expect(fixtureJson("aws/shop-pr/truth.json").summary).toMatchObject(stack.summary);
  expect(stack.detail.configuration).toBe("source");
});

test("explains one address in both formats", () => {
  const { instances } = reviewFrom([SAVED]).stacks[0];
  const { address } = instances.find(({ action }) => action === "replace");
  expect(whyplan(["explain", SAVED, "--address", address]).stdout).toContain(address);
  const part = reviewFrom([SAVED, "--address", address]).stacks[0].instances;
  expect(part.map((one) => one.address)).toContain(address);
  expect(part.length).toBeLessThan(instances.length);
});

test("searches a folder, and reports an unreadable plan in its place", () => {
  const cwd = scratchFolder();
  cpSync(SAVED, join(cwd, "live/app/.terragrunt-cache/a/b/tfplan"));
  cpSync(fixturePath("aws/shop-pr/after"), join(cwd, "live/shop"), { recursive: true });
  cpSync(JSON_PLAN, join(cwd, "live/shop/out.json"));
  cpSync(fixturePath("other-inputs/tofu-encrypted.tfplan"), join(cwd, "live/vault/default.tfplan"));
  const { status, stdout, stderr } = whyplan(["explain", "live", "--format", "json"], { cwd });
  const { stacks, detail } = JSON.parse(stdout);
  expect(stacks.map((stack) => `${stack.detail.name} ${stack.detail.configuration}`)).toEqual([
    "live/app source",
    "live/shop source",
  ]);
  expect(detail.unreadable).toMatchObject([{ name: "live/vault" }]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/live\/vault: .*encrypted/)]);
  expect(whyplan(["explain", "live"], { cwd }).stdout).toContain("live/vault");
});

describe("--fail-on", () => {
  function withFindings() {
    const review = reviewFrom([fixturePath("features/no-changes/plan.tfplan")]);
    const finding = (rule, address, severity) => ({ rule, address, severity, detail: { evidence: "stated" } });
    review.stacks[0].findings = [
      finding("one", 'a.b["x:1"]', "danger"),
      finding("two", "a.c", "warning"),
      finding("three", "a.c", "note"),
    ];
    return { input: JSON.stringify(review) };
  }

  test.each([
    [[], 0],
    [["--fail-on", "danger"], 2],
    [["--fail-on", "danger", "--ignore", "one"], 0],
    [["--fail-on", "danger", "--ignore", 'one:a.b["x:1"]'], 0],
    [["--fail-on", "danger", "--ignore", 'one:a.b["y*'], 2],
    [["--fail-on", "warning", "--ignore", "one"], 2],
    [["--fail-on", "warning", "--ignore", "one", "--ignore", "two:a.*"], 0],
    [["--fail-on", "danger", "missing.tfplan"], 1],
  ])("%j exits %i", (flags, status) => {
    expect(whyplan(["explain", "-", "--format", "json", ...flags], withFindings()).status).toBe(status);
  });

  test("--ignore keeps the finding, as accepted", () => {
    const { findings } = reviewFrom(["-", "--ignore", "two"], withFindings()).stacks[0];
    expect(findings.map(({ detail }) => detail.accepted)).toEqual([undefined, true, undefined]);
  });
});

describe("a failure is a message and exit code 1", () => {
  test.each([
    [["missing\u001b[2J.json"], /Cannot read missing.*no such file/],
    [[fixturePath("other-inputs/plan-stream.jsonl")], /terraform/],
    [[fixturePath("aws/shop-pr/after")], /no plan or state/],
    [[JSON_PLAN, "--source", "nowhere"], /--source nowhere is not a folder/],
    [[SAVED, "--address", "no.such"], /no\.such/],
    [[SAVED, "--format", "\u001b[2J"], /--format/],
    [["https://example.com/#review=7VZ"], /cut short/],
    [["https://example.com/"], /downloads nothing/],
    [[], /missing required argument/],
  ])("%j", (args, message) => {
    const { status, stdout, stderr } = whyplan(["explain", ...args]);
    expect([status, stdout, stderr]).toEqual([1, "", expect.stringMatching(message)]);
    expect(stderr).not.toMatch(STACK_TRACE);
    expect(stderr).not.toContain("\u001b");
  });

  test("a closed pipe", async () => {
    const child = spawn(process.execPath, [CLI, "explain", SAVED, "--format", "json"]);
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
    expect([status, stderr]).toEqual([1, "whyplan: Cannot write to standard output: the pipe was closed.\n"]);
  });

  test.runIf(existsSync("/dev/full"))("a full disk", () => {
    const full = openSync("/dev/full", "w");
    const { status, stderr } = whyplan(["explain", SAVED], { stdio: ["ignore", full, "pipe"] });
    closeSync(full);
    expect([status, stderr]).toEqual([1, "whyplan: Cannot write to standard output: no space left on device.\n"]);
  });

  test("a gzip file that is cut off", () => {
    const path = join(scratchFolder(), "plan.gz");
    writeFileSync(path, gzipSync(readFileSync(JSON_PLAN)).subarray(0, 900));
    expect(whyplan(["explain", path])).toMatchObject({ status: 1, stderr: expect.stringMatching(/cut off/) });
  });
});

test("has --help and --version", () => {
  expect(whyplan(["--version"])).toMatchObject({ status: 0, stdout: `${fixtureJson("../package.json").version}\n` });
  expect(whyplan(["--help"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/explain.*html.*link/s) });
  expect(whyplan(["explain", "--help"]).stdout).toContain("--fail-on");
});
