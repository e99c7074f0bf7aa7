import { sortedRecord } from "../../model/collections.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Path } from "../../model/path.ts";
import { ExactNumber, type Value } from "../../model/value.ts";
import { type IdentityParts, identify } from "../identity.ts";
import { checkInstanceCount } from "../instances.ts";
import { isObject, type JsonObject, listOf, objectOf, objectsOf, textOf, textsOf } from "../json/shape.ts";
import { tooDeep } from "../refusals.ts";
import { sortPaths, toPath, toValue } from "../values.ts";
import { unflatten } from "./flatmap.ts";
import { absoluteDependencies, type StoredObject } from "./stored.ts";

const COLLECTIONS: unknown[] = ["list", "set", "map", "tuple", "object"];

function primitiveType(value: unknown): string {
  if (value instanceof ExactNumber) return "number";
  return typeof value === "boolean" ? "bool" : typeof value;
}

/**
 * An attribute of no fixed type is stored as `{value, type}`. A nested block can have those two keys as well, but
 * the CLI writes a block's keys in order and a wrapper's the other way round.
 */
function isWrapper(json: JsonObject, isAttribute: boolean): boolean {
  const keys = Object.keys(json);
  const { type, value } = json;
  if (keys.length !== 2 || type === undefined || value === undefined) return false;
  if (Array.isArray(type)) return type.length > 1 && COLLECTIONS.includes(type[0]);
  const fits = value === null ? /^(string|number|bool)$/.test(textIfAny(type)) : type === primitiveType(value);
  return fits && (isAttribute || keys[0] === "value");
}

function textIfAny(json: unknown): string {
  return typeof json === "string" ? json : "";
}

function unwrap(json: unknown, depth: number): Value {
  if (depth > LIMITS.nesting) throw tooDeep();
  if (Array.isArray(json)) return json.map((item) => unwrap(item, depth + 1));
  if (!isObject(json)) return json as Value;
  if (depth > 0 && isWrapper(json, depth === 1)) return toValue(json.value, depth);
  return sortedRecord(Object.entries(json).map(([key, child]) => [key, unwrap(child, depth + 1)]));
}

function sensitivePath(steps: unknown): Path {
  // Some releases write a path of one step as the bare step.
  const list = objectsOf(isObject(steps) ? [steps] : steps, "a sensitive path");
  return toPath(list.map(({ value }) => (isObject(value) ? value.value : value)));
}

function v4Object(resource: IdentityParts, instance: JsonObject): StoredObject {
  const providerAddress = resource.provider || textOf(instance.provider, "a provider");
  const identity = identify({
    ...resource,
    key: instance.index_key,
    deposed: textOf(instance.deposed, "deposed"),
    provider: providerAddress,
  });
  return {
    identity,
    providerAddress,
    facts: {
      dependencies: instance.dependencies
        ? textsOf(instance.dependencies, "dependencies")
        : absoluteDependencies(identity.module, textsOf(instance.depends_on, "depends_on")),
      createBeforeDestroy: instance.create_before_destroy === true,
      tainted: instance.status === "tainted",
    },
    values: () =>
      instance.attributes
        ? unwrap(objectOf(instance.attributes, "attributes"), 0)
        : unflatten(instance.attributes_flat),
    sensitive: () => sortPaths(listOf(instance.sensitive_attributes, "sensitive_attributes").map(sensitivePath)),
  };
}

export function v4ResourceParts(resource: JsonObject): IdentityParts {
  return {
    module: textOf(resource.module, "a module"),
    mode: textOf(resource.mode, "a mode"),
    type: textOf(resource.type, "a type"),
    name: textOf(resource.name, "a name"),
    provider: textOf(resource.provider, "a provider"),
  };
}

export function v4ResourceObjects(resource: JsonObject): StoredObject[] {
  const parts = v4ResourceParts(resource);
  const instances = objectsOf(resource.instances, "instances");
  checkInstanceCount(instances.length);
  return instances.map((instance) => v4Object(parts, instance));
}

export function v4Objects(state: JsonObject): StoredObject[] {
  let count = 0;
  return objectsOf(state.resources, "resources").flatMap((resource) => {
    const objects = v4ResourceObjects(resource);
    count += objects.length;
    checkInstanceCount(count);
    return objects;
  });
}
