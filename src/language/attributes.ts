import { unique, uniqueBy } from "../model/collections.ts";
import { type Path, withoutPositions } from "../model/path.ts";
import { childOf, hasUnknown, isEmpty, isFields, sameValue, scalarText, type Value } from "../model/value.ts";
import type { ResourceInstance } from "./module-tree.ts";

/** A path as the provider tables spell it. */
export const dotted = (path: Path): string => withoutPositions(path).join(".");

const spread = (value: Value | undefined): (Value | undefined)[] => (Array.isArray(value) ? value : [value]);

/** What a dotted name leads to, in every item of the lists on the way. */
export function valuesAt(value: Value | undefined, name: string): (Value | undefined)[] {
  const step = (found: (Value | undefined)[], key: string): (Value | undefined)[] =>
    found.flatMap(spread).map((part) => childOf(part, key));
  return name.split(".").reduce(step, [value]);
}

/** The known, non-empty texts under any of these names. */
export function textsAt(value: Value | undefined, names: readonly string[]): string[] {
  return names.flatMap((name) => valuesAt(value, name).flatMap(spread)).flatMap((part) => scalarText(part) || []);
}

export const namesIn = (value: Value | undefined): string[] => (isFields(value) ? Object.keys(value) : []);

export const attributesOf = ({ instance }: ResourceInstance): string[] => namesIn(instance.after ?? instance.before);

export const bothNames = (old: Value | undefined, now: Value | undefined): string[] =>
  unique([...namesIn(old), ...namesIn(now)]);

function changedPaths(old: Value | undefined, now: Value | undefined, path: Path): Path[] {
  if (sameValue(old, now) || (isEmpty(old) && isEmpty(now))) return [];
  if (isFields(old) && isFields(now))
    return bothNames(old, now).flatMap((key) => changedPaths(childOf(old, key), childOf(now, key), [...path, key]));
  if (Array.isArray(old) && Array.isArray(now) && old.length === 1 && now.length === 1)
    return changedPaths(old[0], now[0], [...path, 0]);
  return [path];
}

/** Where an update really gives other values: not what the provider will compute, nor null against empty. */
export function changedArguments({ instance: { before, after }, declaration }: ResourceInstance): Path[] {
  const isComputed = ([first]: Path): boolean =>
    hasUnknown(childOf(after, first ?? "")) && !declaration?.arguments.has(String(first));
  return changedPaths(before, after, []).filter((path) => path.length > 0 && !isComputed(path));
}

/** Whether the plan keeps an attribute known, and as it is. */
export function survives({ instance: { before, after } }: ResourceInstance, name: string): boolean {
  const [old, now] = [valuesAt(before, name), valuesAt(after, name)];
  return old.length === now.length && old.every((value, at) => sameValue(value, now[at]));
}

/** The part of a path that `ignore_changes` can always name: a set has no indexes, and a string no parts. */
export function ignorablePath({ instance }: ResourceInstance, path: Path): Path {
  let value: Value | undefined = instance.after;
  const end = path.findIndex((step, at) => {
    const isNamed = at === 0 || (isFields(value) && typeof step === "string");
    value = childOf(value, step);
    return !isNamed;
  });
  return end < 0 ? path : path.slice(0, end);
}

export const topLevel = (paths: readonly Path[]): Path[] =>
  uniqueBy(paths.filter((path) => path.length > 0).map((path) => path.slice(0, 1)));

/** The same name in another region, or through another provider configuration, is most likely another object. */
export function inSamePlace(a: Value | undefined, b: Value | undefined): boolean {
  return ["region", "project", "resource_group_name", "metadata.namespace"].every((name) => {
    const [[one], [other]] = [textsAt(a, [name]), textsAt(b, [name])];
    return !one || !other || one.toLowerCase() === other.toLowerCase();
  });
}
