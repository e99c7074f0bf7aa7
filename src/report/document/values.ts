// The values that a cause changes.

import { groupBy } from "../../model/collections.ts";
import { isUnknown } from "../../model/shown-shape.ts";
import { destroys } from "../../query/actions.ts";
import { changesOfCause, type DiffEntry, type DiffLine } from "../../query/diff.ts";
import { indexOf } from "../../query/stack-index.ts";
import { NULL_AGAINST_EMPTY } from "../../query/values/compare.ts";
import type { Row } from "../answers.ts";
import type { CauseMember } from "../causes/rows.ts";
import { formatCount, plural, say } from "../phrase.ts";
import { type Content, codeBlock, type Limits, more, optional, type Priority, some, text, verbatim } from "./blocks.ts";

const MAX_DIFFS = 100;
const MAX_BREAKING_ROWS = 8;
const VALUES: Limits = { short: 3, comment: 10 };
const SETTINGS: Limits = { comment: 30 };
const LINES: Limits = { short: 10, comment: 16 };
const SIGNS: Record<DiffLine["kind"], string> = { added: "+   ", removed: "-   ", same: "    ", gap: "    … " };

export function entryBlock(entry: DiffEntry, limits?: Limits): Content {
  const under = some(entry.lines ?? [], { ...limits, rest: "line" }, ({ kind, text }) => verbatim(SIGNS[kind] + text));
  return { kind: "entry", entry, under };
}

const hasValues = ({ action }: Row): boolean => ["update", "replace", "create"].includes(action);

const changesOf = ({ stack, card }: CauseMember, { instances: [first = 0] }: Row): DiffEntry[] =>
  changesOfCause(stack, first, card.id);

function entryBlocks(changes: DiffEntry[], { action }: Row): Content {
  const limits = action === "create" ? SETTINGS : VALUES;
  return some(changes, { ...limits, rest: "value" }, (entry) => entryBlock(entry, LINES));
}

/** Of an upgrade's many changes, those that replace something or take a value away. */
export function breakingRows(member: CauseMember): Row[] {
  if (indexOf(member.stack).cause(member.card.id)?.detail.kind !== "upgrade") return [];
  const isLost = ({ before, after, note }: DiffEntry): boolean =>
    note !== NULL_AGAINST_EMPTY && !!before && (after ?? null) === null;
  return member.card.rows
    .filter((row) => destroys(row.action) || (row.action === "update" && changesOf(member, row).some(isLost)))
    .slice(0, MAX_BREAKING_ROWS);
}

/** To stand under a row in a terminal. A short text leaves out what a new resource is configured with. */
export function rowValues(member: CauseMember, row: Row, isWanted: boolean): Content {
  return (room) => {
    const example = row.instances.length > 1 && member.stack.instances[row.instances[0] ?? 0];
    room.isCut ||= !!example;
    if (!hasValues(row)) return undefined;
    return optional({ short: Number(isWanted && row.action !== "create"), comment: 0 }, () => {
      // The hints of an unknown are detail for `--address`.
      const all = changesOf(member, row).map((one) => (isUnknown(one.after) ? { ...one, note: undefined } : one));
      const real = all.filter(({ note, forces }) => forces || note !== NULL_AGAINST_EMPTY);
      const changes = real.length > 0 && room.view === "short" ? real : all;
      room.isCut ||= changes.length < all.length;
      const which = example && changes.length > 0 && text([{ faint: `in ${example.address}:` }]);
      return [which, codeBlock("diff", entryBlocks(changes, row))];
    });
  };
}

/** For a comment, where a fence under each row would be hard to read. Blocks that change alike are shown once. */
export function allValues(member: CauseMember): Content {
  const rows = member.card.rows.filter(hasValues);
  const priorityOf = ({ action }: Row): Priority => (destroys(action) ? "diffs" : "harmlessDiffs");
  return (room) => {
    const shown = rows.slice(0, MAX_DIFFS).filter((row) => room.allows(priorityOf(row)));
    const diffs = shown.map((row) => ({ row, changes: changesOf(member, row) }));
    const alike = groupBy(diffs, ({ changes }) =>
      JSON.stringify(changes.map(({ before, after, ...worded }) => worded)),
    );
    const hunks = [...alike.values()].map(([first, ...others]) => {
      if (!first || first.changes.length === 0) return undefined;
      const count = [first, ...others].reduce((sum, { row }) => sum + row.instances.length, 0);
      const { address } = member.stack.instances[first.row.instances[0] ?? 0] ?? {};
      const head = verbatim(`@@ ${address}${count > 1 ? ` (1 of ${formatCount(count)})` : ""} @@`);
      return [head, entryBlocks(first.changes, first.row)];
    });
    const left = shown.length > 0 ? rows.length - shown.length : 0;
    return codeBlock("diff", [hunks, left > 0 && more(say`and the diffs of ${plural(left, "more block")}`)]);
  };
}
