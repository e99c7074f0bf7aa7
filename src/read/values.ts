import { compareText } from "../model/collections.ts";
import { LIMITS } from "../model/limits.ts";
import type { Path } from "../model/path.ts";
import {
  childOf,
  ExactNumber,
  type Fields,
  isFields,
  setField,
  sortedKeys,
  UNKNOWN,
  Unknown,
  type Value,
} from "../model/value.ts";
import { isObject } from "./json/shape.ts";
import { tooDeep } from "./refusals.ts";

function inKeyOrder(fields: Fields): Fields {
  const sorted: Fields = {};
  for (const key of sortedKeys(fields)) setField(sorted, key, fields[key] ?? null);
  return sorted;
}

/** Takes over parsed JSON as a value: within the nesting limit, and with its keys in order. */
export function toValue(json: unknown, depth = 0): Value {
  if (typeof json !== "object" || json === null) return (json ?? null) as Value;
  if (json instanceof ExactNumber || json instanceof Unknown) return json;
  if (depth >= LIMITS.nesting) throw tooDeep();
  if (Array.isArray(json)) {
    for (let index = 0; index < json.length; index++) {
      if (typeof json[index] === "object") json[index] = toValue(json[index], depth + 1);
    }
    return json;
  }
  const fields = json as Fields;
  let previous = "";
  let sorted = true;
  for (const key in fields) {
    const child = fields[key];
    if (typeof child === "object") {
      const value = toValue(child, depth + 1);
      if (value !== child) fields[key] = value;
    }
    if (key < previous) sorted = false;
    previous = key;
  }
  return sorted ? fields : inKeyOrder(fields);
}

/** The paths at which a mask such as `after_sensitive` says `true`. */
export function markedPaths(mask: unknown): Path[] {
  const paths: Path[] = [];
  collectMarks(mask, [], paths);
  return sortPaths(paths);
}

function collectMarks(mask: unknown, path: (string | number)[], paths: Path[]): void {
  if (mask === true) paths.push([...path]);
  if (typeof mask !== "object" || mask === null) return;
  if (path.length >= LIMITS.nesting) throw tooDeep();
  if (Array.isArray(mask)) {
    for (let index = 0; index < mask.length; index++) {
      path.push(index);
      collectMarks(mask[index], path, paths);
      path.pop();
    }
  } else {
    for (const key in mask) {
      path.push(key);
      collectMarks((mask as Fields)[key], path, paths);
      path.pop();
    }
  }
}

/** Puts an unknown wherever `after_unknown` says `true`. Gives back the same value if there is none. */
export function withUnknowns(value: Value | undefined, mask: unknown, depth = 0): Value | undefined {
  if (mask === true) return UNKNOWN;
  if (!Array.isArray(mask) && !isObject(mask)) return value;
  if (depth >= LIMITS.nesting) throw tooDeep();
  const changed: [string | number, Value][] = [];
  for (const key of Array.isArray(mask) ? mask.keys() : Object.keys(mask)) {
    const childMask = (mask as Fields)[key];
    if (!childMask) continue;
    const child = childOf(value, key);
    const merged = withUnknowns(child, childMask, depth + 1);
    if (merged !== undefined && merged !== child) changed.push([key, merged]);
  }
  if (changed.length === 0) return value;
  if (!Array.isArray(mask)) {
    const fields = isFields(value) ? { ...value } : {};
    for (const [key, merged] of changed) setField(fields, key, merged);
    return inKeyOrder(fields);
  }
  const known = Array.isArray(value) ? value : [];
  const items = Array.from({ length: Math.max(known.length, mask.length) }, (_, index) => known[index] ?? null);
  for (const [index, merged] of changed) items[Number(index)] = merged;
  return items;
}

/** A step into a set is the element itself, which a path cannot hold: the path then ends at the set. */
export function toPath(steps: unknown[]): Path {
  if (steps.length > LIMITS.nesting) throw tooDeep();
  const end = steps.findIndex((step) => typeof step !== "string" && !Number.isSafeInteger(step));
  return (end < 0 ? steps : steps.slice(0, end)) as Path;
}

/** The CLIs write sets of paths in no fixed order. */
export function sortPaths(paths: Path[]): Path[] {
  if (paths.length < 2) return paths;
  const byText = new Map(paths.map((path) => [JSON.stringify(path).slice(0, -1), path]));
  return [...byText].sort(([a], [b]) => compareText(a, b)).map(([, path]) => path);
}
