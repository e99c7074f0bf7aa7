import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream";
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
async function runAction(cwd, given, more = {}) {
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
      result[step.id === "upload" ? "uploaded" : step.id] = expandAll(step.with);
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
      ...more,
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
  expect(log).toMatch(/^::error file=envs\/a%2Cb\/main.tf,line=34,/m);
  expect(log).toMatch(/^::notice file=envs\/a%2Cb\/packages\/catalog.zip,title=/m);
  expect(log).not.toContain(TOKEN);
  expect(outputs).toMatchObject({ add: "3", change: "14", destroy: "3", replace: "3", unrelated: "1", dangers: "2" });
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
  const { forge, code, outputs, uploaded } = await runAction(cwd, { plan, page: "false", base: "none" });
  expect((await runAction(cwd, { plan })).log).toContain("set base: none");
  expect([code, outputs.unreadable, uploaded]).toEqual([1, "1", undefined]);
  expect(forge.comments[0].body).toMatch(/`empty.tfplan` could not be read.*Planning failed/s);
});

const STRICT = "fail-on: danger\nprotect:\n  - { type: aws_dynamodb_table, reason: Ask the data team }\n";
const ACCEPTING = ["protected", "stateful-destroy", "destroy-in-use"].map(
  (rule) => `  - { rule: ${rule}, reason: Carts can be lost }\n`,
);

/** The shop's pull request, whose base has strict settings. `settings` are those of the pull request. */
function gatedRepository(settings) {
  const repository = scratchRepository();
  repository.copy("aws/shop-pr/before", "shop");
  repository.write(".whyplan.yml", STRICT);
  repository.commit();
  repository.git("update-ref", "refs/remotes/origin/main", "main");
  repository.copy("aws/shop-pr/after", "shop");
  if (settings) repository.write(".whyplan.yml", settings);
  else repository.git("rm", ".whyplan.yml");
  repository.commit();
  repository.copy("aws/shop-pr/plan.tfplan", "shop/tfplan");
  return repository;
}

test.each([
  ["keeps the settings", STRICT, 2, /Ask the data team/],
  ["deletes them", undefined, 2, /loosens.*`fail-on`.*loosens.*`protect`/s],
  [
    "turns the rules off",
    `${STRICT}severity: [{ rule: protected, level: off }, { rule: stateful-destroy, level: off }]`,
    2,
    /loosens.*`severity`/,
  ],
  [
    "accepts the findings",
    `${STRICT}accept:\n${ACCEPTING.join("")}`,
    0,
    /This pull request accepts.*`protected`.*Carts can be lost/,
  ],
])("a pull request that %s, from a checkout in a subfolder", async (_, settings, status, says) => {
  const { top } = gatedRepository(settings);
  const { forge, code, outputs } = await runAction(dirname(top), {
    plan: `${basename(top)}/shop/tfplan`,
    page: "false",
  });
  expect([code, outputs.unrelated]).toEqual([status, "1"]);
  expect(forge.comments[0].body).toMatch(says);
});

const pull = (number, id) => ({ number, head: { sha: "abc" }, base: { ref: "main", repo: { id } } });
test.each([
  ["merge_group", { merge_group: { base_ref: "refs/heads/main" } }, 0],
  ["issue_comment", { issue: { number: 7, pull_request: {} } }, 1],
  ["workflow_run", { workflow_run: { head_sha: "abc", pull_requests: [pull(3, 2), pull(7, 1)] } }, 1],
  ["a fork's workflow_run", { workflow_run: { event: "pull_request", pull_requests: [] } }, 0],
])("keeps the base's settings on %s", async (_, event, comments) => {
  const GITHUB_EVENT_PATH = join(scratchFolder(), "event.json");
  writeFileSync(GITHUB_EVENT_PATH, JSON.stringify({ ...event, repository: { id: 1, default_branch: "main" } }));
  const env = { GITHUB_EVENT_PATH, GITHUB_BASE_REF: "", GITHUB_REF: "refs/heads/main" };
  const { code, forge } = await runAction(gatedRepository(undefined).top, { plan: "shop/tfplan", page: "false" }, env);
  expect([code, forge.comments.length]).toEqual([2, comments]);
});

