// Joins the proved causes that are one thing to their author.

import type { Edit } from "../../language/edits/edit.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import { groupBy, remember, unique } from "../../model/collections.ts";
import type { Place } from "../../model/expression.ts";
import type { Group, Root } from "../reasons/root.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { isUpgrade } from "../trials/trials.ts";
import { Merger } from "./merger.ts";
import { renamesIn } from "./pairing.ts";

export function editOf({ start }: Root): Edit | undefined {
  const step = start.attribution?.step;
  return step && !isUpgrade(step) ? step : undefined;
}

const editsIn = (group: Group): Edit[] => unique(group.flatMap((root) => editOf(root) ?? []));
const placeOf = ({ before, after }: Edit): Place | undefined => (after ?? before)?.place;

/** Groups that share a key become one, in the place of the first. */
function joinedBy(groups: Group[], keysOf: (group: Group) => unknown[]): Group[][] {
  const [merger, keepers] = [new Merger<Group>(), new Map<unknown, Group>()];
  for (const group of groups)
    for (const key of keysOf(group))
      merger.join(
        remember(keepers, key, () => group),
        group,
      );
  return [...groupBy(groups, (group) => merger.find(group)).values()];
}

const flat = (parts: Group[]): Group => parts.flat() as Group;

/** The list or map that an edit adds to or takes from. */
export function collectionOf({ target, path, member }: Edit): string | undefined {
  return member === "item" || member === "entry" ? JSON.stringify([target, path.slice(0, -1)]) : undefined;
}

const isValue = ([{ naming }]: Group): boolean => /^(?:value|keys|file)$/.test(naming.kind);

/** What an edit writes and under which name, wherever it stands. */
function signatureOf({ target, path, before, after }: Edit): string {
  const written = (place: Place | undefined): string | undefined =>
    place?.file.text.slice(place.start, place.end).replace(/\s+/g, " ");
  const name = path.findLast((step) => typeof step === "string") ?? target;
  const isWritten = [before, after].every((side) => !side || side.place);
  return JSON.stringify([name, written(before?.place), written(after?.place), isWritten || [target, path]]);
}

function sameEdits(groups: Group[]): Group[] {
  const keysOf = (group: Group): string[] =>
    isValue(group) && group.every(editOf) ? [editsIn(group).map(signatureOf).sort().join()] : [];
  return joinedBy(groups, keysOf).map((parts) => {
    const [first, ...rest] = flat(parts);
    return parts.length > 1 ? [{ ...first, otherPlaces: parts.length - 1 }, ...rest] : [first, ...rest];
  });
}

const HEADER = /^\w+(?: +"?[\w-]+"?)* *\{/gm;

/** Gives a block that comes or goes the last block above it that stays. Two with the same one are one stretch of a diff. */
function slotFinder(places: Place[]): (place: Place) => string {
  const passing = groupBy(places, ({ file }) => file);
  const slots = new Map<unknown, Map<number, string>>();
  const slotsIn = ({ file }: Place): Map<number, string> => {
    const starts = new Set(passing.get(file)?.map(({ start }) => start));
    let above = "";
    const all = Array.from(file.text.matchAll(HEADER), ({ 0: header, index }) => {
      if (!starts.has(index)) above = header;
      return [index, `${file.path} ${above}`] as const;
    });
    return new Map(all);
  };
  return (place) =>
    remember(slots, place.file, () => slotsIn(place)).get(place.start) ?? `${place.file.path} ${place.start}`;
}

/** Blocks that come or go together: in one file, one in the place of another, or one referring to another. */
function wholeBlocks(tracing: Tracing, groups: Group[]): Group[] {
  const { tree, dependencies, proof } = tracing;
  const renamed = new Set(renamesIn(tracing).flatMap(({ from, to }) => (from.block === to.block ? [] : [from, to])));
  const isWhole = (group: Group): boolean =>
    group.every(
      (root) =>
        /^(?:added|removed)$/.test(root.naming.kind) && (editOf(root) || !proof) && !renamed.has(root.reason.to),
    );
  const own = new Set(groups.filter(isWhole));
  if (own.size < 2) return groups;
  const kindOf = new Map([...own].flat().map(({ reason, naming }) => [reason.to.block, naming.kind]));
  const all = [...(proof?.edits.modules.values() ?? [])].flatMap(({ edits }) => edits.wholeBlocks);
  const slotOf = slotFinder(all.flatMap((edit) => placeOf(edit) ?? []));
  const before = (block: string): string[] => dependencies.direct.get(block) ?? [];
  const readBy = ({ instance, block, declaration }: ResourceInstance): string[] =>
    declaration
      ? before(block).flatMap((other) => [other, ...(/(?:^|\.)data\./.test(other) ? before(other) : [])])
      : (tree.plan.stored(instance)?.dependencies ?? []);
  const keysOf = (group: Group): string[] => {
    if (!own.has(group)) return [];
    const { kind } = group[0].naming;
    const resources = new Map(group.map(({ reason }) => [reason.to.block, reason.to]));
    const linked = [...resources.keys(), ...[...resources.values()].flatMap(readBy)];
    const places = editsIn(group).flatMap((edit) => placeOf(edit) ?? []);
    return [
      ...linked.filter((block) => kindOf.get(block) === kind),
      ...places.flatMap((place) => [`${kind} in ${place.file.path}`, slotOf(place)]),
    ];
  };
  return joinedBy(groups, keysOf).map(flat);
}

/** `moved`, `import` and `removed` blocks of one kind that are written into one file. */
function refactoringKeys(group: Group): string[] {
  const [{ naming, start }] = group;
  if (!/^(?:moved|imported|forgotten)$/.test(naming.kind)) return [];
  const written = (start.attribution?.edits ?? []).flatMap(({ after }) => after?.place ?? []);
  return written
    .filter(({ file, start: at }) => /^(?:moved|import|removed)\b/.test(file.text.slice(at, at + 8)))
    .map(({ file }) => `${naming.kind} ${file.path}`);
}

export function mergeIntents(tracing: Tracing, groups: Group[]): Group[] {
  // A plan alone shows only the references: a new block cannot have come before the new one that it refers to.
  if (!tracing.proof) return wholeBlocks(tracing, groups);
  const keysOf = (group: Group): string[] =>
    isValue(group) ? editsIn(group).flatMap((edit) => collectionOf(edit) ?? []) : refactoringKeys(group);
  return wholeBlocks(tracing, sameEdits(joinedBy(groups, keysOf).map(flat)));
}
