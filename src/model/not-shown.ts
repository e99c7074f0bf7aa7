import { isFields, type Value } from "./value.ts";

/*
 * A printed plan only counts what does not change. A list keeps its length, with this text for each hidden item. An
 * object gains this key, with the count as its value. Both sides are alike there, so neither reads as a difference.
 */
export const NOT_SHOWN = "(not shown)";

/** Stand-ins for the two sides of `(sensitive value)`. Too short to be searched for, and never real text. */
export const UNPRINTED_SECRET = { before: "\uFDD4", after: "\uFDD5" } as const;

export const isUnprintedSecret = (value: unknown): boolean =>
  value === UNPRINTED_SECRET.before || value === UNPRINTED_SECRET.after;

/** Whether a printed plan may have hidden this attribute of an object, so that its absence says nothing. */
export function isNotShown(object: Value | undefined, name: string | number): boolean {
  return isFields(object) && Object.hasOwn(object, NOT_SHOWN) && !Object.hasOwn(object, name);
}
