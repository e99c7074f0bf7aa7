import { spawn } from "node:child_process";
import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI, scratchFolder, whyplan } from "../../fixtures/cli.ts";
import { fixtureFile, fixtureFolder, fixturePath } from "../../fixtures/load.ts";
import { previewer } from "../library.ts";

// Its plan edits a tag of the VPC. A module's `depends_on` makes a read wait for that, which replaces two subnets.
const CASE = "aws/deferred-module-depends-on";
const PLAN = fixturePath(`${CASE}/plan.tfplan`);
const DEPENDS_ON = "depends_on = [aws_vpc.main]";

function checkout() {
  const cwd = scratchFolder();
  const main = join(cwd, "main.tf");
  cpSync(fixturePath(`${CASE}/after`), cwd, { recursive: true });
  writeFileSync(join(cwd, "state"), unzipSync(readFileSync(PLAN))["tfstate-prev"]);
  return {
    cwd,
    edit: (old, text) => writeFileSync(main, readFileSync(main, "utf8").replace(old, text)),
    add: (text) => appendFileSync(main, `${text}\n`),
    preview: (...args) => whyplan(["preview", ...args], { cwd }),
  };
}

const changesOf = ({ stacks: [{ instances }] }) =>
  instances.filter(({ action }) => action !== "no-op").map(({ address, action }) => `${action} ${address}`);

test("a state and its folder give Terraform's plan, marked as a prediction", () => {
  const review = JSON.parse(checkout().preview("state", "--format", "json").stdout);
  const real = JSON.parse(whyplan(["explain", PLAN, "--format", "json"]).stdout);
  expect(changesOf(review)).toEqual(changesOf(real));
  expect(review.stacks[0]).toMatchObject({ predicted: true, undecided: [] });
  expect(real.stacks[0].predicted).toBeFalsy();
});

test.each(["text", "markdown"])("%s says first that it is a prediction", (format) => {
  const { preview, edit } = checkout();
  edit(DEPENDS_ON, "");
  const { stdout, status } = preview(PLAN, "--format", format);
  expect(status).toBe(0);
  expect(stdout.slice(0, 400)).toMatch(/predict/i);
  expect(stdout).toMatch(/0 to add, 1 to change, 0 to destroy/);
});

test("a missing variable is named, and --var gives it", () => {
  const { preview, add } = checkout();
  add('variable "region" {}');
  expect(preview("state")).toMatchObject({ status: 1, stderr: expect.stringContaining("var.region") });
  expect(preview("state", "--var", "region=north").status).toBe(0);
});

test("a missing module is named, and what is in it is unsure", () => {
  const { preview, cwd } = checkout();
  rmSync(join(cwd, "modules"), { recursive: true });
  const { stdout, stderr } = preview("state", "--format", "json");
  expect(stderr).toContain("module.zones");
  const [{ instances, undecided }] = JSON.parse(stdout).stacks;
  expect(undecided).toEqual(["module.zones"]);
  expect(instances.filter(({ address, sure }) => address.startsWith("module.zones") && sure)).toEqual([]);
});

test("a syntax error gets its line", () => {
  const { preview, edit } = checkout();
  edit('name   = "oak"', 'name   = = "oak"');
  expect(preview("state")).toMatchObject({ status: 1, stderr: expect.stringContaining("main.tf:8") });
});

test("a plan that will fail says where", () => {
  const { preview, edit } = checkout();
  edit('"10.20.0.0/16"', '"10.21.0.0/16"\n  lifecycle {\n    prevent_destroy = true\n  }');
  expect(preview("state").stdout).toMatch(/fail.*aws_vpc\.main.*prevent_destroy/s);
});

test("a prediction never passes a gate", () => {
  const { preview, edit } = checkout();
  edit(DEPENDS_ON, "");
  const { status, stdout } = preview(PLAN, "--fail-on", "danger");
  expect(stdout).not.toMatch(/gate passes/i);
  expect(status).not.toBe(0);
});

test("--watch outlasts a syntax error, and says what is gone since the last prediction", async () => {
  const { cwd, edit } = checkout();
  const child = spawn(process.execPath, [CLI, "preview", PLAN, "--watch"], { cwd });
  onTestFinished(() => child.kill());
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const waitFor = (pattern) => vi.waitFor(() => expect(output).toMatch(pattern), 20_000);
  await waitFor(/Watching/);
  edit(DEPENDS_ON, "= =");
  await waitFor(/main\.tf:12/);
  output = "";
  edit("= =", "");
  await waitFor(/0 to add, 1 to change, 0 to destroy/);
  expect(output).toMatch(/gone/i);
}, 60_000);

test("an edited rule of a security group has one cause, whatever the rule leaves out", async () => {
  const before = fixtureFolder("aws/shop-pr/after");
  const edit = (bytes) => Buffer.from(Buffer.from(bytes).toString().replace("10.40.10.0/24", "10.40.20.0/24"));
  const predict = await previewer(fixtureFile("aws/shop-pr/plan.tfplan").bytes, { before });
  const { stacks } = await predict(
    before.map((one) => (one.name === "main.tf" ? { ...one, bytes: edit(one.bytes) } : one)),
  );
  expect(stacks[0].instances.find(({ address }) => address.endsWith('.this["cache"]')).causes).toHaveLength(1);
});

test("the library gives the same answer after other edits as it does at first", async () => {
  const files = fixtureFolder(`${CASE}/after`);
  const withEdit = (old, text) =>
    files.map(({ name, bytes }) => ({ name, bytes: Buffer.from(Buffer.from(bytes).toString().replace(old, text)) }));
  const start = () => previewer(fixtureFile(`${CASE}/plan.tfplan`).bytes);
  const predict = await start();
  for (const edit of [
    [DEPENDS_ON, ""],
    ["10.20.", "10.21."],
    ['"oak"', '"elm"'],
    ["", ""],
  ])
    expect(await predict(withEdit(...edit))).toEqual(await (await start())(withEdit(...edit)));
});
