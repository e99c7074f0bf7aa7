// Regenerates the provider facts by asking the provider binaries, offline (docs/providers.md). Needs `terraform` on PATH.
//   node scripts/provider-facts.mjs [PATTERN] [SECONDS]
// With a pattern, only the matching types are asked again, and the others keep the facts of the last run.
// SECONDS limits the time for each type. Another run goes on from where this one stopped.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Asker } from "./provider-facts/asker.mjs";
import { conclude } from "./provider-facts/conclude.mjs";
import { correct } from "./provider-facts/correct.mjs";
import { CHARTS } from "./provider-facts/hints.mjs";
import { SETTINGS } from "./provider-facts/offline.mjs";
import { pack } from "./provider-facts/pack.mjs";
import { Plugin } from "./provider-facts/plugin.mjs";
import { probe } from "./provider-facts/probe.mjs";
import { schemaFacts } from "./provider-facts/schema.mjs";
import { treeOf } from "./provider-facts/tree.mjs";
import { objectOf } from "./provider-facts/values.mjs";
import { loadProviderSchemas, WORK_DIRECTORY } from "./provider-schemas.mjs";

const OUTPUT = new URL("../src/providers/facts/facts.generated.json", import.meta.url);
const pattern = new RegExp(process.argv[2] ?? "");
const seconds = Number(process.argv[3] ?? Number.POSITIVE_INFINITY);
const { versions, types, schemas } = loadProviderSchemas();
const facts = new Map([...types].map(([key, block]) => [key, schemaFacts(block)]));

function pluginFor(provider, home) {
  const folder = join(
    WORK_DIRECTORY,
    ".terraform/providers/registry.terraform.io/hashicorp",
    provider,
    versions[provider],
  );
  const platform = join(folder, readdirSync(folder)[0]);
  const binary = readdirSync(platform).find((name) => name.startsWith("terraform-provider-"));
  const { block } = schemas[provider].provider;
  const unset = objectOf(treeOf(block, schemaFacts(block)), () => false);
  const settings = Object.fromEntries(
    Object.entries(unset).map(([name, value]) => [name, SETTINGS[provider]?.[name] ?? value ?? null]),
  );
  return new Plugin(join(platform, binary), settings, home);
}

async function askAbout(provider, type, plugin, file) {
  const started = Date.now();
  const asker = new Asker(
    plugin,
    type,
    treeOf(types.get(type), facts.get(type)),
    `${file}.answers`,
    started + 1000 * seconds,
  );
  const experiment = await probe(asker, provider);
  asker.save();
  if (experiment) conclude(experiment);
  writeFileSync(file, JSON.stringify(facts.get(type)));
  const outcome = experiment
    ? `answered${experiment.isComplete ? "" : " in part"}`
    : `refused: ${asker.refusal?.replace(/\s+/g, " ").slice(0, 200)}`;
  console.error(`${type} ${JSON.stringify(asker.used)} ${Date.now() - started} ms ${outcome}`);
}

const resourceTypesOf = (provider) => Object.keys(schemas[provider].resource_schemas ?? {});
const folderOf = (provider) => join(WORK_DIRECTORY, `${provider}-${versions[provider]}`);

for (const provider of Object.keys(versions)) {
  const home = join(folderOf(provider), "home");
  mkdirSync(home, { recursive: true });
  for (const [chart, version] of Object.entries(provider === "helm" ? CHARTS : {})) {
    mkdirSync(join(home, chart), { recursive: true });
    writeFileSync(join(home, chart, "Chart.yaml"), `apiVersion: v2\nname: empty\nversion: ${version}\n`);
  }
  const plugin = pluginFor(provider, home);
  try {
    for (const type of resourceTypesOf(provider).filter((name) => pattern.test(name))) {
      await askAbout(provider, type, plugin, join(folderOf(provider), type));
    }
  } finally {
    plugin.stop();
  }
}

for (const provider of Object.keys(versions)) {
  const own = resourceTypesOf(provider);
  for (const type of own) {
    const file = join(folderOf(provider), type);
    if (existsSync(file)) facts.set(type, JSON.parse(readFileSync(file, "utf8")));
  }
  console.log(
    `${provider} ${versions[provider]}: ${own.filter((type) => facts.get(type).answered).length} of ${own.length} types answered`,
  );
}
correct(facts);
writeFileSync(OUTPUT, pack(versions, facts));
