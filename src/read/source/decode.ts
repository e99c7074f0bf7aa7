import { formatKey, type InstanceKey, localBlockAddress, type Mode } from "../../model/address.ts";
import { type Block, type Body, blocksOf, emptyBody } from "../../model/body.ts";
import {
  emptyModule,
  type ModuleCall,
  type ModuleConfiguration,
  type OutputBlock,
  type Repeatable,
  type ResourceBlock,
  type VariableBlock,
} from "../../model/configuration.ts";
import type { Expression } from "../../model/expression.ts";
import { argumentsOf, constantText, itemsOf, pathOf, referencesIn, referenceText } from "./arguments.ts";
import { unquoted } from "./template.ts";

const REPEATABLE_META = ["count", "for_each", "depends_on", "lifecycle"];
const RESOURCE_META = [...REPEATABLE_META, "provider", "provisioner", "connection"];
const CALL_META = [...REPEATABLE_META, "source", "version", "providers"];

/** Interprets the top-level blocks of a module. The modules that it calls are left empty. */
export function decodeModule(blocks: Block[], folder: string): ModuleConfiguration {
  const module = { ...emptyModule(), fromSource: true, folder, blocks };
  for (const block of blocks) addBlock(module, block);
  return module;
}

function addBlock(module: ModuleConfiguration, block: Block): void {
  const { type, attributes, place } = block;
  const [name = ""] = block.labels;
  if (type === "resource") addResource(module, block, "managed");
  else if (type === "data" || type === "ephemeral") addResource(module, block, type);
  else if (type === "check") for (const data of blocksOf(block, "data")) addResource(module, data, "data", true);
  else if (type === "module") module.calls.set(name, decodeCall(block, name));
  else if (type === "variable") module.variables.set(name, decodeVariable(block));
  else if (type === "output") module.outputs.set(name, decodeOutput(block));
  else if (type === "locals") for (const [local, value] of attributes) module.locals.set(local, value);
  else if (type === "action") {
    module.actions ??= new Map();
    module.actions.set(block.labels.join("."), [...argumentsOf(block, ["provider"]).values()]);
  } else if (type === "provider") {
    const alias = constantText(attributes.get("alias"));
    module.providers.set(alias ? `${name}.${alias}` : name, argumentsOf(block, ["alias", "version"]));
  } else if (type === "moved" || type === "import" || type === "removed") {
    const [from, to] = [addressOf(attributes.get("from")), addressOf(attributes.get("to"))];
    const reads = type === "import" ? [...argumentsOf(block, ["to", "provider"]).values()] : undefined;
    const destroy = constantText(lifecycleOf(block).attributes.get("destroy"));
    module.refactorings.push({ kind: type, from, to, reads, destroy: destroy ? destroy === "true" : undefined, place });
  }
}

function isTrue(body: Body, name: string): boolean {
  return constantText(body.attributes.get(name)) === "true";
}

function lifecycleOf(block: Block): Body {
  return blocksOf(block, "lifecycle")[0] ?? emptyBody();
}

function expressionsOf(body: Body, ...types: string[]): Expression[] {
  return body.blocks.filter((block) => types.includes(block.type)).flatMap((block) => [...argumentsOf(block).values()]);
}

function decodeRepeatable(block: Block, name: string, meta: string[]): Repeatable {
  return {
    name,
    arguments: argumentsOf(block, meta),
    count: block.attributes.get("count"),
    forEach: block.attributes.get("for_each"),
    enabled: lifecycleOf(block).attributes.get("enabled"),
    dependsOn: referencesIn(block.attributes.get("depends_on")),
    place: block.place,
  };
}

