import type { Path } from "./path.ts";

/** A number that a double cannot hold, kept as its decimal text. */
export class ExactNumber {
  readonly text: string;
  constructor(text: string) {
    this.text = text;
  }
}

/** What a saved plan knows of a value that is not known until apply. */
export interface UnknownHints {
  notNull?: boolean;
  prefix?: string;
  min?: string;
  max?: string;
  minLength?: number;
  maxLength?: number;
}

export class Unknown {
  readonly hints: UnknownHints;
  constructor(hints: UnknownHints = {}) {
    this.hints = hints;
  }
}

export const UNKNOWN = new Unknown();

/** A raw value from a plan, secrets included. Sets, lists and tuples are all arrays. */
export type Value = null | boolean | number | string | ExactNumber | Unknown | Value[] | Fields;

/** Any key may occur, `__proto__` too: read with `childOf`, and build with `setField` or `Object.fromEntries`. */
export interface Fields {
  [key: string]: Value;
}

export function isFields(value: Value | undefined): value is Fields {
  return (
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value) &&
    !(value instanceof Unknown) &&
    !(value instanceof ExactNumber)
  );
}

/** Every part of an unknown is unknown. */
export function childOf(value: Value | undefined, step: string | number): Value | undefined {
  if (value instanceof Unknown) return UNKNOWN;
  if (Array.isArray(value)) return value[Number(step)];
  return isFields(value) && Object.hasOwn(value, step) ? value[step] : undefined;
}

export function setField<Field>(fields: Record<string, Field>, key: string | number, value: Field): void {
  if (key !== "__proto__") fields[key] = value;
  else Object.defineProperty(fields, key, { value, enumerable: true, writable: true, configurable: true });
}

/** The keys that either has. Most objects have theirs in order already, and checking that is quicker than sorting. */
export function sortedKeys(one: unknown, other?: unknown): string[] {
  const keys = Object.keys(one ?? {});
  for (const key of Object.keys(other ?? {})) if (!Object.hasOwn(one ?? {}, key)) keys.push(key);
  for (let at = 1; at < keys.length; at++) if ((keys[at - 1] as string) > (keys[at] as string)) return keys.sort();
  return keys;
}

export function valueAt(value: Value | undefined, path: Path): Value | undefined {
  let part = value;
  for (const step of path) part = childOf(part, step);
  return part;
}

export function hasUnknown(value: Value | undefined): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (value instanceof Unknown) return true;
  if (Array.isArray(value)) return value.some(hasUnknown);
  if (isFields(value)) for (const key in value) if (hasUnknown(value[key])) return true;
  return false;
}

function sameItemValues(a: Value[], b: Value[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (!sameValue(a[at], b[at])) return false;
  return true;
}

/** Exact equality, in which a missing attribute is null and an unknown equals nothing. */
export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return (a ?? null) === (b ?? null);
  if (Array.isArray(a)) return Array.isArray(b) && sameItemValues(a, b);
  if (a instanceof ExactNumber) return b instanceof ExactNumber && a.text === b.text;
  if (!isFields(a) || !isFields(b)) return false;
  for (const key in a) if (!sameValue(a[key], Object.hasOwn(b, key) ? b[key] : null)) return false;
  for (const key in b) if (!Object.hasOwn(a, key) && b[key] !== null) return false;
  return true;
}

/** Null, or the empty value of its type. Providers often return one in place of the other. */
export function isEmpty(value: Value | undefined): boolean {
  if (value === undefined || value === null || value === "") return true;
  return Array.isArray(value) ? value.length === 0 : isFields(value) && Object.keys(value).length === 0;
}

/** JavaScript writes 0.0000001 as 1e-7, and Terraform does not. */
function withoutExponent(number: string): string {
  if (!number.includes("e-")) return number;
  const [, sign, first, rest = "", exponent] = /^(-?)(\d)\.?(\d*)e-(\d+)$/.exec(number) ?? [];
  return `${sign}0.${"0".repeat(Number(exponent) - 1)}${first}${rest}`;
}

/** The text of a string, number or bool, as Terraform converts it. */
export function scalarText(value: Value | undefined): string | undefined {
  if (value instanceof ExactNumber) return value.text;
  if (typeof value === "number") return Object.is(value, -0) ? "-0" : withoutExponent(String(value));
  return value === undefined || typeof value === "object" ? undefined : String(value);
}

/** Visits each value that has no parts. `path` is reused between calls: copy it to keep it. */
export function eachLeaf(
  value: Value | undefined,
  visit: (leaf: Value, path: Path) => void,
  path: (string | number)[] = [],
): void {
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      path.push(index);
      eachLeaf(value[index], visit, path);
      path.pop();
    }
  } else if (isFields(value)) {
    for (const key in value) {
      path.push(key);
      eachLeaf(value[key], visit, path);
      path.pop();
    }
  } else if (value !== undefined) visit(value, path);
}

/** Whether a string anywhere in the value passes the test. */
export function hasText(value: Value | undefined, test: (text: string) => boolean): boolean {
  if (typeof value === "string") return test(value);
  return (Array.isArray(value) || isFields(value)) && Object.values(value).some((part) => hasText(part, test));
}
