import type { Mode } from "../model/address.ts";
import { factsOf, factsVersion, hasSecretAttributes } from "./facts/index.ts";
import type { Attributes } from "./facts/types.ts";

type Names = readonly string[];

function secretPaths(attributes: Attributes): Names[] {
  return Object.entries(attributes).flatMap(([name, { sensitive, writeOnly, nested }]) => {
    if (sensitive || writeOnly) return [[name]];
    return nested ? secretPaths(nested.attributes).map((path) => [name, ...path]) : [];
  });
}

const pathsByType = new Map<string, Names[]>();

/**
 * The attributes that the provider's schema declares sensitive or write-only. A path holds attribute and block names
 * only, so it stands for every element of the lists, sets and maps on its way, and for all that lies beneath its end.
 */
export function schemaSensitivePaths(mode: Mode, type: string): readonly Names[] {
  const key = `${mode}.${type}`;
  let paths = pathsByType.get(key);
  if (!paths) {
    paths = hasSecretAttributes(mode, type) ? secretPaths(factsOf(mode, type)?.attributes ?? {}) : [];
    pathsByType.set(key, paths);
  }
  return paths;
}

/** Whether the facts cover a provider, by its type. The one that is built into Terraform has no sensitive attribute. */
export function hasSchemaFacts(provider: string): boolean {
  return provider === "terraform" || factsVersion(provider) !== undefined;
}
