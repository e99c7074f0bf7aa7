import { isOlder } from "../../model/version.ts";
import { identify } from "../identity.ts";
import { checkInstanceCount } from "../instances.ts";
import type { PutOff } from "../json/parse.ts";
import { type JsonObject, objectOf, objectsOf, textOf, textsOf } from "../json/shape.ts";
import { markedPaths, toValue } from "../values.ts";
import { absoluteDependencies, type StoredObject } from "./stored.ts";

function shownObject(resource: JsonObject, module: string, relative: boolean, { expand }: PutOff): StoredObject {
  const identity = identify({
    address: textOf(resource.address, "an address"),
    module,
    mode: textOf(resource.mode, "a mode"),
    type: textOf(resource.type, "a type"),
    name: textOf(resource.name, "a name"),
    key: resource.index,
    deposed: textOf(resource.deposed_key, "deposed_key"),
    provider: textOf(resource.provider_name, "provider_name"),
  });
  const dependencies = textsOf(resource.depends_on, "depends_on");
  return {
    identity,
    providerAddress: textOf(resource.provider_name, "provider_name"),
    facts: {
      dependencies: relative ? absoluteDependencies(identity.module, dependencies) : dependencies,
      createBeforeDestroy: false,
      tainted: resource.tainted === true,
    },
    values: () => toValue(expand(resource.values) ?? {}),
    sensitive: () => markedPaths(expand(resource.sensitive_values)),
  };
}

/** The objects in a state as `show -json` prints it, alone or as a plan's `prior_state`. */
export function shownObjects(state: JsonObject, putOff: PutOff): StoredObject[] {
  const relative = isOlder(textOf(state.terraform_version, "terraform_version"), "0.12.14");
  const objects: StoredObject[] = [];
  const modules = [objectOf(objectOf(state.values, "a state's values").root_module, "root_module")];
  for (const module of modules) {
    const address = textOf(module.address, "a module's address");
    const resources = objectsOf(module.resources, "resources");
    checkInstanceCount(objects.length + resources.length);
    for (const resource of resources) objects.push(shownObject(resource, address, relative, putOff));
    for (const child of objectsOf(module.child_modules, "child_modules")) modules.push(child);
  }
  return objects;
}
