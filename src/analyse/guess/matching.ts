import { groupBy, lazy, remember } from "../../model/collections.ts";
import { type Path, startsWith } from "../../model/path.ts";
import { childOf, eachLeaf, sameValue, scalarText, Unknown, type Value, valueAt } from "../../model/value.ts";
import { isArriving, isLeaving, isManaged, lastApplied, type ResourceInstance } from "../module-tree.ts";
import type { Reach } from "../trace/walk.ts";

/** A string or number that an instance had, and that changes, becomes unknown or goes with it. */
interface ChangedLeaf {
  resource: ResourceInstance;
  path: Path;
  old: string;
  /** Missing when it is unknown or gone. */
  now?: string;
  kind: "value" | "unknown" | "keys";
}

export interface Match extends ChangedLeaf {
  reach: Reach;
}

const MIN_PARTIAL_LENGTH = 3;
/** Past this many leaves, a group is searched for whole values only. */
const MAX_SCANNED_LEAVES = 400;

const leavesByResource = new WeakMap<ResourceInstance, ChangedLeaf[]>();
const leavesByGroup = new WeakMap<
  ResourceInstance[],
  { all: ChangedLeaf[]; byOld: () => Map<string, ChangedLeaf[]> }
>();

function changedLeaves(resource: ResourceInstance): ChangedLeaf[] {
  return remember(leavesByResource, resource, () => {
    const leaves: ChangedLeaf[] = [];
    const [before, after] = [lastApplied(resource), resource.instance.after];
    for (const name of Object.keys(before ?? {}).sort()) {
      if (sameValue(childOf(before, name), childOf(after, name))) continue;
      const note = (leaf: Value, path: Path): void => {
        const [old, now] = [scalarText(leaf), valueAt(after, path)];
        if (!old || sameValue(leaf, now)) return;
        const kind = isLeaving(resource) ? "keys" : now instanceof Unknown ? "unknown" : "value";
        leaves.push({ resource, path: [...path], old, now: scalarText(now), kind });
      };
      eachLeaf(childOf(before, name), note, [name]);
    }
    return leaves;
  });
}

/** Plan JSON lacks what a deferred read gave last time, and something new had nothing. */
export const hasNoOldValue = ({ resources: [first] }: Reach): boolean =>
  !!first && (!isManaged(first) || isArriving(first));

export function textOf(value: Value | undefined): string {
  return scalarText(value) ?? JSON.stringify(value ?? null);
}

/** The forms in which one text may stand inside another: as it is, quoted in JSON, or in another case. */
export function contains(text: string, part: string): boolean {
  if (part.length < MIN_PARTIAL_LENGTH) return text === part;
  return (
    text.includes(part) ||
    (text.length >= part.length &&
      (text.includes(JSON.stringify(part).slice(1, -1)) || text.toLowerCase().includes(part.toLowerCase())))
  );
}

/** The changed leaves within a reach whose old value stands in `old`. */
export function matchesIn(reach: Reach, old: string): Match[] {
  const { all, byOld } = remember(leavesByGroup, reach.resources, () => {
    const leaves = reach.resources.flatMap(changedLeaves);
    return { all: leaves, byOld: lazy(() => groupBy(leaves, (leaf) => leaf.old)) };
  });
  const candidates = all.length > MAX_SCANNED_LEAVES ? (byOld().get(old) ?? []).slice(0, MAX_SCANNED_LEAVES) : all;
  return candidates
    .filter((leaf) => startsWith(leaf.path, reach.path) && contains(old, leaf.old))
    .map((leaf) => ({ ...leaf, reach }));
}

/** Accounts for a text with the longest matches first, so that a part of one is not taken for another. */
export function cover(old: string, matches: Match[]): { chosen: Match[][]; rest: string } {
  const chosen: Match[][] = [];
  let rest = old;
  for (const [text, alike] of [...groupBy(matches, (match) => match.old)].sort(([a], [b]) => b.length - a.length)) {
    if (!contains(rest, text)) continue;
    chosen.push(alike);
    rest = rest.replaceAll(text, "\0").replaceAll(JSON.stringify(text).slice(1, -1), "\0");
  }
  return { chosen, rest };
}
