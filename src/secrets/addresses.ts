import type { ModuleTree } from "../language/module-tree.ts";
import { quoteHcl } from "../model/address.ts";
import type { Stack } from "../model/review.ts";
import { credentialsIn, looksRandom } from "./credentials.ts";
import type { Scrubber } from "./scrubber.ts";

export function instanceKeysOf({ resources, modules }: ModuleTree): Set<string> {
  const keys = new Set<string>();
  for (const { instance } of resources) if (typeof instance.key === "string") keys.add(instance.key);
  for (const { key } of modules.values()) if (typeof key === "string") keys.add(key);
  return keys;
}

/**
 * Addresses stay as Terraform prints them, unless a `for_each` key holds a credential, or a secret that no name could
 * equal by chance. Such a key is renamed throughout, and stays distinct.
 */
export function withoutSecretKeys(stack: Stack, tree: ModuleTree, scrubber: Scrubber): Stack {
  const holdsSecret = (key: string): boolean => {
    if (credentialsIn(key).length > 0) return true;
    return looksRandom(key) && !looksRandom(scrubber.scrub(key, true));
  };
  const secretKeys = [...instanceKeysOf(tree)].filter(holdsSecret);
  if (secretKeys.length === 0) return stack;
  const asInJson = (key: string): string => JSON.stringify(`[${quoteHcl(key)}]`).slice(1, -1);
  const renamed = new Map(secretKeys.map((key, index) => [asInJson(key), asInJson(`(sensitive ${index + 1})`)]));
  const keyInJson = /\[\\"[^\]]*?\\"\]/g;
  const hasBracket = secretKeys.filter((key) => key.includes("]")).map(asInJson);
  const text = hasBracket.reduce((rest, key) => rest.replaceAll(key, renamed.get(key) ?? ""), JSON.stringify(stack));
  return JSON.parse(text.replace(keyInJson, (key) => renamed.get(key) ?? key));
}
