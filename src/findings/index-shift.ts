import { survives } from "../language/attributes.ts";
import { isArriving, isLeaving, type ResourceInstance } from "../language/module-tree.ts";
import { blockOf, within } from "../model/address.ts";
import { groupBy, remember } from "../model/collections.ts";
import type { Path } from "../model/path.ts";
import { childOf, eachLeaf, scalarText, valueAt } from "../model/value.ts";
import { statefulRow } from "../providers/index.ts";
import type { Inspection, Raised } from "./inspection.ts";

/** Nobody pastes more commands than this. */
const MAX_MOVES = 100;
const MAX_PATHS = 12;
const SPARE_INDEX = 99_999;

/** One instance in a run of `count` indexes, which are its own or those of a module around it. */
interface Member {
  resource: ResourceInstance;
  index: number;
  /** The address that the index follows. */
  counted: string;
}

/** For each index whose item stays, the index where that item is wanted now. */
type Shift = Map<number, number>;

function membersOf(resource: ResourceInstance): Member[] {
  const { instance, localBlock } = resource;
  const members: Member[] = [];
  if (typeof instance.key === "number")
    members.push({ resource, index: instance.key, counted: within(instance.module, localBlock) });
  for (let module = resource.module; module.parent; module = module.parent) {
    if (typeof module.key === "number")
      members.push({ resource, index: module.key, counted: within(module.parent.address, `module.${module.name}`) });
  }
  return members;
}

/** Members of one run have the same address but for the index. */
function runName({ resource, index, counted }: Member): string {
  return `${counted} ${resource.instance.address.slice(`${counted}[${index}]`.length)}`;
}

function changedLeaves({ instance: { before, after } }: ResourceInstance): Path[] {
  const paths: Path[] = [];
  eachLeaf(after, (leaf, path) => {
    const text = typeof leaf === "boolean" ? undefined : scalarText(leaf);
    if (text && text !== scalarText(valueAt(before, path))) paths.push([...path]);
  });
  return paths.slice(0, MAX_PATHS);
}

function shiftAt(run: Member[], path: Path): Shift {
  const holding = (side: "before" | "after"): Map<string | undefined, Member[]> =>
    groupBy(run, ({ resource }) => scalarText(valueAt(resource.instance[side], path)));
  const news = holding("after");
  const shift: Shift = new Map();
  for (const [text, [from, twin]] of holding("before")) {
    const [to, other] = (text && news.get(text)) || [];
    if (from && to && !twin && !other && from !== to) shift.set(from.index, to.index);
  }
  return shift;
}

/** The items that leave the list take the places that the others vacate, where the plan then deletes them. */
function movesOf(run: Member[], shift: Shift): [number, number][] {
  const existing = new Set(run.filter(({ resource }) => !isArriving(resource)).map(({ index }) => index));
  const wanted = new Set(shift.values());
  const vacated = [...shift.keys()].filter((index) => !wanted.has(index)).sort((a, b) => a - b);
  const pending = new Map(shift);
  for (const index of wanted) if (existing.has(index) && !shift.has(index)) pending.set(index, vacated.pop() ?? index);
  const moves: [number, number][] = [];
  while (pending.size > 0) {
    const [free] = [...pending].filter(([, to]) => !pending.has(to));
    const [from = 0, to = 0] = free ?? [...pending][0] ?? [];
    pending.delete(from);
    // A circle is opened by parking one object at an index that nothing uses.
    const place = free ? to : SPARE_INDEX;
    if (!free) pending.set(place, to);
    moves.push([from, place]);
  }
  return moves;
}

/** Some argument keeps its value at each index, so that a move would change it, perhaps by replacement. */
function isTiedToIndex(run: Member[], shift: Shift): boolean {
  const byIndex = new Map(run.map(({ index, resource }) => [index, resource]));
  return [...shift].some(([from, to]) => {
    const [old, now] = [byIndex.get(from), byIndex.get(to)];
    if (!old || !now || isLeaving(old)) return false;
    return [...(now.declaration?.arguments.keys() ?? [])].some((name) => {
      const [had, wanted] = [old.instance.before, now.instance.after].map((side) => scalarText(childOf(side, name)));
      return had && wanted && had !== wanted && survives(old, name);
    });
  });
}

/** The new values are one text with a number that counts along, as in `"node-${count.index}"`. */
function countsAlong(run: Member[], path: Path): boolean {
  const patternOf = ({ resource, index }: Member): string | undefined =>
    scalarText(valueAt(resource.instance.after, path))?.replace(/\d+/, (digits) => `#${Number(digits) - index}`);
  return new Set(run.filter(({ resource }) => !isLeaving(resource)).map(patternOf)).size === 1;
}

