import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { scratchFolder, whyplan } from "../../fixtures/cli.ts";
import { fixturePath } from "../../fixtures/load.ts";

/** The plan's own main.tf in a folder, saved in some way. */
function checkout(name, save = (text) => text) {
  const [cwd, plan] = [scratchFolder(), fixturePath(`${name}/plan.tfplan`)];
  const main = join(cwd, "main.tf");
  writeFileSync(main, save(Buffer.from(unzipSync(readFileSync(plan))["tfconfig/m-/main.tf"]).toString()));
  const fix = (...args) => whyplan(["fix", plan, "--source", ".", ...args], { cwd });
  return { cwd, plan, fix, text: () => readFileSync(main, "utf8") };
}

test("git apply and --write give the same file, and keep CRLF and a byte order mark", () => {
  const save = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const [piped, written] = [checkout("features/count-shift", save), checkout("features/count-shift", save)];
  const { stdout, stderr } = piped.fix();
  expect(stderr).toContain("With this fix: 0 to add, 0 to change, 2 to destroy.");
  expect(spawnSync("git", ["apply"], { cwd: piped.cwd, input: stdout }).status).toBe(0);
  expect(written.fix("--write").status).toBe(0);
  expect(written.text()).toBe(piped.text());
  expect(written.text()).toMatch(/^\uFEFF.*for_each += toset\(local.users\)\r\n/s);
  expect(written.text()).not.toMatch(/[^\r]\n/);
});

test("--write refuses a file that has changed since the plan", () => {
  const { fix, text } = checkout("features/renamed", (source) => `${source}# later\n`);
  expect(fix("--write")).toMatchObject({ status: 1, stderr: expect.stringContaining("changed since the plan") });
  expect(text()).not.toContain("moved");
});

test("a matter of choice comes only with --rule", () => {
  const { fix } = checkout("features/always-changes");
  expect(fix()).toMatchObject({ stdout: "", stderr: expect.stringContaining("only with --rule always-changes") });
  expect(fix("--rule", "always-changes").stdout).toMatch(/^\+ +ignore_changes = \[/m);
});
