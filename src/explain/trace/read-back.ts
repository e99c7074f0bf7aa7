import { agrees, valueInside } from "../../language/agreement.ts";
import { lastApplied, type ResourceInstance } from "../../language/module-tree.ts";
import { overlaps, type Path } from "../../model/path.ts";
import { childOf, type Fields, isEmpty, isFields, sameValue, Unknown, type Value } from "../../model/value.ts";
import { isNeverReturned, isOtherForm } from "../../providers/read-back.ts";
import { schemaSensitivePaths } from "../../providers/sensitive.ts";
import type { AttributeDiff } from "../reasons/differences.ts";
import { named, type Reason, rootReason } from "../reasons/reason.ts";
import { attributeNaming, valueStart } from "../reasons/starts.ts";
import { isOnlySortedAnew } from "./provider-settings.ts";

// A refresh finds differences that nobody made: the provider fills values in, and returns them in its own form.

/** People do change the spelling of these by hand. */
const FREE_TEXT = /^(tags|tags_all|labels|description|input|triggers|keepers)/;

const itemsOf = (value: Value | undefined): Value[] => (Array.isArray(value) ? value : [value ?? null]);

/** The argument that is not set, and that holds what another was given: ids in `security_groups` come back elsewhere. */
function returnedAs({ instance, declaration }: ResourceInstance, name: string): string | undefined {
  const given = itemsOf(childOf(instance.after, name));
  if (
    !isEmpty(childOf(instance.before, name)) ||
    !given.every((item) => typeof item === "string" && item) ||
    given.length === 0
  )
    return undefined;
  const isHolder = (other: string): boolean =>
    !declaration?.arguments.has(other) &&
    Array.isArray(childOf(instance.before, other)) &&
    given.every((item) => itemsOf(childOf(instance.before, other)).includes(item));
  return Object.keys(instance.before ?? {}).find(isHolder);
}

function isSameThing(path: Path, given: Value | undefined, returned: Value | undefined): boolean {
  const [ours, theirs] = [itemsOf(given), itemsOf(returned)];
  const isFound = (item: Value): boolean => theirs.some((other) => other === item || isOtherForm(item, other));
  return (
    !FREE_TEXT.test(String(path[0])) &&
    ours.length === theirs.length &&
    !sameValue(given, returned) &&
    ours.every(isFound) &&
    ours.some((item) => !theirs.includes(item))
  );
}

/** Undefined unless the provider returns the value in another form, or under another name. */
function readBackRoot(resource: ResourceInstance, diff: AttributeDiff): Reason | undefined {
  const other = returnedAs(resource, String(diff.path[0]));
  if (!other && !isSameThing(diff.path, diff.now, diff.old)) return undefined;
  const fallback = { ...attributeNaming("read-back", resource, diff.path), other };
  return rootReason(
    resource,
    diff.path,
    { ...valueStart(resource, diff, []), fallback, before: diff.now, after: diff.old },
    "traced",
  );
}

/** Undefined unless the state has nothing for an argument, as after an import. */
function notImportedRoot(resource: ResourceInstance, diff: AttributeDiff): Reason | undefined {
  const { type, mode, imported, replacePaths } = resource.instance;
  const name = String(diff.path[0]);
  const isSecret = schemaSensitivePaths(mode, type).some((path) => path[0] === name);
  const isLost = isEmpty(diff.old) && !isEmpty(diff.now) && replacePaths.some((path) => overlaps(path, diff.path));
  if (!isLost || !(imported || isSecret || isNeverReturned(type, name))) return undefined;
  const fallback = attributeNaming("not-imported", resource, [name]);
  return rootReason(resource, diff.path, { origins: [], fallback }, imported ? "traced" : "inferred");
}

/** A difference that no edit makes may be the provider's. Only an import or the earlier configuration can show that. */
export function asProvidersDoing(resource: ResourceInstance, { start }: Reason): Reason | undefined {
  const { diff, attribution, fallback, heldBy } = start ?? {};
  if (!diff || fallback?.kind !== "value" || heldBy?.resource !== resource) return undefined;
  const isUnedited = attribution?.edits.length === 0 && !attribution.untied;
  if (!isUnedited && !resource.instance.imported) return undefined;
  const found = notImportedRoot(resource, diff) ?? readBackRoot(resource, diff);
  return found?.start && { ...found, start: { ...found.start, attribution } };
}

/** Whether the refresh found another value, and the plan puts back the one that was applied. */
export function isReverted(resource: ResourceInstance, diff: AttributeDiff): boolean {
  if (resource.instance.drift?.action !== "update" || isOnlySortedAnew(resource, diff.path)) return false;
  const [applied, refreshed] = [lastApplied(resource), resource.instance.before].map((value) =>
    valueInside(value, diff.path),
  );
  return agrees(applied, refreshed) === "no" && agrees(diff.now, applied) !== "no" && !(diff.now instanceof Unknown);
}

/** Undefined for a default that the refresh filled in and a replacement resets, which is nobody's change. */
export function revertedRoot(resource: ResourceInstance, diff: AttributeDiff): Reason | undefined {
  const { action, replacePaths, address } = resource.instance;
  const applied = valueInside(lastApplied(resource), diff.path) ?? null;
  const isReset = action !== "update" && !diff.term && !replacePaths.some((path) => overlaps(path, diff.path));
  if (isReset || [applied, diff.old].every((value) => !value || isEmpty(value))) return undefined;
  const place = diff.term && resource.declaration?.arguments.get(String(diff.path[0]))?.place;
  const start = {
    ...valueStart(resource, diff, []),
    fallback: named("drift", address, place),
    before: applied,
    after: diff.old ?? null,
  };
  return readBackRoot(resource, diff) ?? rootReason(resource, diff.path, start, "stated");
}

/** The values that were last applied, but as the refresh returns them where that is the provider's doing. */
export function appliedAsReturned(resource: ResourceInstance): Value {
  const { before, after } = resource.instance;
  const applied = lastApplied(resource);
  if (!isFields(applied) || !isFields(before)) return applied;
  const asReturned = ([name, value]: [string, Value]): [string, Value] => {
    const returned = childOf(before, name) ?? null;
    const isUnedited = sameValue(value, childOf(after, name));
    if (isUnedited && (returnedAs(resource, name) || isSameThing([name], value, returned))) return [name, returned];
    if (isOnlySortedAnew(resource, [name])) return [name, returned];
    const inherited = Object.entries(isFields(returned) ? returned : {}).filter(([key]) =>
      isOnlySortedAnew(resource, [name, key]),
    );
    return [name, inherited.length > 0 ? { ...(value as Fields), ...Object.fromEntries(inherited) } : value];
  };
  return Object.fromEntries(
    Object.entries(applied).map((entry) =>
      sameValue(entry[1], childOf(before, entry[0])) ? entry : asReturned(entry),
    ),
  );
}
