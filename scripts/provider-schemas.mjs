// Asks Terraform for the schemas of the providers that whyplan has knowledge of.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

export const WORK_DIRECTORY = join(tmpdir(), "whyplan-providers");
const PROVIDERS =
  "archive aws azuread azurerm external github google helm http kubernetes local null random template time tls vault".split(
    " ",
  );

/** @typedef {{ attributes?: Record<string, Attribute>, block_types?: Record<string, { block: Block }> }} Block */
/** @typedef {{ type?: unknown, nested_type?: Block, sensitive?: boolean, write_only?: boolean, computed?: boolean }} Attribute */

/**
 * Types are keyed as in an address: `aws_vpc`, `data.aws_vpc`, `ephemeral.random_password`.
 * The providers stay installed in `WORK_DIRECTORY`, with their schemas. Delete it to move to newer versions.
 * @returns {{ versions: Record<string, string>, types: Map<string, Block>, schemas: Record<string, object> }}
 */
export function loadProviderSchemas() {
  const file = join(WORK_DIRECTORY, "schemas.json");
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(install(WORK_DIRECTORY)));
  const { versions, schemas } = JSON.parse(readFileSync(file, "utf8"));
  return { versions, schemas, types: new Map(Object.values(schemas).flatMap(typesOf)) };
}

/** @type {(directory: string) => { versions: Record<string, string>, schemas: Record<string, object> }} */
function install(directory) {
  mkdirSync(directory, { recursive: true });
  /** @type {(...args: string[]) => string} */
  const terraform = (...args) =>
    execFileSync("terraform", args, { cwd: directory, encoding: "utf8", maxBuffer: 2 ** 29 });
  const required = Object.fromEntries(PROVIDERS.map((name) => [name, { source: `hashicorp/${name}` }]));
  const configuration = { terraform: { required_providers: required }, resource: { terraform_data: { built_in: {} } } };
  writeFileSync(join(directory, "main.tf.json"), JSON.stringify(configuration));
  terraform("init", "-backend=false", "-input=false");
  /** @type {<T>(bySource: Record<string, T>) => Record<string, T>} */
  const byName = (bySource) =>
    Object.fromEntries(Object.entries(bySource).map(([source, it]) => [basename(source), it]));
  return {
    versions: byName(JSON.parse(terraform("version", "-json")).provider_selections),
    schemas: byName(JSON.parse(terraform("providers", "schema", "-json")).provider_schemas),
  };
}

/** @type {(provider: Record<string, Record<string, { block: Block }>>) => [string, Block][]} */
function typesOf(provider) {
  const sections = { resource_schemas: "", data_source_schemas: "data.", ephemeral_resource_schemas: "ephemeral." };
  return Object.entries(sections).flatMap(([section, prefix]) =>
    Object.entries(provider[section] ?? {}).map(([type, schema]) => [prefix + type, schema.block]),
  );
}

/**
 * Every attribute of a block, through nested blocks and nested attribute types, by its dotted name.
 * @type {(block: Block, prefix?: string) => Generator<[string, Attribute]>}
 */
export function* attributesOf(block, prefix = "") {
  for (const [name, attribute] of Object.entries(block.attributes ?? {})) {
    yield [prefix + name, attribute];
    if (attribute.nested_type) yield* attributesOf(attribute.nested_type, `${prefix}${name}.`);
  }
  for (const [name, nested] of Object.entries(block.block_types ?? {})) {
    yield* attributesOf(nested.block, `${prefix}${name}.`);
  }
}
