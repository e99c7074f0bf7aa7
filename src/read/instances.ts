import { LIMITS } from "../model/limits.ts";
import type { PlannedInstance } from "../model/plan.ts";
import { isFields, Unknown, type Value } from "../model/value.ts";
import { type ChangeSource, LazyChange, unchanged, wholly } from "./change.ts";
import { type Identity, objectKey } from "./identity.ts";
import { sortByAddress } from "./order.ts";
import { damaged, tooMany } from "./refusals.ts";
import type { StoredObject } from "./state/stored.ts";

type Details = Pick<
  PlannedInstance,
  "createsFirst" | "reason" | "replacePaths" | "movedFrom" | "imported" | "unknownFields"
>;

/** An entry in a plan's list of changes, or of drift. */
export interface ResourceChange {
  identity: Identity;
  change: ChangeSource;
  details: Details;
}

export function checkInstanceCount(count: number): void {
  if (count > LIMITS.instances) throw tooMany("resource instances", LIMITS.instances);
}

/** Destroy plans delete data sources from the state, which changes no real object. */
function isHidden({ identity, change }: ResourceChange): boolean {
  return identity.mode === "data" && change.action === "delete";
}

function unplanned(identity: Identity, change: ChangeSource, drift?: ResourceChange): ResourceChange {
  return { identity, change, details: { replacePaths: [], movedFrom: drift?.details.movedFrom } };
}

function asObject(value: Value): Value {
  if (value === null || value instanceof Unknown || isFields(value)) return value;
  throw damaged("the values of a resource should be an object");
}

function objectChange(source: ChangeSource): LazyChange {
  return new LazyChange({ ...source, before: () => asObject(source.before()), after: () => asObject(source.after()) });
}

export function toInstance(entry: ResourceChange, planned: boolean, drift?: ResourceChange): PlannedInstance {
  // An entry that only records a move is not drift.
  const drifted = drift && drift.change.action !== "no-op" ? objectChange(drift.change) : undefined;
  return Object.assign(objectChange(entry.change), entry.identity, entry.details, { planned, drift: drifted });
}

/** Joins what a plan changes, what its refresh found and what only its state holds. */
export function joinInstances(
  changes: ResourceChange[],
  drifts: ResourceChange[],
  stored: Iterable<StoredObject>,
): PlannedInstance[] {
  const driftByKey = new Map(drifts.map((drift) => [objectKey(drift.identity), drift]));
  const instances = new Map<string, PlannedInstance>();
  for (const entry of changes) {
    if (isHidden(entry)) continue;
    const key = objectKey(entry.identity);
    if (instances.has(key)) throw damaged("it lists two changes for one object");
    instances.set(key, toInstance(entry, true, driftByKey.get(key)));
  }
  const addUnplanned = (identity: Identity, change: ChangeSource): void => {
    const key = objectKey(identity);
    const drift = driftByKey.get(key);
    if (!instances.has(key)) instances.set(key, toInstance(unplanned(identity, change, drift), false, drift));
  };
  for (const object of stored) addUnplanned(object.identity, unchanged(object.values, object.sensitive));
  // An object deleted outside Terraform has left the state, and the plan need not bring it back.
  for (const { identity, change } of drifts) {
    const gone = change.action === "delete";
    addUnplanned(
      identity,
      gone ? unchanged(() => null, wholly(false)) : unchanged(change.after, change.sensitiveAfter),
    );
  }
  checkInstanceCount(instances.size);
  return sortByAddress([...instances.values()], (instance) => instance.deposed ?? "");
}
