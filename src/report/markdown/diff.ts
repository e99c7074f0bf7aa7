import { groupBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { destroys } from "../../query/actions.ts";
import { changesOfCause, type DiffEntry, type DiffLine } from "../../query/diff.ts";
import { cut } from "../../query/values/value-text.ts";
import type { Row } from "../answers.ts";
import type { CauseMember } from "../causes/rows.ts";
import { formatCount, plural } from "../phrase.ts";
import type { Budget } from "./budget.ts";
import { fence } from "./escape.ts";

const MAX_BLOCKS = 100;
const MAX_ENTRIES = 10;
const MAX_SETTINGS = 30;
const MAX_LINES = 16;
/** Leaves room in a line for the remark that follows a value. */
const MAX_SIDE = 120;
const SIGNS: Record<DiffLine["kind"], string> = { added: "+", removed: "-", same: " ", gap: " " };

function entryLines({ label, kind, beforeText, afterText, lines, forces, workedOut, note }: DiffEntry): string[] {
  const remarks = [forces && "forces replacement", workedOut && "worked out by whyplan", note].filter(Boolean);
  const remark = remarks.length > 0 ? `  # ${remarks.join("; ")}` : "";
  if (lines) {
    const shown = lines
      .slice(0, MAX_LINES)
      .map(({ kind, text }) => `${SIGNS[kind]}   ${kind === "gap" ? "… " : ""}${text}`);
    const more = lines.length > MAX_LINES ? [`    … and ${plural(lines.length - MAX_LINES, "more line")}`] : [];
    return [`  ${label}:${remark}`, ...shown, ...more];
  }
  const side = (sign: string, text: string | undefined): string[] =>
    text === undefined ? [] : [`${sign} ${label} = ${cut(text, MAX_SIDE)}`];
  const sides = [
    ...side("-", kind === "added" ? undefined : beforeText),
    ...side("+", kind === "removed" ? undefined : afterText),
  ];
  return [...sides.slice(0, -1), (sides.at(-1) ?? `! ${label}`) + remark];
}

function linesOf(stack: Stack, { action, instances: [first = 0] }: Row, cause: string): string[] {
  const changes = changesOfCause(stack, first, cause);
  const limit = action === "create" ? MAX_SETTINGS : MAX_ENTRIES;
  const more = changes.length > limit ? [`  … and ${changes.length - limit} more`] : [];
  return [...changes.slice(0, limit).flatMap(entryLines), ...more];
}

/** What changes in each block, and what each new one is configured with. Blocks that change alike are shown once. */
export function diffBlocks({ stack, card }: CauseMember, budget: Budget): string[] {
  const changed = card.rows.filter(({ action }) => ["update", "replace", "create"].includes(action));
  const allowed = changed
    .slice(0, MAX_BLOCKS)
    .filter(({ action }) => budget.allows(destroys(action) ? "diffs" : "harmlessDiffs"));
  const diffs = allowed.map((row) => ({ row, own: linesOf(stack, row, card.id) }));
  const lines = [...groupBy(diffs, ({ own }) => own.join("\n")).values()].flatMap((alike) => {
    const own = alike[0]?.own ?? [];
    const [first = 0, ...others] = alike.flatMap(({ row }) => row.instances);
    const count = others.length > 0 ? ` (1 of ${formatCount(others.length + 1)})` : "";
    return own.length > 0 ? [`@@ ${stack.instances[first]?.address}${count} @@`, ...own] : [];
  });
  const left = changed.length - allowed.length;
  const more = left > 0 ? [`The diffs of ${plural(left, "more block")} are not shown.`] : [];
  return lines.length > 0 ? [fence("diff", lines), ...more] : [];
}