test("posts through the proxy that the environment names", async () => {
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, client) => {
    tunnels.push(url);
    const server = connect(Number(url.split(":")[1]), "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    pipeline(client, server, client, () => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const inputs = { plan: fixturePath("features/moved/plan.tfplan"), page: "false", base: "none" };
  const { forge } = await runAction(scratchFolder(), inputs, {
    http_proxy: `http://127.0.0.1:${proxy.address().port}`,
  });
  proxy.close();
  expect([tunnels[0], forge.comments.length]).toEqual([new URL(forge.url).host, 1]);
});

test("fetches the base's settings into a shallow checkout", async () => {
  const { top } = gatedRepository(undefined);
  const clone = scratchFolder();
  execFileSync("git", ["clone", "--quiet", "--depth=1", `file://${top}`, clone]);
  cpSync(join(top, "shop/tfplan"), join(clone, "shop/tfplan"));
  expect((await runAction(clone, { plan: "shop/tfplan", page: "false" })).code).toBe(2);
});

test("downloads no module when the pull request upgrades none", async () => {
  const [{ top }, bin] = [gatedRepository(STRICT), scratchFolder()];
  writeFileSync(join(bin, "terraform"), `#!/bin/sh\ntouch "${bin}/ran"`, { mode: 0o755 });
  const { code } = await runAction(top, { plan: "shop/tfplan", page: "false" }, { PATH: `${bin}:${process.env.PATH}` });
  expect([existsSync(join(bin, "ran")), code]).toEqual([false, 2]);
});

test("builds a ref without built files once, and then takes them from the cache", async () => {
  const [source, bin, temp] = [scratchFolder(), scratchFolder(), scratchFolder()];
  for (const name of ["scripts", "package.json", "package-lock.json", "index.html", "vite.config.ts"])
    cpSync(join(ROOT, name), join(source, name), { recursive: true });
  for (const name of ["src", "fixtures"]) mkdirSync(join(source, name));
  const second = scratchFolder();
  cpSync(source, second, { recursive: true });
  writeFileSync(join(bin, "npm"), `#!/bin/sh\ncp -R "${ROOT}/dist" dist`, { mode: 0o755 });
  const inputs = { plan: fixturePath("features/errored/plan.tfplan"), page: "false", base: "none" };
  const run = (GITHUB_ACTION_PATH) =>
    runAction(temp, inputs, { GITHUB_ACTION_PATH, RUNNER_TEMP: temp, PATH: `${bin}:${process.env.PATH}` });
  const [first, later, tagged] = [await run(source), await run(second), await run(ROOT)];
  expect([first.code, first.save]).toEqual([0, first.restore]);
  expect([later.code, later.restore, later.save]).toEqual([0, first.restore, undefined]);
  expect([tagged.code, tagged.restore]).toEqual([0, undefined]);
});

test("every action that it or the workflows use is pinned to a commit", () => {
  const files = ["action.yml", ...["ci", "pages", "release"].map((name) => `.github/workflows/${name}.yml`)];
  const used = files.flatMap((file) => readFileSync(join(ROOT, file), "utf8").match(/(?<=uses: )\w\S+/g));
  expect(used.filter((name) => !/@[\da-f]{40}$/.test(name))).toEqual([]);
});

test("a release tags the built files, leaves the branch alone, and never moves a version's tag", () => {
  const { top, git, write, commit } = scratchRepository();
  const origin = scratchFolder();
  git("init", "--bare", origin);
  git("remote", "add", "origin", origin);
  write("package.json", '{ "version": "2.1.0" }');
  write(".gitignore", "dist/");
  commit();
  const release = (text) => {
    git("switch", "topic");
    for (const folder of ["node", "types"]) mkdirSync(join(top, "dist", folder), { recursive: true });
    for (const file of ["index.html", "node/whyplan.js", "types/library.d.ts", "THIRD-PARTY-NOTICES.txt"])
      write(`dist/${file}`, text);
    execFileSync("bash", [join(ROOT, "scripts/release.sh")], { cwd: top, stdio: "pipe" });
  };
  release("first");
  expect(() => release("second")).toThrow();
  expect(["v2.1.0", "v2"].map((tag) => git("-C", origin, "show", `${tag}:dist/node/whyplan.js`))).toEqual([
    "first",
    "first",
  ]);
  expect(git("ls-tree", "topic", "dist")).toBe("");
});
