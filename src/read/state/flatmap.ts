import { append, sortedRecord } from "../../model/collections.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Value } from "../../model/value.ts";
import { entriesOf } from "../json/shape.ts";
import { tooDeep } from "../refusals.ts";
import { toValue } from "../values.ts";

type Entry = [key: string, value: unknown];

/** Rebuilds attributes from Terraform 0.11's flat form, in which `tags.%` and `ports.#` mark a map and a list. */
export function unflatten(attributes: unknown): Value {
  return sortedRecord(children(entriesOf(attributes, "flat attributes"), 0));
}

function children(entries: Entry[], depth: number): [string, Value][] {
  if (depth >= LIMITS.nesting) throw tooDeep();
  const leaves: [string, Value][] = [];
  const groups = new Map<string, Entry[]>();
  for (const [key, value] of entries) {
    const dot = key.indexOf(".");
    if (dot < 0) leaves.push([key, toValue(value, depth + 1)]);
    else append(groups, key.slice(0, dot), [key.slice(dot + 1), value]);
  }
  return leaves.concat([...groups].map(([name, group]) => [name, collection(group, depth + 1)]));
}

function collection(entries: Entry[], depth: number): Value {
  const items = entries.filter(([key]) => key !== "#" && key !== "%");
  const marked = (mark: string): boolean => entries.some(([key]) => key === mark);
  // The keys of a map of strings may hold dots themselves.
  if (marked("%") && !items.some(([key]) => /\.[#%]$/.test(key))) {
    return sortedRecord(items.map(([key, value]) => [key, toValue(value, depth + 1)]));
  }
  const parts = children(items, depth);
  if (!marked("#") || !parts.every(([key]) => /^\d+$/.test(key))) return sortedRecord(parts);
  // A set's items are numbered by their hashes.
  return parts.sort(([a], [b]) => Number(a) - Number(b)).map(([, value]) => value);
}
