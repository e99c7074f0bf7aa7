import { type Fields, isEmpty, isFields, UNKNOWN, type Value } from "../../model/value.ts";
import type { AttributeFacts, Attributes } from "../../providers/facts/types.ts";
import { mapFields } from "./conform.ts";

function created(facts: AttributeFacts, value: Value, staysNull: boolean): Value {
  if (facts.writeOnly) return null;
  if (value === null) return facts.default ?? (facts.computed && !staysNull ? UNKNOWN : null);
  const { nested } = facts;
  if (!nested) return value;
  if (nested.isBlock && facts.computed && isEmpty(value)) return UNKNOWN;
  const toObject = (item: Value): Value => (isFields(item) ? plannedCreate(nested.attributes, item) : item);
  if (Array.isArray(value)) return value.map(toObject);
  return nested.nesting === "map" && isFields(value) ? mapFields(value, toObject) : toObject(value);
}

/** A new object: its arguments, the provider's defaults, and unknowns for what the provider computes. */
export function plannedCreate(attributes: Attributes, config: Fields, nullOnCreate: readonly string[] = []): Fields {
  return mapFields(config, (value, name) => {
    const facts = attributes[name];
    return facts ? created(facts, value, nullOnCreate.includes(name)) : value;
  });
}
