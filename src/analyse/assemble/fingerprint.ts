import { isManaged, type ModuleTree, type ResourceInstance } from "../../language/module-tree.ts";
import { unique } from "../../model/collections.ts";
import { digest } from "../../model/digest.ts";
import { joinFingerprint } from "../../model/fingerprint.ts";
import { entriesOf, isMarker, isShownFields, type Shown, shownAt } from "../../model/shown.ts";
import { childOf, sameValue, type Value } from "../../model/value.ts";
import type { Secrets } from "../../secrets/secrets.ts";

interface Sides {
  before?: Shown;
  after?: Shown;
}

/** The attributes that tell one real object from another, the most telling first. */
const IDENTITY_ATTRIBUTES = ["arn", "id"];
const SAMPLED_OBJECTS = 8;

/** The masked parts that differ. The raw values say which those are, since two secrets look alike once masked. */
function differences(old: Value | undefined, now: Value | undefined, { before, after }: Sides, format: 1 | 2): unknown {
  if (format === 1 && isMarker(after) && after.$ === "unknown" && after.workedOut === undefined) return after;
  if (!isShownFields(before) || !isShownFields(after)) return [before, after];
  const keys = unique([...entriesOf(before), ...entriesOf(after)].map(([key]) => key));
  return keys.flatMap((key) => {
    const [oldPart, newPart] = [childOf(old, key), childOf(now, key)];
    // A key that was itself scrubbed has no raw value under that name.
    if ((oldPart !== undefined || newPart !== undefined) && sameValue(oldPart, newPart)) return [];
    const sides = { before: shownAt(before, [key]), after: shownAt(after, [key]) };
    return [key, differences(oldPart, newPart, sides, format)];
  });
}

/** Parts what plan JSON says too from what only source or a saved plan adds to an unknown value. */
function splitUnknowns(data: unknown): { planned: string; workedOut: Shown[] } {
  const workedOut: Shown[] = [];
  const planned = JSON.stringify(data, (_, part: Shown) => {
    if (!isMarker(part) || part.$ !== "unknown") return part;
    if (part.workedOut !== undefined) workedOut.push(part.workedOut);
    return { $: "unknown" };
  });
  return { planned, workedOut };
}

/** Stays the same from one plan to the next for as long as the change, and the object that it is made to, do. */
export function fingerprintOf(resource: ResourceInstance, old: Value, sides: Sides, withFormat1: boolean): string {
  const { action, movedFrom, imported, after } = resource.instance;
  const identity = IDENTITY_ATTRIBUTES.map((name) => shownAt(sides.before, [name]));
  // Only a saved plan knows what a data source returned last time.
  const change = isManaged(resource) ? [identity, differences(old, after, sides, 2)] : sides.after;
  const { planned, workedOut } = splitUnknowns([action, movedFrom, imported, change]);
  return joinFingerprint({
    format1: withFormat1 ? digest([action, movedFrom, imported, differences(old, after, sides, 1)], 10) : "",
    planned: digest(planned, 10),
    workedOut: workedOut.length > 0 ? digest(workedOut, 6) : "",
  });
}

/** Digests of the first few objects that exist already. They tell two states of one configuration apart. */
export function objectPrintsOf({ resources }: ModuleTree, secrets: Secrets): string[] {
  const prints: string[] = [];
  for (const resource of resources) {
    if (prints.length === SAMPLED_OBJECTS) break;
    const { address, before } = resource.instance;
    const name = isManaged(resource) && IDENTITY_ATTRIBUTES.find((name) => typeof childOf(before, name) === "string");
    if (name && !secrets.touches(resource, [name])) prints.push(digest([address, childOf(before, name)], 3));
  }
  return prints;
}
