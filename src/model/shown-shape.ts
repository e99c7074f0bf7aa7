import { compareText } from "./collections.ts";
import {
  entriesOf,
  isMarker,
  isShownFields,
  type Marker,
  SENSITIVE_TEXT,
  type Shown,
  type ShownFields,
  UNKNOWN_TEXT,
} from "./shown.ts";

export type Side = Shown | undefined;

export function isAbsent(value: Side): value is null | undefined {
  return value === undefined || value === null;
}

/** `""`, `[]` or `{}`. */
export function isBlank(value: Side): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return value === "" || (isShownFields(value) && Object.keys(value).length === 0);
}

export function isUnknown(value: Side): value is Extract<Marker, { $: "unknown" }> {
  return isMarker(value) && value.$ === "unknown";
}

export function sortedEntries(fields: ShownFields): [string, Shown][] {
  return entriesOf(fields).sort(([a], [b]) => compareText(a, b));
}

function someLeaf(value: Side, test: (leaf: Side) => boolean): boolean {
  if (Array.isArray(value)) return value.some((item) => someLeaf(item, test));
  return isShownFields(value) ? Object.values(value).some((item) => someLeaf(item, test)) : test(value);
}

export function holdsUnknown(value: Side): boolean {
  return someLeaf(value, (leaf) => (typeof leaf === "string" ? leaf.includes(UNKNOWN_TEXT) : isUnknown(leaf)));
}

export function holdsSecret(value: Side): boolean {
  return someLeaf(value, (leaf) =>
    typeof leaf === "string" ? leaf.includes(SENSITIVE_TEXT) : isMarker(leaf) && leaf.$ === "sensitive",
  );
}

export function holdsHidden(value: Side): boolean {
  return someLeaf(value, (leaf) => isMarker(leaf) && leaf.$ === "hidden");
}

/** Whatever the order of their keys. */
export function isSame(a: Side, b: Side): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return isAbsent(a) && isAbsent(b);
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  if (!isShownFields(a) || !isShownFields(b)) return isMarker(a) && isMarker(b) && canonical(a) === canonical(b);
  const [one, other] = [a as ShownFields, b as ShownFields];
  let count = 0;
  for (const key in one) {
    if (!Object.hasOwn(other, key) || !isSame(one[key], other[key])) return false;
    count++;
  }
  return count === Object.keys(other).length;
}

/** Equal for equal values, whatever the order of their keys. */
export function canonical(value: Side): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isShownFields(value)) return JSON.stringify(value ?? null);
  const fields = sortedEntries(value).map(([key, item]) => `${JSON.stringify(key)}:${canonical(item)}`);
  return `{${fields.join()}}`;
}
