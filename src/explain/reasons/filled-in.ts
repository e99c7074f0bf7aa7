// Some services add their defaults to a JSON document that they store.

import { agrees, valueInside } from "../../language/agreement.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import { parseStructure } from "../../language/structure.ts";
import type { Path } from "../../model/path.ts";
import { childOf, isFields, type Value } from "../../model/value.ts";
import { type StoredDocument, storedDocument } from "../../providers/documents.ts";
import { type AttributeDiff, unmatched } from "./differences.ts";

export const isCosmetic = ({ old, now }: AttributeDiff): boolean => agrees(now, old) === "yes";

function isReordered(document: StoredDocument | undefined, { encodedIn, old, now, path }: AttributeDiff): boolean {
  const isUnordered = encodedIn && document?.unordered.includes(path.length > 1 ? String(path.at(-1)) : "");
  return (
    !!isUnordered &&
    Array.isArray(old) &&
    Array.isArray(now) &&
    old.length === now.length &&
    unmatched(now, old).length === 0
  );
}

/** The defaults show as removed, and a sorted list as reordered, once anything else in the document differs. */
export function isFilledIn({ instance }: ResourceInstance, diff: AttributeDiff, beside: AttributeDiff[]): boolean {
  const document = storedDocument(instance.type, diff.path[0]);
  const isDefault = ({ encodedIn, old, now, path }: AttributeDiff): boolean => {
    const holder = document && encodedIn && (now ?? null) === null && valueInside(instance.before, path.slice(0, -1));
    return !!holder && isFields(holder) && document.isDefault(String(path.at(-1)), old ?? null, holder);
  };
  const isServicesDoing = (one: AttributeDiff): boolean => isDefault(one) || isReordered(document, one);
  return isServicesDoing(diff) && beside.some((other) => !isServicesDoing(other) && !isCosmetic(other));
}

function withoutDefaults(document: StoredDocument, stored: Value, given: Value | undefined): Value {
  const inner = (value: Value, step: string | number): Value => withoutDefaults(document, value, childOf(given, step));
  if (Array.isArray(stored)) return stored.map(inner);
  if (!isFields(stored)) return stored;
  const kept = Object.entries(stored).filter(
    ([key, value]) => (childOf(given, key) ?? null) !== null || !document.isDefault(key, value, stored),
  );
  return Object.fromEntries(kept.map(([key, value]) => [key, inner(value, key)]));
}

/** Whether a provider that is given one value at a path could store the other. */
export function mayBeStoredAs(
  { instance }: ResourceInstance,
  path: Path,
  given: Value | undefined,
  stored: Value | undefined,
): boolean {
  if (agrees(given, stored) !== "no") return true;
  const document = storedDocument(instance.type, path[0]);
  const [ours, theirs] = [parseStructure(given), parseStructure(stored)];
  return !!document && !!ours && !!theirs && agrees(ours, withoutDefaults(document, theirs, ours)) !== "no";
}
