import { formatPath, type Path } from "../model/path.ts";
import type { Instance, Stack } from "../model/review.ts";
import { isMarker, isShownFields, type Shown, shownAt } from "../model/shown.ts";
import {
  holdsHidden,
  holdsUnknown,
  isAbsent,
  isBlank,
  isSame,
  isUnknown,
  sortedEntries,
} from "../model/shown-shape.ts";
import { differencesOf, hasTwoSides, PathSet, realDriftOf } from "./instance-differences.ts";
import { indexOf } from "./stack-index.ts";
import type { Difference } from "./values/compare.ts";
import { entryOf } from "./values/entry.ts";
import { looksLikeNoise } from "./values/noise.ts";

export interface DiffLine {
  /** `gap` counts unchanged lines that are left out. */
  kind: "same" | "added" | "removed" | "gap";
  text: string;
}

export interface DiffEntry {
  /** The attribute, and the way on into a string that holds JSON or YAML. */
  path: Path;
  label: string;
  kind: "added" | "removed" | "changed" | "same";
  before?: Shown;
  after?: Shown;
  /** Each side as one line of text, cut short when long. */
  beforeText?: string;
  afterText?: string;
  /** In place of the two sides, for long text and for whole objects. */
  lines?: DiffLine[];
  forces: boolean;
  unknown: boolean;
  sensitive: boolean;
  /** Not from the plan: whyplan worked it out behind an unknown. */
  workedOut: boolean;
  /** It lies inside a string that holds JSON or YAML. */
  isEmbedded?: boolean;
  /** Such as "only white space differs", or what is known of an unknown. */
  note?: string;
}

export interface Diff {
  /** What forces replacement, then real changes, then unknowns that an argument takes. */
  changes: DiffEntry[];
  /** Values that the provider recomputes, fills in or reorders. */
  computed: DiffEntry[];
  /** Whole attributes; for a state or an unchanged instance, its values. */
  unchanged: DiffEntry[];
  /** What changed outside Terraform. */
  drift: DiffEntry[];
  /** The Review holds no values for this instance. */
  withheld: boolean;
}

const MAX_ENTRIES = 500;

export function diffOf(stack: Stack, position: number): Diff {
  const instance = stack.instances[position];
  if (!instance) return { changes: [], computed: [], unchanged: [], drift: [], withheld: true };
  const { before, after, replacePaths = [] } = instance.detail;
  const drift = driftEntries(instance);
  if ([before, after].every((side) => side === undefined || isMarker(side)) && !isGone(instance)) {
    return { changes: [], computed: [], unchanged: [], drift, withheld: true };
  }
  const linked = new PathSet(linkedPaths(stack, position));
  const forcing = new PathSet(replacePaths);
  const found = [...differencesOf(instance), ...withheldChanges(instance, linked, forcing)];
  const computed = withNoise(providerSet(instance, found, linked, forcing), found, linked);
  // Proof links every edit to its attribute, so any other difference is a value that the provider computes for the new
  // object.
  if (isProvedReplacement(stack, instance))
    for (const each of found) if (!linked.overlaps(each.path) && !forcing.overlaps(each.path)) computed.add(each);
  const rank = ({ path, after }: Difference): number => (forcing.overlaps(path) ? 0 : 2) + Number(holdsUnknown(after));
  const changes = found.filter((each) => !computed.has(each)).map((each) => ({ each, rank: rank(each) }));
  const ordered = changes.sort((a, b) => a.rank - b.rank).map(({ each }) => each);
  return {
    changes: entriesOf(ordered, (each) => entryOf(each, forcing.overlaps(each.path))),
    computed: entriesOf([...computed], (each) => entryOf(each)),
    unchanged: entriesOf(unchangedValues(instance, found), (each) => entryOf(each, false, "same")),
    drift,
    withheld: false,
  };
}

function isProvedReplacement(stack: Stack, { action, causes = [] }: Instance): boolean {
  const isProved = (id: string): boolean => indexOf(stack).cause(id)?.certainty === "proved";
  return action === "replace" && causes.length > 0 && causes.every(isProved);
}

function isGone({ action, detail }: Instance): boolean {
  return action === "no-op" && detail.drift?.action === "delete";
}

function linkedPaths(stack: Stack, instance: number): Path[] {
  const links = indexOf(stack)
    .linksInto(instance)
    .flatMap((link) => stack.detail.links[link] ?? []);
  return links
    .filter(({ kind, into }) => into.length > 0 && kind !== "same" && kind !== "ignored")
    .map(({ into }) => into);
}

