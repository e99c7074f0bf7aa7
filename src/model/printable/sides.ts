// Cuts the two sides of a change down to what `terraform plan` prints of them. What is cut reads as in a printed plan.

import { remember } from "../collections.ts";
import { nestsWithin } from "../json.ts";
import { matchItems } from "../list-match.ts";
import { NOT_SHOWN } from "../not-shown.ts";
import type { Path } from "../path.ts";
import { escapeKey, isMarker, isShownFields, type Shown, type ShownFields } from "../shown.ts";
import { canonical, isAbsent, isBlank, isSame, type Side } from "../shown-shape.ts";
import { quoteJson } from "../spellings.ts";
import { setField, sortedKeys } from "../value.ts";

export type Sides = [before: Side, after: Side];

/** Terraform prints these attributes of a resource or a block although they do not change. */
export const NAMING_ATTRIBUTES: ReadonlySet<string> = new Set(["id", "name", "tags"]);
const NO_NAMES: ReadonlySet<string> = new Set();

const JSON_TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|-?\d[\d.eE+-]*/gs;
const MAX_JSON_DEPTH = 200;

const inside = (paths: Path[], step: string | number): Path[] =>
  paths.length === 0
    ? paths
    : paths.flatMap(([first, ...rest]) => (first !== undefined && escapeKey(`${first}`) === `${step}` ? [rest] : []));

/** By the key as it is stored, escaped. */
export function fieldOf(value: Side, key: string): Side {
  return isShownFields(value) && Object.hasOwn(value, key) ? (value as ShownFields)[key] : undefined;
}

/** `kept` leads to parts that change although both sides read the same, as a masked secret does. */
export function printableSides(before: Side, after: Side, kept: Path[] = [], names = NO_NAMES): Sides {
  if (isShownFields(before) && isShownFields(after)) return printableFields(before, after, kept, names);
  if (Array.isArray(before) && Array.isArray(after)) return printableItems(before, after, kept);
  if (typeof before === "string" && typeof after === "string") return printableTexts(before, after);
  return [before, after];
}

function printableFields(before: ShownFields, after: ShownFields, kept: Path[], names: ReadonlySet<string>): Sides {
  const oldFields: ShownFields = {};
  const newFields: ShownFields = {};
  let hidden = 0;
  for (const key of sortedKeys(before, after)) {
    const old = fieldOf(before, key);
    const now = fieldOf(after, key);
    const keptInside = inside(kept, key);
    const isNaming = names.has(key) || (key === NOT_SHOWN && typeof old === "number");
    if (!isNaming && keptInside.length === 0 && (old === undefined) === (now === undefined) && isSame(old, now)) {
      if (!isAbsent(old) && !isBlank(old)) hidden++;
      continue;
    }
    const [oldPart, newPart] = isNaming ? [old, now] : printableSides(old, now, keptInside);
    if (oldPart !== undefined) setField(oldFields, key, oldPart);
    if (newPart !== undefined) setField(newFields, key, newPart);
  }
  if (hidden > 0) for (const fields of [oldFields, newFields]) fields[NOT_SHOWN] = hidden;
  return [oldFields, newFields];
}

/** Hidden items that are alike could be paired in another way, so each is numbered where the list is not in step. */
function printableItems(before: Shown[], after: Shown[], kept: Path[]): Sides {
  const { pairs, reordered } = matchItems(before, after);
  const isInStep = before.length === after.length && pairs.every((pair) => pair.before === pair.after);
  const standIns = new Map<string, string>();
  const standIn = (item: Shown): string =>
    isInStep ? NOT_SHOWN : remember(standIns, canonical(item), () => `(not shown ${standIns.size + 1})`);
  const unchanged = (item: Shown, at: number): Shown => {
    const keptInside = inside(kept, at);
    if (keptInside.length > 0) return printableSides(item, item, keptInside, NAMING_ATTRIBUTES)[0] ?? null;
    return reordered && !isSame(before[at], after[at]) ? item : standIn(item);
  };
  // Secrets are compared by position, so in a list that shifts, an item is cut alike wherever it stands.
  const cut = new Map<string, Shown>();
  const positions = isInStep ? [] : [after, before].flatMap((items) => [...items.entries()]);
  for (const [at, item] of positions)
    if (reordered || inside(kept, at).length > 0) remember(cut, canonical(item), () => unchanged(item, at));
  const [oldItems = [], newItems = []] = [before, after].map((items) =>
    items.map((item, at) => (isInStep ? unchanged(item, at) : (cut.get(canonical(item)) ?? standIn(item)))),
  );
  for (const { before: from = -1, after: to = -1 } of pairs) {
    const [old, now] = printableSides(before[from], after[to], inside(kept, to), NAMING_ATTRIBUTES);
    if (old !== undefined) oldItems[from] = old;
    if (now !== undefined) newItems[to] = now;
  }
  return [oldItems, newItems];
}

/** Every string and number stays the text that it is written as, so that no number is rounded. */
function jsonTokensOf(text: string): Shown | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    const asText = (token: string, _: unknown, colon?: string): string => (colon ? token : JSON.stringify(token));
    const tokens = JSON.parse(text.replace(JSON_TOKEN, asText), (_, part) =>
      isMarker(part) ? Object.fromEntries(Object.entries(part).map(([key, field]) => [escapeKey(key), field])) : part,
    );
    return nestsWithin(tokens, MAX_JSON_DEPTH) ? tokens : undefined;
  } catch {
    return undefined;
  }
}

/** Terraform prints a changed text whole, unless it is JSON. There it hides what stays the same. */
function printableTexts(before: string, after: string): Sides {
  const [old, now] = [jsonTokensOf(before), jsonTokensOf(after)];
  if (old === undefined || now === undefined || isSame(old, now)) return [before, after];
  const printed = new Set<unknown>();
  JSON.stringify(printableSides(old, now), (key, part) => {
    printed.add(JSON.stringify(key)).add(quoteJson(key)).add(part);
    return part;
  });
  // The layout stays, and equal tokens get equal stand-ins, so the two texts differ exactly where they did.
  const standIns = new Map<string, string>();
  const cut = (text: string): string =>
    text.replace(JSON_TOKEN, (whole, quoted?: string, colon = "") => {
      const token = quoted ?? whole;
      return printed.has(token) ? whole : remember(standIns, token, () => `"(not shown ${standIns.size + 1})"`) + colon;
    });
  return [cut(before), cut(after)];
}
