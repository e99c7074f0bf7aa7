import { unique } from "./collections.ts";
import type { Path } from "./path.ts";
import { childOf, isFields, sameValue, Unknown, type Value } from "./value.ts";

export const keysOfBoth = (a: Value | undefined, b: Value | undefined): string[] =>
  unique([...Object.keys(a ?? {}), ...Object.keys(b ?? {})]).sort();

/** The fields in which two values differ. A list counts as one field, and an unknown differs from all but another. */
export function differingPaths(before: Value | undefined, after: Value | undefined, path: Path = []): Path[] {
  if (before === after || (before instanceof Unknown && after instanceof Unknown)) return [];
  if (isFields(before) && isFields(after))
    return keysOfBoth(before, after).flatMap((key) =>
      differingPaths(childOf(before, key), childOf(after, key), [...path, key]),
    );
  if (!Array.isArray(before) || !Array.isArray(after)) return sameValue(before, after) ? [] : [path];
  const isSame =
    before.length === after.length && before.every((item, at) => differingPaths(item, after[at]).length === 0);
  return isSame ? [] : [path];
}