/** A value withheld on both sides reads the same, and yet the analysis may know that it changes. */
function withheldChanges(instance: Instance, linked: PathSet, forcing: PathSet): Difference[] {
  const { before, after } = instance.detail;
  if (!hasTwoSides(instance) || !isShownFields(before)) return [];
  return sortedEntries(before)
    .map(([key, value]) => ({ path: [key], before: value, after: shownAt(after, [key]) }))
    .filter(({ path }) => linked.reaches(path) || forcing.reaches(path))
    .filter((each) => holdsHidden(each.before) && isSame(each.before, each.after));
}

/** The differences that no argument accounts for: new unknowns, defaults that a new object drops, and copies. */
function providerSet(instance: Instance, found: Difference[], linked: PathSet, forcing: PathSet): Set<Difference> {
  const labels = new Set(found.map(({ path }) => formatPath(path)));
  const anew = instance.action === "replace" || instance.action === "read";
  const isNothing = (side: Shown | undefined): boolean => !side || isBlank(side);
  // `tags_all` repeats each change of `tags`.
  const isCopy = ([name, ...rest]: Path): boolean =>
    String(name).endsWith("_all") && labels.has(formatPath([String(name).slice(0, -4), ...rest]));
  const unasked = found.filter(
    ({ path, before, after, workedOut, embedded }) =>
      !forcing.reaches(path) &&
      (isCopy(path) ||
        (!workedOut &&
          !linked.overlaps(path) &&
          (isUnknown(after) || (anew && !embedded && isNothing(before) && isNothing(after))))),
  );
  const computed = new Set(unasked);
  const accounted = new Set(found.filter((each) => !computed.has(each)).map(({ path }) => path[0]));
  // What forces the replacement must show, even when nothing is known to set it.
  return new Set(unasked.filter(({ path }) => !forcing.covers(path) || accounted.has(path[0])));
}

/** Noise is folded away beside a real difference in the same attribute, unless the configuration causes it. */
function withNoise(computed: Set<Difference>, found: Difference[], linked: PathSet): Set<Difference> {
  const real = new Set(found.filter((each) => !computed.has(each) && !looksLikeNoise(each)).map(({ path }) => path[0]));
  const noise = found.filter((each) => real.has(each.path[0]) && looksLikeNoise(each) && !linked.reaches(each.path));
  return new Set([...computed, ...noise]);
}

/** The changes of an instance that one of its causes accounts for. Those that no cause does go with the first. */
export function changesOfCause(stack: Stack, position: number, cause: string): DiffEntry[] {
  const { changes } = diffOf(stack, position);
  const { causes = [] } = stack.instances[position] ?? {};
  if (causes.length < 2) return changes;
  const links = indexOf(stack)
    .linksInto(position)
    .flatMap((link) => stack.detail.links[link] ?? []);
  const pathsOf = (counts: (back: object) => boolean): PathSet =>
    new PathSet(links.filter(({ back, into }) => into.length > 0 && back && counts(back)).map(({ into }) => into));
  const [own, any] = [pathsOf((back) => cause in back), pathsOf(() => true)];
  return changes.filter(({ path }) => own.overlaps(path) || (cause === causes[0] && !any.overlaps(path)));
}

function unchangedValues({ detail }: Instance, found: Difference[]): Difference[] {
  if (!isShownFields(detail.before)) return [];
  const changed = new Set(found.map(({ path }) => path[0]));
  return sortedEntries(detail.before)
    .filter(([key, value]) => !changed.has(key) && !isAbsent(value) && !isBlank(value))
    .map(([key, value]) => ({ path: [key], before: value, after: value }));
}

function driftEntries(instance: Instance): DiffEntry[] {
  if (instance.detail.drift?.action === "delete")
    return [remark("the whole object", "removed", "deleted outside Terraform")];
  return entriesOf(realDriftOf(instance), (each) => entryOf(each));
}

function remark(label: string, kind: DiffEntry["kind"], note: string): DiffEntry {
  return { path: [], label, kind, forces: false, unknown: false, sensitive: false, workedOut: false, note };
}

function entriesOf(found: Difference[], toEntry: (difference: Difference) => DiffEntry): DiffEntry[] {
  const entries = found.slice(0, MAX_ENTRIES).map(toEntry);
  const more = found.length - entries.length;
  return more > 0
    ? [...entries, remark(`${more} more`, "changed", `only the first ${MAX_ENTRIES} are shown`)]
    : entries;
}
