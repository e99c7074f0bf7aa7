import { localBlockAddress, within } from "../../model/address.ts";
import { compareText, groupBy } from "../../model/collections.ts";
import {
  emptyModule,
  type ModuleCall,
  type ModuleConfiguration,
  type Repeatable,
  type ResourceBlock,
  type VariableBlock,
} from "../../model/configuration.ts";
import type { Arguments, Expression, Traversal } from "../../model/expression.ts";
import { checkAddress } from "../checks.ts";
import { identify } from "../identity.ts";
import { toValue } from "../values.ts";
import { ExpressionReader, emptyBag, parseTraversal } from "./expressions.ts";
import { type JsonObject, mapOf, objectOf, objectsOf, textOf, textsOf } from "./shape.ts";

interface ProviderConfig {
  /** `aws` or `aws.west`. */
  name: string;
  module: string;
  settings: Arguments;
}

interface Context {
  read: ExpressionReader;
  providers: Map<string, ProviderConfig>;
  providersByModule: Map<string, ProviderConfig[]>;
  /** The blocks that `checks` lists, and which therefore have conditions. */
  checked: Set<string>;
}

/** A module's address, and the calls that lead to it, innermost first. */
interface Position {
  module: string;
  call?: { providers: Map<string, string>; from: Position };
}

/** The `configuration` of plan JSON, in the same model as source but with bags of references for expressions. */
export function readConfiguration(plan: JsonObject): ModuleConfiguration {
  const configuration = objectOf(plan.configuration, "configuration");
  const read = new ExpressionReader(textOf(plan.format_version, "format_version"));
  const providers = mapOf(configuration.provider_config, "provider_config", (config) => providerConfig(config, read));
  const context: Context = {
    read,
    providers,
    providersByModule: groupBy(providers.values(), (config) => config.module),
    checked: new Set(objectsOf(plan.checks, "checks").map(checkAddress)),
  };
  return readModule(objectOf(configuration.root_module, "root_module"), { module: "" }, context);
}

function providerConfig(config: JsonObject, read: ExpressionReader): ProviderConfig {
  const name = [textOf(config.name, "a provider's name"), textOf(config.alias, "an alias")].filter(Boolean).join(".");
  const module = textOf(config.module_address, "module_address");
  // Terraform 0.12 writes `a.b` for `module.a.module.b`.
  const address = module.startsWith("module.") ? module : module.replace(/[^.]+/g, "module.$&");
  return { name, module: address, settings: read.arguments(config.expressions) };
}

function readModule(json: JsonObject, at: Position, context: Context): ModuleConfiguration {
  const resources = objectsOf(json.resources, "resources")
    .map((resource) => readResource(resource, at, context))
    .map((block) => [localBlockAddress(block.mode, block.type, block.name), block] as const)
    .sort(([a], [b]) => compareText(a, b));
  // A child module's entry without settings only says that the module needs the provider, which it then inherits.
  const providers = (context.providersByModule.get(at.module) ?? []).filter(
    ({ settings }) => at.module === "" || settings.size > 0,
  );
  return {
    ...emptyModule(),
    resources: new Map(resources),
    calls: mapOf(json.module_calls, "module_calls", (call, name) => readCall(call, name, at, context)),
    variables: mapOf(json.variables, "variables", readVariable),
    outputs: mapOf(json.outputs, "outputs", (output, name) => ({
      value: context.read.expression(output.expression),
      sensitive: output.sensitive === true || output.ephemeral === true,
      dependsOn: dependsOn(output),
      conditions: conditions(`output.${name}`, at, context),
    })),
    providers: new Map(providers.map(({ name, settings }) => [name, settings])),
  };
}

function dependsOn(json: JsonObject): Traversal[] {
  return textsOf(json.depends_on, "depends_on").map(parseTraversal);
}

function conditions(local: string, at: Position, { checked }: Context): Expression[] {
  return checked.has(within(at.module, local)) ? [emptyBag()] : [];
}

function readRepeatable(json: JsonObject, name: string, { read }: Context): Repeatable {
  return {
    name,
    arguments: read.arguments(json.expressions),
    count: json.count_expression ? read.expression(json.count_expression) : undefined,
    forEach: json.for_each_expression ? read.expression(json.for_each_expression) : undefined,
    dependsOn: dependsOn(json),
  };
}

function readVariable(json: JsonObject): VariableBlock {
  return {
    default: "default" in json ? { kind: "literal", value: toValue(json.default) } : undefined,
    sensitive: json.sensitive === true || json.ephemeral === true,
    nullable: true,
    validations: [],
  };
}

function readCall(json: JsonObject, name: string, from: Position, context: Context): ModuleCall {
  const providers = new Map<string, string>();
  const inside = { module: within(from.module, `module.${name}`), call: { providers, from } };
  const module = readModule(objectOf(json.module, "a module"), inside, context);
  return {
    ...readRepeatable(json, name, context),
    source: textOf(json.source, "a module's source"),
    version: textOf(json.version_constraint, "version_constraint") || undefined,
    providers: new Map([...providers].sort(([a], [b]) => compareText(a, b))),
    module,
  };
}

function readResource(json: JsonObject, at: Position, context: Context): ResourceBlock {
  const { mode, type, name, provider } = identify({
    address: textOf(json.address, "an address"),
    mode: textOf(json.mode, "a mode"),
    type: textOf(json.type, "a type"),
    name: textOf(json.name, "a name"),
  });
  return {
    ...readRepeatable(json, name, context),
    mode,
    type,
    provider: resolveProvider(textOf(json.provider_config_key, "provider_config_key"), at, context) || provider,
    ignoreChanges: [],
    replaceTriggeredBy: [],
    createBeforeDestroy: false,
    preventDestroy: false,
    conditions: conditions(localBlockAddress(mode, type, name), at, context),
    provisioning: objectsOf(json.provisioners, "provisioners").flatMap((provisioner) => [
      ...context.read.arguments(provisioner.expressions).values(),
    ]),
  };
}

/**
 * The key names the configuration where it is defined, and the names it goes by on the way down are lost.
 * So each call in between is recorded as passing it on under its own name.
 */
function resolveProvider(key: string, at: Position, { providers }: Context): string {
  const config = providers.get(key);
  if (!config) return key.slice(key.lastIndexOf(":") + 1);
  for (let step = at; step.call && step.module !== config.module; step = step.call.from) {
    step.call.providers.set(config.name, config.name);
  }
  return config.name;
}
