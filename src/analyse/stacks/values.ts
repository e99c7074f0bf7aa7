import { keysOfBoth } from "../../model/differing.ts";
import { childOf, hasUnknown, isFields, sameValue, Unknown, type Value } from "../../model/value.ts";

/**
 * What a stack will read once another is applied, where it reads `read` now and the other goes from `before` to
 * `after`. What it reads is no longer `before` if the other was applied already, and is then better than an unknown.
 */
export function readLater(read: Value | undefined, before: Value | undefined, after: Value): Value {
  if (!hasUnknown(after) || read === undefined) return after;
  if (!isFields(after) || !isFields(read)) return sameValue(read, before) ? after : read;
  return Object.fromEntries(
    Object.entries(after).map(([key, field]) => [key, readLater(childOf(read, key), childOf(before, key), field)]),
  );
}

/** Whether a value could be what a planned one turned out to be. */
export function couldBecome(planned: Value | undefined, actual: Value | undefined): boolean {
  if (!hasUnknown(planned)) return sameValue(planned, actual);
  if (planned instanceof Unknown) return true;
  return (
    typeof actual === "object" &&
    keysOfBoth(planned, actual).every((key) => couldBecome(childOf(planned, key), childOf(actual, key)))
  );
}
