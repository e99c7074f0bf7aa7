import { parse as parseYaml } from "yaml";
import { parsedJson } from "../model/json.ts";
import type { Value } from "../model/value.ts";

const MAX_YAML_LENGTH = 100_000;
const TOO_DEEP = /(?:[[{][^[\]{}]{0,40}){150}/;

/** The structure in a string that holds a JSON object or list. */
export function parseStructure(text: Value | undefined): Value | undefined {
  if (typeof text !== "string" || !/^\s*[[{]/.test(text) || TOO_DEEP.test(text)) return undefined;
  return parsedJson<Value>(text);
}

export function parseYamlStructure(text: Value | undefined): Value | undefined {
  if (typeof text !== "string" || text.length > MAX_YAML_LENGTH || !/^(- |.*:\s)/m.test(text)) return undefined;
  try {
    const parsed: Value = parseYaml(text, { logLevel: "error", maxAliasCount: 0 });
    return typeof parsed === "object" ? parsed : undefined;
  } catch {
    return undefined;
  }
}
