import { childOf, ExactNumber, isFields, type Value } from "../../model/value.ts";
import { isObject } from "../json/shape.ts";
import { DECIMAL, numberFromDecimal } from "../numbers.ts";

/* A saved plan writes any number that is neither a 64-bit integer nor an exact double as a string, 0.1 included. */

const INT64_DIGITS = 19;

export function mayBeNumber(text: string): boolean {
  const first = text.charCodeAt(0);
  if (!(first >= 0x2d && first <= 0x39) || !DECIMAL.test(text)) return false;
  return text.includes(".") ? !text.endsWith("0") : text.length >= INT64_DIGITS;
}

/**
 * Walks a value together with a guide (its type or its state), and converts the strings that the guide says are
 * numbers.
 */
function settle<Guide>(
  value: Value,
  guide: Guide,
  descend: (guide: Guide, step: string | number) => Guide,
  isNumber: (guide: Guide) => boolean,
): Value {
  const child = (item: Value, step: string | number): Value => settle(item, descend(guide, step), descend, isNumber);
  if (typeof value === "string") return isNumber(guide) && mayBeNumber(value) ? numberFromDecimal(value) : value;
  if (Array.isArray(value)) return value.map(child);
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, child(item, key)]));
}

function typeOfChild(type: unknown, step: string | number): unknown {
  if (!Array.isArray(type)) return undefined;
  const [kind, inner] = type;
  if (kind === "tuple") return Array.isArray(inner) ? inner[Number(step)] : undefined;
  if (kind === "object") return isObject(inner) ? inner[step] : undefined;
  return inner;
}

/** `type` is Terraform's JSON for a type, such as `["list", "number"]`. */
export function applyType(value: Value, type: unknown): Value {
  return settle(value, type, typeOfChild, (leaf) => leaf === "number");
}

/**
 * Follows the same object as the state has it, where numbers are numbers. A new list item uses the first item as its
 * guide.
 */
export function applyExample(value: Value, example: Value | undefined): Value {
  return settle(
    value,
    example,
    (guide, step) => childOf(guide, step) ?? (Array.isArray(guide) ? guide[0] : undefined),
    (leaf) => typeof leaf === "number" || leaf instanceof ExactNumber,
  );
}
