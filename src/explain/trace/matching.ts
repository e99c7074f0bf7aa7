import { isArriving, isLeaving, isManaged, lastApplied, type ResourceInstance } from "../../language/module-tree.ts";
import type { Reach } from "../../language/walk.ts";
import { groupBy, lazy, remember } from "../../model/collections.ts";
import { type Path, startsWith } from "../../model/path.ts";
import { childOf, isFields, sameValue, scalarText, Unknown, type Value } from "../../model/value.ts";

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

interface Leaves {
  all: ChangedLeaf[];
  byOld(): Map<string, ChangedLeaf[]>;
}

const IDENTIFIER = /^(id|arn|self_link)$/;
const MIN_PARTIAL_LENGTH = 3;
/** Past this many leaves, a group is searched for whole values only. */
const MAX_SCANNED_LEAVES = 400;
/** And past this many instances, so are their identifiers. */
const MAX_SCANNED_INSTANCES = 2000;

const leavesByResource = new WeakMap<ResourceInstance, ChangedLeaf[]>();
const leavesByGroup = new WeakMap<ResourceInstance[], Leaves>();
const idsByGroup = new WeakMap<ResourceInstance[], Leaves>();

function changedLeaves(resource: ResourceInstance): ChangedLeaf[] {
  return remember(leavesByResource, resource, () => {
    const leaves: ChangedLeaf[] = [];
    const isGone = isLeaving(resource);
    const visit = (was: Value | undefined, now: Value | undefined, path: Path): void => {
      const old = scalarText(was);
      const kind = isGone ? "keys" : now instanceof Unknown ? "unknown" : "value";
      if (old) leaves.push({ resource, path, old, now: scalarText(now), kind });
      if (typeof was !== "object") return;
      for (const step of Array.isArray(was) ? was.keys() : isFields(was) ? Object.keys(was) : []) {
        const oldPart = childOf(was, step);
        const newPart = childOf(now, step);
        if (!sameValue(oldPart, newPart)) visit(oldPart, newPart, path.concat(step));
      }
    };
    visit(lastApplied(resource), resource.instance.after, []);
    return leaves;
  });
}

/** Plan JSON lacks what a deferred read gave last time, and something new had nothing. */
export const hasNoOldValue = ({ resources: [first] }: Reach): boolean =>
  !!first && (!isManaged(first) || isArriving(first));

export function textOf(value: Value | undefined): string {
  return scalarText(value) ?? JSON.stringify(value ?? null);
}

/** Makes a test for whether a part stands in a text: as it is, in another case, or quoted in JSON. */
export function finderIn(text: string): (part: string) => boolean {
  const [lowerCase, hasEscapes] = [lazy(() => text.toLowerCase()), lazy(() => text.includes("\\"))];
  return (part) => {
    if (part.length < MIN_PARTIAL_LENGTH) return text === part;
    if (part.length > text.length) return false;
    return (
      text.includes(part) ||
      lowerCase().includes(part.toLowerCase()) ||
      (hasEscapes() && text.includes(JSON.stringify(part).slice(1, -1)))
    );
  };
}

export const contains = (text: string, part: string): boolean => finderIn(text)(part);

const indexed = (all: ChangedLeaf[]): Leaves => ({ all, byOld: lazy(() => groupBy(all, (leaf) => leaf.old)) });

function leavesOf(resources: ResourceInstance[]): Leaves {
  return remember(leavesByGroup, resources, () => indexed(resources.flatMap(changedLeaves)));
}

function idsOf(resources: ResourceInstance[]): Leaves {
  const isNewId = ({ path, kind }: ChangedLeaf): boolean => kind === "unknown" && IDENTIFIER.test(String(path[0]));
  return remember(idsByGroup, resources, () => indexed(resources.flatMap(changedLeaves).filter(isNewId)));
}

const equalTo = (old: string, { byOld }: Leaves): ChangedLeaf[] =>
  (byOld().get(old) ?? []).slice(0, MAX_SCANNED_LEAVES);

function matchesAmong(reaches: Reach[], old: string, candidatesIn: (reach: Reach) => ChangedLeaf[]): Match[] {
  const isInOld = finderIn(old);
  return reaches.flatMap((reach) =>
    candidatesIn(reach)
      .filter((leaf) => startsWith(leaf.path, reach.path) && isInOld(leaf.old))
      .map((leaf) => ({ ...leaf, reach })),
  );
}

/** The changed leaves within these reaches whose old value stands in `old`. */
export function matchesIn(reaches: Reach[], old: string): Match[] {
  return matchesAmong(reaches, old, ({ resources }) => {
    const leaves = leavesOf(resources);
    return leaves.all.length > MAX_SCANNED_LEAVES ? equalTo(old, leaves) : leaves.all;
  });
}

/** The same, among only the identifiers that become unknown. */
export function identifiersIn(reaches: Reach[], old: string): Match[] {
  const instances = reaches.reduce((sum, { resources }) => sum + resources.length, 0);
  return matchesAmong(reaches, old, ({ resources }) =>
    instances > MAX_SCANNED_INSTANCES ? equalTo(old, idsOf(resources)) : idsOf(resources).all,
  );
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
