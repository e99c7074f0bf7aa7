import { childOf, isEmpty, isFields, type Value } from "../../model/value.ts";
import { parseStructure } from "../structure.ts";
import { agrees } from "./agreement.ts";
import type { AttributeDiff } from "./differences.ts";

// A provider adds its defaults to a JSON document that it stores.

/** What ECS adds to a container's definition. */
const FILLED_IN_KEY = /^(protocol|hostPort)$/;

const looksLikeDefault = (key: string, value: Value | undefined): boolean =>
  typeof value === "boolean" || !value || isEmpty(value) || FILLED_IN_KEY.test(key);

export const isCosmetic = ({ old, now }: AttributeDiff): boolean => agrees(now, old) === "yes";

function isDefault({ encodedIn, old, now, path }: AttributeDiff): boolean {
  return !!encodedIn && (now ?? null) === null && looksLikeDefault(String(path.at(-1)), old);
}

/** The defaults show as removed once anything else in the document differs. */
export function isFilledIn(diff: AttributeDiff, beside: AttributeDiff[]): boolean {
  return isDefault(diff) && beside.some((other) => !isDefault(other) && !isCosmetic(other));
}

function withoutDefaults(stored: Value, given: Value | undefined): Value {
  if (Array.isArray(stored)) return stored.map((item, at) => withoutDefaults(item, childOf(given, at)));
  if (!isFields(stored)) return stored;
  const kept = Object.entries(stored).filter(
    ([key, value]) => (childOf(given, key) ?? null) !== null || !looksLikeDefault(key, value),
  );
  return Object.fromEntries(kept.map(([key, value]) => [key, withoutDefaults(value, childOf(given, key))]));
}

/** Whether a provider that is given one value could store the other. */
export function mayBeStoredAs(given: Value | undefined, stored: Value | undefined): boolean {
  if (agrees(given, stored) !== "no") return true;
  const [ours, theirs] = [parseStructure(given), parseStructure(stored)];
  return !!ours && !!theirs && agrees(ours, withoutDefaults(theirs, ours)) !== "no";
}