function addResource(module: ModuleConfiguration, block: Block, mode: Mode, isInCheck?: true): void {
  const [type, name] = block.labels;
  if (type === undefined || name === undefined) return;
  const lifecycle = lifecycleOf(block);
  const provisioners = blocksOf(block, "provisioner").map((step) => argumentsOf(step, ["when", "on_failure"]));
  module.resources.set(localBlockAddress(mode, type, name), {
    ...decodeRepeatable(block, name, RESOURCE_META),
    mode,
    type,
    isInCheck,
    provider: providerName(block.attributes.get("provider")) ?? type.replace(/_.*/s, ""),
    lifecycle: blocksOf(block, "lifecycle").length > 0 ? [...lifecycle.attributes.keys()] : undefined,
    ignoreChanges: ignoredPaths(lifecycle.attributes.get("ignore_changes")),
    replaceTriggeredBy: itemsOf(lifecycle.attributes.get("replace_triggered_by")).map(unquoted),
    createBeforeDestroy: isTrue(lifecycle, "create_before_destroy"),
    preventDestroy: isTrue(lifecycle, "prevent_destroy"),
    conditions: expressionsOf(lifecycle, "precondition", "postcondition"),
    provisioning: [
      ...provisioners.flatMap((step) => [...step.values()]),
      ...expressionsOf(block, "connection"),
      ...expressionsOf(lifecycle, "action_trigger"),
    ],
  });
}

/** Name and alias, without the instance key that OpenTofu allows after them. */
function providerName(expression: Expression | undefined): string | undefined {
  const [reference] = referencesIn(expression);
  return reference && pathOf(reference).slice(0, 2).join(".");
}

function ignoredPaths(list: Expression | undefined): ResourceBlock["ignoreChanges"] {
  const isKeyword = list?.kind !== "tuple" && referenceText(list) === "all";
  if (isKeyword || itemsOf(list).some((item) => constantText(item) === "*")) return "all";
  return referencesIn(list).map(pathOf);
}

function decodeCall(block: Block, name: string): ModuleCall {
  const passed = block.attributes.get("providers");
  const providers = new Map<string, string>();
  for (const { key, value } of passed?.kind === "object" ? passed.entries : []) {
    const [inner, outer] = [providerName(key), providerName(value)];
    if (inner && outer) providers.set(inner, outer);
  }
  return {
    ...decodeRepeatable(block, name, CALL_META),
    source: constantText(block.attributes.get("source")) ?? "",
    version: constantText(block.attributes.get("version")),
    providers,
    module: emptyModule(),
  };
}

function decodeVariable(block: Block): VariableBlock {
  const type = block.attributes.get("type");
  return {
    default: block.attributes.get("default"),
    type: type && unquoted(type),
    sensitive: isSensitive(block),
    ephemeral: isTrue(block, "ephemeral") || undefined,
    nullable: constantText(block.attributes.get("nullable")) !== "false",
    validations: expressionsOf(block, "validation"),
    place: block.place,
  };
}

/** A mark that cannot be read counts as set. */
function isSensitive({ attributes }: Block): boolean {
  return ["sensitive", "ephemeral"].some(
    (mark) => attributes.has(mark) && constantText(attributes.get(mark)) !== "false",
  );
}

function decodeOutput(block: Block): OutputBlock {
  return {
    value: block.attributes.get("value") ?? { kind: "references", references: [], place: block.header },
    sensitive: isSensitive(block),
    dependsOn: referencesIn(block.attributes.get("depends_on")),
    conditions: expressionsOf(block, "precondition"),
    place: block.place,
  };
}

type KeyOf = (computed: Expression) => InstanceKey;

function stepsOf(expression: Expression, keyOf: KeyOf): InstanceKey[] {
  if (expression.kind === "traversal") return [...pathOf(expression)];
  if (expression.kind !== "index") return [];
  const key = expression.key.kind === "literal" ? expression.key.value : keyOf(expression.key);
  return [...stepsOf(expression.of, keyOf), typeof key === "string" || typeof key === "number" ? key : undefined];
}

/**
 * Spells the `from` or `to` of a block as plans spell addresses. Steps do not tell a key from a name; the source does.
 * Without `keyOf`, a computed key is left off.
 */
export function addressOf(expression: Expression | undefined, keyOf: KeyOf = () => undefined): string | undefined {
  const target = expression && unquoted(expression);
  const steps = target ? stepsOf(target, keyOf) : [];
  if (!target?.place || steps.length === 0) return undefined;
  const { file, start, end } = target.place;
  const written = file.text.slice(start, end);
  const parts: string[] = [];
  let at = 0;
  while (steps.length > 0) {
    const names = steps.splice(0, steps[0] === "data" || steps[0] === "ephemeral" ? 3 : 2).join(".");
    at = written.indexOf(names, at) + names.length;
    parts.push(written[at] === "[" ? names + formatKey(steps.shift()) : names);
  }
  return parts.join(".");
}
