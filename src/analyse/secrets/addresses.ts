import { quoteHcl } from "../../model/address.ts";
import type { Stack } from "../../model/review.ts";
import type { Estate } from "../estate.ts";
import type { Scrubber } from "./scrubber.ts";

/** A `for_each` key that holds a secret stands in every address. Each is renamed throughout, and stays distinct. */
export function withoutSecretKeys(stack: Stack, { subjects, modules }: Estate, scrubber: Scrubber): Stack {
  const keys = new Set([
    ...subjects.map(({ instance }) => instance.key),
    ...Array.from(modules.values(), ({ key }) => key),
  ]);
  const secretKeys = [...keys]
    .filter((key) => typeof key === "string")
    .filter((key) => scrubber.scrub(key, true) !== key);
  if (secretKeys.length === 0) return stack;
  const asInJson = (key: string): string => JSON.stringify(`[${quoteHcl(key)}]`).slice(1, -1);
  const renamed = new Map(secretKeys.map((key, index) => [asInJson(key), asInJson(`(sensitive ${index + 1})`)]));
  const keyInJson = /\[\\"[^\]]*?\\"\]/g;
  const hasBracket = secretKeys.filter((key) => key.includes("]")).map(asInJson);
  const text = hasBracket.reduce((rest, key) => rest.replaceAll(key, renamed.get(key) ?? ""), JSON.stringify(stack));
  return JSON.parse(text.replace(keyInJson, (key) => renamed.get(key) ?? key));
}
