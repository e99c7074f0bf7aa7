import { blockOf } from "../../model/address.ts";
import { append, unique } from "../../model/collections.ts";
import { type IdentityParts, identify } from "../identity.ts";
import { checkInstanceCount } from "../instances.ts";
import { entriesOf, type JsonObject, objectOf, objectsOf, textOf, textsOf } from "../json/shape.ts";
import { unflatten } from "./flatmap.ts";
import { absoluteDependencies, type StoredObject } from "./stored.ts";

function moduleAddress(module: JsonObject): string {
  const names = textsOf(module.path, "a module's path").slice(1);
  return names.map((name) => `module.${name}`).join(".");
}

/** From `type.name`, `type.name.0` or `data.type.name`. */
function nameParts(written: string): IdentityParts {
  const isData = written.startsWith("data.");
  const [type, name, index] = written.split(".").slice(Number(isData));
  return { mode: isData ? "data" : "managed", type, name, key: index === undefined ? undefined : Number(index) };
}

/** Drops the index, splat or output name: `aws_instance.web.*`, `module.vpc.id`. */
function dependencyBlock(written: string): string {
  return written.split(".", written.startsWith("data.") ? 3 : 2).join(".");
}

function resourceObjects(module: string, written: string, resource: JsonObject): StoredObject[] {
  const parts = { ...nameParts(written), module, provider: textOf(resource.provider, "a provider") };
  const dependencies = absoluteDependencies(module, textsOf(resource.depends_on, "depends_on").map(dependencyBlock));
  const stored = (object: JsonObject, deposed?: string): StoredObject => ({
    identity: identify({ ...parts, deposed }),
    providerAddress: parts.provider,
    facts: { dependencies, createBeforeDestroy: false, tainted: object.tainted === true },
    values: () => unflatten(object.attributes),
    sensitive: () => [],
  });
  const deposed = objectsOf(resource.deposed, "deposed").map((object, index) => stored(object, String(index + 1)));
  return resource.primary ? [stored(objectOf(resource.primary, "primary")), ...deposed] : deposed;
}

/** Terraform 0.11 records a dependency on a module as a whole, which stands for the blocks in it. */
function expandModuleDependencies(objects: StoredObject[]): void {
  const blocksIn = new Map<string, string[]>();
  for (const [block, module] of new Map(objects.map(({ identity }) => [blockOf(identity.address), identity.module]))) {
    append(blocksIn, module, block);
  }
  const expanded = new Map<string, string[]>();
  for (const { facts } of objects) {
    const key = facts.dependencies.join();
    facts.dependencies = expanded.get(key) ?? unique(facts.dependencies.flatMap((name) => blocksIn.get(name) ?? name));
    expanded.set(key, facts.dependencies);
  }
}

export function v3Objects(state: JsonObject): StoredObject[] {
  const objects = objectsOf(state.modules, "modules").flatMap((module) => {
    const address = moduleAddress(module);
    const resources = entriesOf(module.resources, "resources");
    checkInstanceCount(resources.length);
    return resources.flatMap(([name, resource]) => resourceObjects(address, name, objectOf(resource, "a resource")));
  });
  expandModuleDependencies(objects);
  return objects;
}

export function v3Outputs(state: JsonObject): unknown {
  return objectsOf(state.modules, "modules").find((module) => moduleAddress(module) === "")?.outputs;
}
