// Asks Terraform for the schemas of the providers that whyplan has knowledge of.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const PROVIDERS =
  "archive aws azuread azurerm external github google helm http kubernetes local null random template time tls vault".split(
    " ",
  );

/** @typedef {{ attributes?: Record<string, Attribute>, block_types?: Record<string, { block: Block }> }} Block */
/** @typedef {{ type?: unknown, nested_type?: Block, sensitive?: boolean, write_only?: boolean, computed?: boolean }} Attribute */

/**
 * Types are keyed as in an address: `aws_vpc`, `data.aws_vpc`, `ephemeral.random_password`.
 * @returns {{ versions: Record<string, string>, types: Map<string, Block> }}
 */
export function loadProviderSchemas(providers = PROVIDERS) {
  const directory = mkdtempSync(join(tmpdir(), "whyplan-schemas-"));
  /** @type {(...args: string[]) => string} */
  const terraform = (...args) =>
    execFileSync("terraform", args, { cwd: directory, encoding: "utf8", maxBuffer: 2 ** 29 });
  try {
    const required = Object.fromEntries(providers.map((name) => [name, { source: `hashicorp/${name}` }]));
    writeFileSync(
      join(directory, "main.tf.json"),
      JSON.stringify({ terraform: { required_providers: required }, resource: { terraform_data: { built_in: {} } } }),
    );
    terraform("init", "-backend=false", "-input=false");
    const selected = JSON.parse(terraform("version", "-json")).provider_selections;
    const schemas = JSON.parse(terraform("providers", "schema", "-json")).provider_schemas;
    return {
      versions: Object.fromEntries(
        providers.map((name) => [name, selected[`registry.terraform.io/hashicorp/${name}`]]),
      ),
      types: new Map(Object.values(schemas).flatMap(typesOf)),
    };
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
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
