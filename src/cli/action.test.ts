import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { scratchFolder } from "../../fixtures/cli.ts";
import { startForge, TOKEN } from "../../fixtures/forge.ts";
import { fixturePath } from "../../fixtures/load.ts";
import { scratchRepository, shopRepository } from "../../fixtures/repository.ts";
import { readPage } from "../share/page.ts";

const ROOT = fixturePath("..");
const action = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));
const ARTIFACT_URL = "https://example.com/acme/infra/actions/runs/1/artifacts/2";

/** Runs the action's steps as a runner would, but for the upload, which is only recorded. */
async function runAction(cwd, given) {
  const [forge, temp] = [await startForge("github"), scratchFolder()];
  const context = { github: { token: TOKEN }, inputs: {}, steps: {} };
  const lookUp = (path) => path.split(".").reduce((value, name) => value?.[name], context) ?? "";
  const expand = (value = "") => String(value).replace(/\$\{\{ (\S+) \}\}/g, (_, path) => lookUp(path));
  const expandAll = (values = {}) => Object.fromEntries(Object.entries(values).map(([key, one]) => [key, expand(one)]));
  for (const [name, input] of Object.entries(action.inputs))
    context.inputs[name] = given[name] ?? expand(input.default);

  const result = { forge, code: 0, log: "", summary: join(temp, "summary") };
  for (const step of action.runs.steps) {
    const [, path, operator, value] = /^(\S+) ([!=])= '(.*)'$/.exec(step.if) ?? [];
    if (result.code !== 0 || (step.if && (lookUp(path) === value) !== (operator === "="))) continue;
    if (step.uses) {
      result.uploaded = expandAll(step.with);
      context.steps[step.id] = { outputs: { "artifact-url": ARTIFACT_URL } };
      continue;
    }
    const GITHUB_OUTPUT = join(temp, step.id);
    writeFileSync(GITHUB_OUTPUT, "");
    const env = {
      PATH: process.env.PATH,
      ...forge.env,
      GITHUB_TOKEN: "",
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_BASE_REF: "main",
      GITHUB_SERVER_URL: "https://example.com",
      GITHUB_STEP_SUMMARY: result.summary,
      GITHUB_OUTPUT,
      RUNNER_TEMP: temp,
      ...expandAll(step.env),
    };
    const child = spawn(step.shell, ["-eo", "pipefail", "-c", step.run], { cwd, env });
    const [out, err, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    Object.assign(result, { code, log: result.log + out + err });
    const lines = readFileSync(GITHUB_OUTPUT, "utf8").split("\n");
    context.steps[step.id] = { outputs: Object.fromEntries(lines.map((line) => line.split("="))) };
  }
  const outputs = Object.entries(action.outputs).map(([name, { value }]) => [name, expand(value)]);
  return { ...result, outputs: Object.fromEntries(outputs) };
}

test("comments, sums up, annotates, uploads the page and counts, and then fails on a danger", async () => {
  const { top, git, copy } = shopRepository("envs/a,b");
  git("update-ref", "refs/remotes/origin/main", "main");
  copy("aws/shop-pr/plan.tfplan", "envs/a,b/tfplan");
  const { forge, code, log, summary, outputs, uploaded } = await runAction(top, {
    plan: "envs/a,b/tfplan",
    "fail-on": "danger",
  });
  expect(code).toBe(2);
  const [{ body }] = forge.comments;
  expect(body).toContain(`[\`envs/a,b/main.tf:14\`](https://example.com/acme/infra/blob/`);
  expect(body).toContain(ARTIFACT_URL);
  expect(readFileSync(summary, "utf8").trim()).toBe(body);
  expect(log).toMatch(
    /^::error file=envs\/a%2Cb\/main.tf,line=14,title=whyplan%3A 1 to replace.*::Danger: .*%0Areplace /m,
  );
  expect(log).toMatch(/^::warning file=envs\/a%2Cb\/main.tf,line=34,/m);
  expect(log).toMatch(/^::notice file=envs\/a%2Cb\/packages\/catalog.zip,title=/m);
  expect(log).not.toContain(TOKEN);
  expect(outputs).toMatchObject({ add: "3", change: "14", destroy: "3", replace: "3", unrelated: "1", dangers: "1" });
  expect(Object.values(outputs)).not.toContain("");
  const { review } = await readPage(readFileSync(uploaded.path, "utf8"));
  expect(review.stacks[0].causes.map(({ edited }) => edited.length)).toContain(0);
});

test("inputs reach the shell as data", async () => {
  expect(action.runs.steps.filter(({ run }) => run?.includes("${{"))).toEqual([]);
  const { top, copy } = scratchRepository();
  const odd = `-a b; $(touch ran) \`touch ran\` "*'`;
  copy("features/errored/plan.tfplan", odd);
  const { forge, code, uploaded } = await runAction(top, { plan: `${odd}\r\n\n`, key: odd, ignore: odd, base: "none" });
  expect([code, existsSync(join(top, "ran"))]).toEqual([0, false]);
  expect(forge.comments[0].body).toContain(`key=${encodeURIComponent(odd)} `);
  expect(uploaded.name).toMatch(/^whyplan-[\w.-]+\.html$/);
});

test("without a checkout or a page, it reports an unreadable plan beside the others and fails", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "empty.tfplan"), "");
  const plan = `empty.tfplan\n${fixturePath("features/errored/plan.tfplan")}`;
  const { forge, code, outputs, uploaded } = await runAction(cwd, { plan, page: "false" });
  expect([code, outputs.unreadable, uploaded]).toEqual([1, "1", undefined]);
  expect(forge.comments[0].body).toMatch(/`empty.tfplan` could not be read.*Planning failed/s);
});
