import { storedType } from "../../language/evaluate/types/infer.ts";
import { setOrder } from "../../language/evaluate/types/order.ts";
import { isFields, type Value } from "../../model/value.ts";
import type { Attributes } from "../../providers/facts/types.ts";
import { mapFields } from "./conform.ts";

/** An object with its sets in the order in which a plan lists them, and in which `for` goes through them. */
export function inSetOrder(attributes: Attributes, object: Value): Value {
  if (!isFields(object)) return object;
  return mapFields(object, (value, name) => {
    const { type, nested } = attributes[name] ?? {};
    if (!Array.isArray(value)) return value;
    const items = nested ? value.map((item) => inSetOrder(nested.attributes, item)) : value;
    const isSet = nested ? nested.nesting === "set" : type?.[0] === "set";
    return isSet && items.length > 1 ? items.toSorted(setOrder(storedType(items[0] ?? null))) : items;
  });
}
