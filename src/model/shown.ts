import type { Path } from "./path.ts";
import type { UnknownHints } from "./value.ts";

/** Stands for a secret inside a longer string or a source excerpt. */
export const SENSITIVE_TEXT = "(sensitive)";
/** Stands for an unknown part of a value that whyplan worked out. */
export const UNKNOWN_TEXT = "(known after apply)";

/** Markers for values that JSON cannot represent. */
export type Marker =
  | { $: "sensitive" }
  /** Withheld by the person who shared the review. */
  | { $: "hidden" }
  | { $: "number"; text: string }
  /** `workedOut` is whyplan's own evaluation, with `UNKNOWN_TEXT` in each hole. */
  | ({ $: "unknown"; workedOut?: Shown } & UnknownHints);

/** A value as a Review holds it: plain JSON, with no secret in it. */
export type Shown = null | boolean | number | string | Marker | Shown[] | ShownFields;

/** Keys are stored through `escapeKey`: read them with `entriesOf` and `shownAt`. */
export interface ShownFields {
  [key: string]: Shown;
}

export const SENSITIVE: Marker = { $: "sensitive" };

/** A real key that starts with `$` gains another, so that no value can pose as a marker. */
export function escapeKey(key: string): string {
  return key.startsWith("$") ? `$${key}` : key;
}

export const unescapeKey = (key: string): string => (key.startsWith("$") ? key.slice(1) : key);

export function isMarker(value: Shown | undefined): value is Marker {
  return typeof value === "object" && value !== null && "$" in value;
}

export function isShownFields(value: Shown | undefined): value is ShownFields {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !("$" in value);
}

export function entriesOf(fields: ShownFields): [string, Shown][] {
  return Object.entries(fields).map(([key, value]) => [unescapeKey(key), value]);
}

/** A path that leads into a marker gives that marker. */
export function shownAt(value: Shown | undefined, path: Path): Shown | undefined {
  let at = value;
  for (const step of path) {
    if (isMarker(at)) return at;
    const key = escapeKey(String(step));
    if (Array.isArray(at)) at = at[Number(step)];
    else at = isShownFields(at) && Object.hasOwn(at, key) ? at[key] : undefined;
  }
  return at;
}
