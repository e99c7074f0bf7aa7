// Asks the real CLI about one case. Its answers stay in the case's folder, so a second run only compares.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generateCase, randomFrom } from "./generate.mjs";
import { renderModule } from "./render.mjs";

function run(cli, folder, ...args) {
  const env = { ...process.env, TF_IN_AUTOMATION: "1", TF_INPUT: "0", CHECKPOINT_DISABLE: "1" };
  const { status, stdout, stderr, error } = spawnSync(cli, args, { cwd: folder, encoding: "utf8", env });
  if (error) throw error;
  return { ok: status === 0, stdout, stderr };
}

function remembered(file, work) {
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(work()));
  return JSON.parse(readFileSync(file, "utf8"));
}

function install(cli, folder, module) {
  for (const [path, text] of Object.entries(renderModule(module))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return run(cli, folder, "init", "-no-color");
}

/** The managed objects of the plan with these options, or the error. `file` is the saved plan. */
export function planWith(cli, folder, options) {
  const name = createHash("sha256").update(options.toSorted().join(" ")).digest("hex").slice(0, 12);
  const file = join(folder, `${name}.tfplan`);
  const answer = remembered(join(folder, `${name}.answer.json`), () => {
    const planned = run(cli, folder, "plan", "-no-color", `-out=${name}.tfplan`, ...options);
    if (!planned.ok) return { options, error: planned.stderr };
    const { stdout } = run(cli, folder, "show", "-json", `${name}.tfplan`);
    writeFileSync(join(folder, `${name}.json`), stdout);
    const managed = (JSON.parse(stdout).resource_changes ?? []).filter(({ mode }) => mode === "managed");
    return { options, actions: Object.fromEntries(managed.map(({ address, change }) => [address, change.actions])) };
  });
  return { ...answer, file, jsonFile: join(folder, `${name}.json`) };
}

/** The apply graph of a saved plan, or the error that applying it would stop with. */
export function graphOf(cli, folder, file) {
  const { ok, stdout, stderr } = run(cli, folder, "graph", `-plan=${file}`);
  return { graph: stdout, graphError: ok ? undefined : stderr };
}

/** An instance, its resource, or a module around it, with or without the last key. */
function targetNear(random, address) {
  const modules = [...address.matchAll(/module\.\w+(\[[^\]]+\])?/g)].map((step) =>
    address.slice(0, step.index + step[0].length),
  );
  const chosen = modules.length > 0 && random.chance(45) ? random.pick(modules) : address;
  return random.chance(40) ? chosen.replace(/\[[^\]]+\]$/, "") : chosen;
}

function probesFor(random, cli, addresses) {
  return [false, false, true].map((destroy) => ({
    addresses: [
      ...new Set([0, ...(random.chance(30) ? [1] : [])].map(() => targetNear(random, random.pick(addresses)))),
    ],
    exclude: cli === "tofu" && random.chance(40),
    destroy,
  }));
}

export function optionsOf({ addresses, exclude, destroy }, planOptions) {
  const named = addresses.map((address) => `${exclude ? "-exclude" : "-target"}=${address}`);
  return [...(destroy ? ["-destroy"] : planOptions), ...named];
}

function record(cli, folder, seed) {
  const random = randomFrom(seed);
  const { before, after } = generateCase(random);
  install(cli, folder, before);
  const applied = run(cli, folder, "apply", "-no-color", "-auto-approve");
  if (!applied.ok) return { skipped: applied.stderr };
  install(cli, folder, after);
  const replaceable = after.items.find(({ kind, repeat }) => kind === "resource" && repeat === undefined);
  const replace = replaceable && random.chance(20) ? [`-replace=terraform_data.${replaceable.name}`] : [];
  const options = random.chance(6) ? ["-destroy"] : replace;
  const { error, actions, file } = planWith(cli, folder, options);
  // The CLI saves a plan whose apply graph has a cycle, and then reports the cycle.
  if (/Cycle/.test(error ?? "") && existsSync(file)) return { options, ...graphOf(cli, folder, file), probes: [] };
  if (error || Object.keys(actions).length === 0) return { skipped: error ?? "The plan has no resource." };
  const graph = graphOf(cli, folder, file);
  const probes = probesFor(random, cli, Object.keys(actions));
  for (const probe of probes) planWith(cli, folder, optionsOf(probe, options));
  return { options, ...graph, probes };
}

/** Applies the first version, plans the second, and keeps the apply graph and a few targeted plans. */
export function recordedCase(cli, folder, seed) {
  const file = join(folder, "case.json");
  if (!existsSync(file)) rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return remembered(file, () => record(cli, folder, seed));
}
