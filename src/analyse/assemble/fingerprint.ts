import { unique } from "../../model/collections.ts";
import { entriesOf, isMarker, isShownFields, type Shown, shownAt } from "../../model/shown.ts";
import { childOf, sameValue, type Value } from "../../model/value.ts";
import type { Subject } from "../estate.ts";
import { digest } from "./digest.ts";

interface Sides {
  before?: Shown;
  after?: Shown;
}

/** The masked parts that differ. The raw values say which those are, since two secrets look alike once masked. */
function differences(old: Value | undefined, now: Value | undefined, { before, after }: Sides): unknown {
  // What an unknown replaces is no part of the change, unless whyplan holds it against what it worked out.
  if (isMarker(after) && after.$ === "unknown" && after.workedOut === undefined) return after;
  if (!isShownFields(before) || !isShownFields(after)) return [before, after];
  const keys = unique([...entriesOf(before), ...entriesOf(after)].map(([key]) => key));
  return keys.flatMap((key) => {
    const [oldPart, newPart] = [childOf(old, key), childOf(now, key)];
    // A key that was itself scrubbed has no raw value under that name.
    if ((oldPart !== undefined || newPart !== undefined) && sameValue(oldPart, newPart)) return [];
    return [key, differences(oldPart, newPart, { before: shownAt(before, [key]), after: shownAt(after, [key]) })];
  });
}

/** Stays the same from one plan to the next for as long as the change does. */
export function fingerprintOf({ instance }: Subject, old: Value, sides: Sides): string {
  return digest([instance.action, instance.movedFrom, instance.imported, differences(old, instance.after, sides)], 10);
}
