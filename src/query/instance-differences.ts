import { overlaps, type Path } from "../model/path.ts";
import type { Instance } from "../model/review.ts";
import { isShownFields, shownAt } from "../model/shown.ts";
import { isBlank, type Side } from "../model/shown-shape.ts";
import { type Difference, differences, NULL_AGAINST_EMPTY } from "./values/compare.ts";

/** Answers questions about many paths without comparing every pair. */
export class PathSet {
  private readonly whole = new Set<string>();
  private readonly prefixes = new Set<string>();

  constructor(paths: Iterable<Path>) {
    for (const path of paths) {
      const keys = prefixKeys(path);
      this.whole.add(keys.at(-1) ?? "");
      for (const key of keys) this.prefixes.add(key);
    }
  }

  /** One of the paths is this one or leads to it. */
  covers(path: Path): boolean {
    return this.whole.size > 0 && prefixKeys(path).some((key) => this.whole.has(key));
  }

  /** One of the paths is this one or lies inside it. */
  reaches(path: Path): boolean {
    return this.prefixes.has(prefixKeys(path).at(-1) ?? "");
  }

  overlaps(path: Path): boolean {
    return this.covers(path) || this.reaches(path);
  }
}

function prefixKeys(path: Path): string[] {
  const keys = [""];
  for (const step of path) keys.push(`${keys.at(-1)}\0${step}`);
  return keys;
}

/** Compares two objects by attribute, also when one of them does not exist. */
function objectDifferences(before: Side, after: Side): Difference[] {
  const found = differences(before ?? {}, after ?? {});
  if (isShownFields(before) && isShownFields(after)) return found;
  return found.filter((difference) => !isBlank(difference.before ?? difference.after));
}

/** Adds the changes that masking hides completely, and notes on those that it hides in part. */
function withMasked(instance: Instance, found: Difference[]): Difference[] {
  const { before, after, secretChanges = [], sensitivityChanges = [] } = instance.detail;
  if (secretChanges.length + sensitivityChanges.length === 0) return found;
  const remarked = new PathSet(sensitivityChanges);
  const visible = found.filter(({ path }) => !remarked.covers(path));
  const shown = new PathSet(visible.map(({ path }) => path));
  const masked = (paths: Path[], note: string): Difference[] =>
    paths
      .filter((path) => !shown.covers(path))
      .map((path) => ({ path, before: maskedSide(before, path), after: maskedSide(after, path), note }));
  const unexplained = secretChanges.filter((path) => !shown.covers(path));
  const lists = unexplained.map((path) => resizedListAround(before, after, path));
  const resized = new Map(lists.flatMap((list) => (list ? [[list.join("\0"), list]] : [])));
  return [
    ...visible,
    ...masked(
      unexplained.filter((_, at) => !lists[at]),
      "the secret changes",
    ),
    ...masked([...resized.values()], "what is hidden in it changes, or only moves to another position"),
    ...masked(sensitivityChanges, "the value stays; only its sensitivity changes"),
  ];
}

/** Secrets are compared by position, which says little in a list that gains or loses items. */
function resizedListAround(before: Side, after: Side, path: Path): Path | undefined {
  return path
    .map((_, length) => path.slice(0, length))
    .find((list) => {
      const [oldItems, newItems] = [shownAt(before, list), shownAt(after, list)];
      return Array.isArray(oldItems) && Array.isArray(newItems) && oldItems.length !== newItems.length;
    });
}

/** A secret's path may lead on into a string, which then stands for it. */
function maskedSide(value: Side, path: Path): Side {
  const parent = path.length > 0 ? maskedSide(value, path.slice(0, -1)) : value;
  return (typeof parent === "string" ? parent : shownAt(parent, path.slice(-1))) ?? undefined;
}

/** Whether the plan gives the instance other values. A forgotten object keeps those it has. */
export function hasTwoSides({ action }: Instance): boolean {
  return action !== "no-op" && action !== "forget" && action !== "open";
}

export function differencesOf(instance: Instance): Difference[] {
  if (!hasTwoSides(instance)) return [];
  return withMasked(instance, objectDifferences(instance.detail.before, instance.detail.after));
}

/** The differences at, inside or around one path. Only its attribute is compared. */
export function differencesAt(instance: Instance, path: Path): Difference[] {
  const { before, after } = instance.detail;
  if (!hasTwoSides(instance) || path.length === 0) return [];
  const attribute = path.slice(0, 1);
  const found = withMasked(instance, differences(shownAt(before, attribute), shownAt(after, attribute), attribute));
  return found.filter((difference) => overlaps(difference.path, path));
}

/** What the refresh found changed. Empty for an object that is gone. */
export function driftOf({ detail }: Instance): Difference[] {
  if (!detail.drift || !isShownFields(detail.drift.before) || !isShownFields(detail.before)) return [];
  return differences(detail.drift.before, detail.before);
}

/** Providers swap null and empty on every refresh, which is not real drift. */
export const isRealDrift = ({ note }: Difference): boolean => note !== NULL_AGAINST_EMPTY;

export function realDriftOf(instance: Instance): Difference[] {
  return driftOf(instance).filter(isRealDrift);
}
