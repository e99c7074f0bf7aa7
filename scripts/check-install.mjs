// Installs whyplan outside the checkout, from its tarball and from a git URL, and uses each as a user would.
// Both are made from the last commit.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { npm, root } from "./run.mjs";

const PLAN = join(root, "fixtures/aws/shop-pr/plan.tfplan");
const SHIPPED =
  /^(package\.json|README\.md|LICENSE|docs\/(review|settings)\.schema\.json|dist\/(index\.html|THIRD-PARTY-NOTICES\.txt|node\/.+\.(js|v8|wasm|json)|types\/.+\.d\.ts))$/;
const CONSUMER = `import { type Review, reviewOf } from "whyplan";
export async function added(bytes: Uint8Array): Promise<number | undefined> {
  const review: Review = await reviewOf(bytes);
  // @ts-expect-error This passes only if the types were lost on the way.
  review.stacks[0]?.nothing;
  return review.stacks[0]?.summary.add;
}
`;

// Inside an npm script, npm's own variables would point each install back at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name)),
);
const run = (cwd, program, args) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

async function checkServing(cwd, cli) {
  const server = spawn(process.execPath, [cli, PLAN, "--no-open"], { cwd, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [url] = await once(server.stdout, "data", { signal: AbortSignal.timeout(60_000) });
    assert.match(await (await fetch(String(url).trim())).text(), /<script id="review"[^>]*>[\w-]+</);
  } finally {
    server.kill();
  }
}

function checkLibrary(cwd, expected) {
  writeFileSync(join(cwd, "consumer.ts"), CONSUMER);
  run(cwd, process.execPath, [
    join(root, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "consumer.ts",
  ]);
  const use = `import { added } from "./consumer.js"; import fs from "node:fs"; console.log(String(await added(fs.readFileSync(process.argv[1]))))`;
  assert.equal(Number(run(cwd, process.execPath, ["--input-type=module", "-e", use, PLAN])), expected.add);
  const list = 'console.log(Object.keys(await import("whyplan")).join(" "))';
  const exported = run(cwd, process.execPath, ["--input-type=module", "-e", list]);
  assert.equal(exported.trim(), "Refusal previewer reviewMarkdown reviewOf");
}

async function check(cwd, source) {
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }');
  run(cwd, ...npm("install", "--no-audit", "--no-fund", source));
  assert.deepEqual(
    readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith(".")),
    ["whyplan"],
  );
  const installed = join(cwd, "node_modules/whyplan");
  for (const path of readdirSync(installed, { recursive: true }).filter((path) => /\.\w+$/.test(path))) {
    assert.match(path.replaceAll("\\", "/"), SHIPPED);
  }
  const whyplan = (...args) => run(cwd, ...npm("exec", "--no", "--", "whyplan", ...args));
  const { summary } = JSON.parse(readFileSync(join(PLAN, "../truth.json"), "utf8"));
  assert.match(whyplan("explain", PLAN), /causes/);
  whyplan("html", PLAN, "--out", "review.html");
  assert.equal(JSON.parse(whyplan("explain", "review.html", "--format", "json")).stacks[0].summary.add, summary.add);
  assert.match(readFileSync(join(cwd, "review.html"), "utf8"), /SIL OPEN FONT LICENSE/);
  await checkServing(
    cwd,
    join(installed, JSON.parse(readFileSync(join(installed, "package.json"), "utf8")).bin.whyplan),
  );
  checkLibrary(cwd, summary);
  console.log(`Installed from ${source}: explain, html, the app and the library work.`);
}

const scratch = mkdtempSync(join(tmpdir(), "whyplan-install-"));
try {
  const clone = join(scratch, "clone");
  run(scratch, "git", ["clone", "--quiet", root, clone]);
  run(clone, ...npm("pack", "--loglevel=warn", "--pack-destination", scratch));
  await check(
    join(scratch, "from-tarball"),
    join(
      scratch,
      readdirSync(scratch).find((name) => name.endsWith(".tgz")),
    ),
  );
  await check(join(scratch, "from-git"), `git+${pathToFileURL(clone)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
