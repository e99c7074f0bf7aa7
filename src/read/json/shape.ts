import { compareText } from "../../model/collections.ts";
import { ExactNumber } from "../../model/value.ts";
import { damaged } from "../refusals.ts";

/*
 * Checks of a document's envelope, made as each part is read: a schema would copy every one of a large plan's objects.
 * What is missing or null counts as empty, since the CLIs leave empty things out. `what` names the part in the refusal.
 */

export type JsonObject = Record<string, unknown>;

export function isObject(json: unknown): json is JsonObject {
  return typeof json === "object" && json !== null && !Array.isArray(json) && !(json instanceof ExactNumber);
}

export function objectOf(json: unknown, what: string): JsonObject {
  if (isObject(json)) return json;
  if (json === undefined || json === null) return {};
  throw damaged(`${what} should be an object`);
}

export function listOf(json: unknown, what: string): unknown[] {
  if (Array.isArray(json)) return json;
  if (json === undefined || json === null) return [];
  throw damaged(`${what} should be a list`);
}

export function textOf(json: unknown, what: string): string {
  if (typeof json === "string") return json;
  if (json === undefined || json === null) return "";
  throw damaged(`${what} should be text`);
}

export function objectsOf(json: unknown, what: string): JsonObject[] {
  const list = listOf(json, what);
  if (list.every(isObject)) return list;
  throw damaged(`${what} should hold objects`);
}

export function textsOf(json: unknown, what: string): string[] {
  const list = listOf(json, what);
  if (list.every((item) => typeof item === "string")) return list;
  throw damaged(`${what} should hold text`);
}

/** Sorted, so that the order of keys in the file makes no difference. */
export function entriesOf(json: unknown, what: string): [string, unknown][] {
  return Object.entries(objectOf(json, what)).sort(([a], [b]) => compareText(a, b));
}

/** An object of objects, by sorted name. */
export function mapOf<Item>(
  json: unknown,
  what: string,
  read: (entry: JsonObject, name: string) => Item,
): Map<string, Item> {
  const each = `each of ${what}`;
  return new Map(entriesOf(json, what).map(([name, entry]) => [name, read(objectOf(entry, each), name)]));
}
