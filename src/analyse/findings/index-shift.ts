import { type Address, formatAddress, parseAddress } from "../../model/address.ts";
import { groupBy, remember } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import { eachLeaf, scalarText, valueAt } from "../../model/value.ts";
import { isArriving, isLeaving, type Subject } from "../estate.ts";
import { statefulRow } from "../providers/index.ts";
import type { Inspection, Raised } from "./inspection.ts";

/** Nobody pastes more commands than this. */
const MAX_MOVES = 100;
const MAX_PATHS = 12;
const SPARE_INDEX = 99_999;

/** One instance in a run of `count` indexes, which are its own or those of a module around it. */
interface Member {
  subject: Subject;
  index: number;
  at(index: number): string;
}

/** For each index whose item stays, the index where that item is wanted now. */
type Shift = Map<number, number>;

function memberOf(subject: Subject): Member[] {
  const { address } = subject.instance;
  const parsed = /\[\d/.test(address) ? parseAddress(address) : undefined;
  if (!parsed?.resource) return [];
  const { modules, resource } = parsed;
  const depth = modules.findLastIndex(({ key }) => typeof key === "number");
  const index = typeof resource.key === "number" ? resource.key : modules[depth]?.key;
  const moved = (key: number): Address =>
    typeof resource.key === "number"
      ? { modules, resource: { ...resource, key } }
      : { modules: modules.map((step, at) => (at === depth ? { ...step, key } : step)), resource };
  return typeof index === "number" ? [{ subject, index, at: (key) => formatAddress(moved(key)) }] : [];
}

function changedLeaves({ instance: { before, after } }: Subject): Path[] {
  const paths: Path[] = [];
  eachLeaf(after, (leaf, path) => {
    const text = typeof leaf === "boolean" ? undefined : scalarText(leaf);
    if (text && text !== scalarText(valueAt(before, path))) paths.push([...path]);
  });
  return paths.slice(0, MAX_PATHS);
}

function shiftAt(run: Member[], path: Path): Shift {
  const holding = (side: "before" | "after"): Map<string | undefined, Member[]> =>
    groupBy(run, ({ subject }) => scalarText(valueAt(subject.instance[side], path)));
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
  const existing = new Set(run.filter(({ subject }) => !isArriving(subject)).map(({ index }) => index));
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

function detect(run: Member[]): { shift: Shift; path: Path } | undefined {
  const changed = run.filter(({ subject }) => !isArriving(subject) && !isLeaving(subject));
  const samples = [changed[0], changed.at(-1)].flatMap((member) => (member ? changedLeaves(member.subject) : []));
  const [best] = samples
    .map((path) => ({ shift: shiftAt(run, path), path }))
    .sort((a, b) => b.shift.size - a.shift.size);
  // Where none comes or goes, only a reordering of the very same items counts.
  const needed = changed.length === run.length ? run.length : 1;
  return best && best.shift.size >= needed ? best : undefined;
}

/** A run whose instances change only because each reads the instance of the same index in a run that shifts. */
function leaderOf(inspection: Inspection, run: Member[], runOf: Map<Subject, Member[]>): Member[] | undefined {
  const member = run.find(({ subject }) => !isArriving(subject) && !isLeaving(subject));
  const sources = member ? inspection.reasonsInto(member.subject).filter(({ aside }) => !aside) : [];
  const leaders = sources.flatMap(({ source }) => (source?.subjects.length === 1 ? source.subjects : []));
  return leaders
    .map((leader) => runOf.get(leader))
    .find((other) => other?.length === run.length && other.every(({ index }, at) => index === run[at]?.index));
}

export function indexShift(inspection: Inspection): Raised[] {
  if (inspection.planned("update", "replace").length === 0) return [];
  const members = inspection.planned("update", "replace", "create", "delete").flatMap(memberOf);
  const runs = [...groupBy(members, ({ at }) => at(0)).values()].filter((run) => run.length > 1);
  for (const run of runs) run.sort((a, b) => a.index - b.index);
  const shifts = new Map(runs.map((run) => [run, detect(run)]));
  const runOf = new Map(runs.flatMap((run) => (shifts.get(run) ? run.map(({ subject }) => [subject, run]) : [])));
  const followers = groupBy(
    runs.filter((run) => runOf.size > 0 && !shifts.get(run)),
    (run) => leaderOf(inspection, run, runOf),
  );
  const findings = new Map<string, Raised>();
  for (const [run, found] of shifts) {
    const subject = run[0]?.subject;
    if (!found || !subject) continue;
    const paths = [inspection.safePath(subject, found.path)];
    const finding = remember(findings, subject.block, (): Raised => {
      const detail = { evidence: "traced" as const, paths, shifted: 0, moves: [] };
      return { address: subject.block, severity: "warning", detail };
    });
    const { detail } = finding;
    const row = statefulRow(subject.instance.type);
    if (row && !row.minor && run.some((one) => one.subject.instance.action === "replace")) finding.severity = "danger";
    detail.shifted = (detail.shifted ?? 0) + found.shift.size;
    if (detail.shifted > MAX_MOVES) detail.moves = undefined;
    for (const [first] of detail.moves ? [run, ...(followers.get(run) ?? [])] : []) {
      for (const [from, to] of movesOf(run, found.shift))
        if (first) detail.moves?.push({ from: first.at(from), to: first.at(to) });
    }
  }
  return [...findings.values()];
}