function detect(run: Member[]): { shift: Shift; path: Path } | undefined {
  const changed = run.filter(({ resource }) => !isArriving(resource) && !isLeaving(resource));
  const samples = [changed[0], changed.at(-1)].flatMap((member) => (member ? changedLeaves(member.resource) : []));
  const [best] = samples
    .map((path) => ({ shift: shiftAt(run, path), path }))
    // Objects that were moved to their items are only renumbered. Moving them back would undo that.
    .filter(({ shift, path }) => !(countsAlong(run, path) && isTiedToIndex(run, shift)))
    .sort((a, b) => b.shift.size - a.shift.size);
  // Where none comes or goes, only a reordering of the very same items counts.
  const needed = changed.length === run.length ? run.length : 1;
  return best && best.shift.size >= needed ? best : undefined;
}

/** A run whose instances change only because each reads the instance of the same index in a run that shifts. */
function leaderOf(inspection: Inspection, run: Member[], runOf: Map<ResourceInstance, Member[]>): Member[] | undefined {
  const member = run.find(({ resource }) => !isArriving(resource) && !isLeaving(resource));
  const sources = member ? inspection.reasonsInto(member.resource).filter(({ aside }) => !aside) : [];
  const leaders = sources.flatMap(({ source }) => (source?.resources.length === 1 ? source.resources : []));
  return leaders
    .map((leader) => runOf.get(leader))
    .find((other) => other?.length === run.length && other.every(({ index }, at) => index === run[at]?.index));
}

function raise(inspection: Inspection, resource: ResourceInstance, address: string, path: Path): Raised<"index-shift"> {
  const other = address === resource.block ? undefined : { address: resource.block };
  const paths = [inspection.safePath(resource, path)];
  return { address, severity: "warning", detail: { evidence: "traced", paths, other, shifted: 0, moves: [] } };
}

const replaces = (run: Member[]): boolean => run.some(({ resource }) => resource.instance.action === "replace");

function losesData(run: Member[]): boolean {
  const row = statefulRow(run[0]?.resource.instance.type ?? "");
  return !!row && !row.minor && replaces(run);
}

export function indexShift(inspection: Inspection): Raised<"index-shift">[] {
  if (inspection.planned("update", "replace").length === 0) return [];
  const members = inspection.planned("update", "replace", "create", "delete").flatMap(membersOf);
  const runs = [...groupBy(members, runName).values()].filter((run) => run.length > 1);
  for (const run of runs) run.sort((a, b) => a.index - b.index);
  const shifts = new Map(runs.map((run) => [run, detect(run)]));
  const runOf = new Map(runs.flatMap((run) => (shifts.get(run) ? run.map(({ resource }) => [resource, run]) : [])));
  const followers = groupBy(
    runs.filter((run) => runOf.size > 0 && !shifts.get(run)),
    (run) => leaderOf(inspection, run, runOf),
  );
  const findings = new Map<string, Raised<"index-shift">>();
  const leaders = new Map<string, Raised<"index-shift">>();
  // A module moves whole, and only once, however many of its resources show the shift.
  const moved = new Set<string>();
  for (const [run, found] of shifts) {
    const [first] = run;
    if (!found || !first) continue;
    const address = blockOf(first.counted);
    const finding = remember(findings, address, () => raise(inspection, first.resource, address, found.path));
    if (losesData(run)) finding.severity = "danger";
    for (const [follower] of followers.get(run) ?? []) {
      const block = blockOf(follower?.counted ?? address);
      if (block !== address && !leaders.has(block)) leaders.set(block, finding);
    }
    if (moved.has(first.counted)) continue;
    const { detail } = finding;
    detail.shifted = (detail.shifted ?? 0) + found.shift.size;
    if (detail.shifted > MAX_MOVES || (replaces(run) && isTiedToIndex(run, found.shift))) detail.moves = undefined;
    for (const [{ counted } = first] of [run, ...(followers.get(run) ?? [])]) {
      if (moved.size === moved.add(counted).size || !detail.moves) continue;
      for (const [from, to] of movesOf(run, found.shift))
        detail.moves.push({ from: `${counted}[${from}]`, to: `${counted}[${to}]` });
    }
  }
  for (const [address, { address: behind, severity }] of leaders)
    remember(
      findings,
      address,
      (): Raised<"index-shift"> => ({ address, severity, detail: { evidence: "traced", behind } }),
    );
  return [...findings.values()];
}
