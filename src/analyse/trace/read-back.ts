import { overlaps, type Path } from "../../model/path.ts";
import { childOf, type Fields, isEmpty, isFields, sameValue, Unknown, type Value } from "../../model/value.ts";
import { lastApplied, type Subject } from "../estate.ts";
import { isNeverReturned, isOtherForm } from "../providers/read-back.ts";
import { schemaSensitivePaths } from "../providers/sensitive.ts";
import { providerSettings } from "../providers/settings.ts";
import { agrees, valueInside } from "./agreement.ts";
import type { Spot } from "./differences.ts";
import { followsSetting } from "./provider-settings.ts";
import { named, type Reason, rootReason } from "./reason.ts";
import { attributeNaming, valueStart } from "./starts.ts";

// A refresh finds differences that nobody made: the provider fills values in, and returns them in its own form.

/** People do change the spelling of these by hand. */
const FREE_TEXT = /^(tags|tags_all|labels|description|input|triggers|keepers)/;

const itemsOf = (value: Value | undefined): Value[] => (Array.isArray(value) ? value : [value ?? null]);

/** The argument that is not set, and that holds what another was given: ids in `security_groups` come back elsewhere. */
function returnedAs({ instance, declaration }: Subject, name: string): string | undefined {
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
function readBackRoot(subject: Subject, spot: Spot): Reason | undefined {
  const other = returnedAs(subject, String(spot.path[0]));
  if (!other && !isSameThing(spot.path, spot.now, spot.old)) return undefined;
  const fallback = { ...attributeNaming("read-back", subject, spot.path), other };
  return rootReason(
    subject,
    spot.path,
    { ...valueStart(subject, spot, []), fallback, before: spot.now, after: spot.old },
    "traced",
  );
}

/** Undefined unless the state has nothing for an argument, as after an import. */
function notImportedRoot(subject: Subject, spot: Spot): Reason | undefined {
  const { type, mode, imported, replacePaths } = subject.instance;
  const name = String(spot.path[0]);
  const isSecret = schemaSensitivePaths(mode, type).some((path) => path[0] === name);
  const isLost = isEmpty(spot.old) && !isEmpty(spot.now) && replacePaths.some((path) => overlaps(path, spot.path));
  if (!isLost || !(imported || isSecret || isNeverReturned(type, name))) return undefined;
  const fallback = attributeNaming("not-imported", subject, [name]);
  return rootReason(subject, spot.path, { origins: [], fallback }, imported ? "traced" : "inferred");
}

/** A difference that no edit makes may be the provider's. Only an import or the earlier configuration can show that. */
export function asProvidersDoing(subject: Subject, { start }: Reason): Reason | undefined {
  const { spot, attribution, fallback, heldBy } = start ?? {};
  if (!spot || fallback?.kind !== "value" || heldBy?.subject !== subject) return undefined;
  const isUnedited = attribution?.edits.length === 0 && !attribution.untied;
  if (!isUnedited && !subject.instance.imported) return undefined;
  const found = notImportedRoot(subject, spot) ?? readBackRoot(subject, spot);
  return found?.start && { ...found, start: { ...found.start, attribution } };
}

/** Whether the refresh found another value, and the plan puts back the one that was applied. */
export function isReverted(subject: Subject, spot: Spot): boolean {
  if (subject.instance.drift?.action !== "update") return false;
  const [applied, refreshed] = [lastApplied(subject), subject.instance.before].map((value) =>
    valueInside(value, spot.path),
  );
  return agrees(applied, refreshed) === "no" && agrees(spot.now, applied) !== "no" && !(spot.now instanceof Unknown);
}

/** Undefined for a default that the refresh filled in and a replacement resets, which is nobody's change. */
export function revertedRoot(subject: Subject, spot: Spot): Reason | undefined {
  const { action, replacePaths, address } = subject.instance;
  const applied = valueInside(lastApplied(subject), spot.path) ?? null;
  const isReset = action !== "update" && !spot.term && !replacePaths.some((path) => overlaps(path, spot.path));
  if (isReset || [applied, spot.old].every((value) => !value || isEmpty(value))) return undefined;
  const place = spot.term && subject.declaration?.arguments.get(String(spot.path[0]))?.place;
  const start = {
    ...valueStart(subject, spot, []),
    fallback: named("drift", address, place),
    before: applied,
    after: spot.old ?? null,
  };
  return readBackRoot(subject, spot) ?? rootReason(subject, spot.path, start, "stated");
}

/** The values that were last applied, but as the refresh returns them where that is the provider's doing. */
export function appliedAsReturned(subject: Subject): Value {
  const { before, after, provider } = subject.instance;
  const applied = lastApplied(subject);
  if (!isFields(applied) || !isFields(before)) return applied;
  const settings = providerSettings(provider);
  const asReturned = ([name, value]: [string, Value]): [string, Value] => {
    const returned = childOf(before, name) ?? null;
    const isUnedited = sameValue(value, childOf(after, name));
    if (isUnedited && (returnedAs(subject, name) || isSameThing([name], value, returned))) return [name, returned];
    const inherited = Object.entries(isFields(returned) ? returned : {}).filter(([key]) =>
      followsSetting(subject, [name, key], settings),
    );
    return [name, inherited.length > 0 ? { ...(value as Fields), ...Object.fromEntries(inherited) } : value];
  };
  return Object.fromEntries(
    Object.entries(applied).map((entry) =>
      sameValue(entry[1], childOf(before, entry[0])) ? entry : asReturned(entry),
    ),
  );
}
