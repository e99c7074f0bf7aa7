// Gives a configuration's values the types of the schema, as Terraform does before it asks the provider.

import { isOpen } from "../../language/evaluate/holes.ts";
import { uniqueBy } from "../../model/collections.ts";
import { childOf, type Fields, isFields, scalarText, type Value } from "../../model/value.ts";
import type { AttributeFacts, Attributes, SchemaType } from "../../providers/facts/types.ts";

export const mapFields = (fields: Fields, convert: (value: Value, key: string) => Value): Fields =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, convert(value, key)]));

/** Two unknown items of a set may turn out to differ. */
const withoutRepeats = (items: Value[]): Value[] =>
  uniqueBy(items, (item) => (/\uFDD0|"hints"/.test(JSON.stringify(item)) ? {} : JSON.stringify(item)));

function toScalar(type: SchemaType, value: Value): Value {
  if (type === "string") return scalarText(value) ?? value;
  if (typeof value !== "string") return value;
  if (type === "bool") return value === "true" || value === "false" ? value === "true" : value;
  return type === "number" && value.trim() !== "" && Number.isFinite(Number(value)) ? Number(value) : value;
}

function toType(type: SchemaType, value: Value): Value {
  if (value === null || isOpen(value)) return value;
  if (typeof type === "string") return toScalar(type, value);
  const [kind, inner] = type;
  if (kind === "tuple") return value;
  if (kind === "object") {
    const fields = Object.entries(inner).map(([name, field]) => [name, toType(field, childOf(value, name) ?? null)]);
    return Object.fromEntries(fields);
  }
  if (kind === "map") return isFields(value) ? mapFields(value, (field) => toType(inner, field)) : value;
  const items = (Array.isArray(value) ? value : [value]).map((item) => toType(inner, item));
  return kind === "set" ? withoutRepeats(items) : items;
}

function toAttribute({ type = "dynamic", nested }: AttributeFacts, value: Value): Value {
  if (!nested) return toType(type, value);
  const { nesting, isBlock, attributes } = nested;
  const toObject = (item: Value | undefined): Value => (isFields(item) ? conform(attributes, item) : (item ?? null));
  if (nesting === "single" || nesting === "group") return toObject(Array.isArray(value) ? value[0] : value);
  if (isOpen(value)) return value;
  if (value === null) return isBlock && nesting !== "map" ? [] : null;
  if (nesting === "map") return isFields(value) ? mapFields(value, toObject) : value;
  const items = (Array.isArray(value) ? value : [value]).map(toObject);
  return nesting === "set" ? withoutRepeats(items) : items;
}

/** Every attribute of the schema, null where it is not set. An argument that the schema lacks is kept as it is. */
export function conform(attributes: Attributes, given: Fields): Fields {
  const result = { ...given };
  for (const name in attributes) {
    const facts = attributes[name] as AttributeFacts;
    const value = childOf(given, name) ?? null;
    result[name] = value === null && !facts.nested ? null : toAttribute(facts, value);
  }
  return result;
}

const ZEROS: Record<string, Value> = { string: "", number: 0, bool: false, list: [], set: [], map: {} };

/** In a list or set of objects, such as `ingress`, the older SDK plans a zero for each field that is left out. */
export function withZeros({ type }: AttributeFacts, value: Value): Value {
  const fields = Array.isArray(type) && Array.isArray(type[1]) && type[1][0] === "object" ? type[1][1] : undefined;
  if (!fields || !Array.isArray(value)) return value;
  const zeros = Object.entries(fields).map(([name, one]) => [name, ZEROS[String([one].flat()[0])] ?? null] as const);
  return value.map((item) =>
    isFields(item) ? Object.fromEntries(zeros.map(([name, zero]) => [name, childOf(item, name) ?? zero])) : item,
  );
}
