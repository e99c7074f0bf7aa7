import type { Stack } from "../../model/review.ts";
import { changesOfCause, type DiffEntry, type DiffLine } from "../../query/diff.ts";
import { cut } from "../../query/values/value-text.ts";
import type { Row } from "../answers.ts";
import { formatCount, plural } from "../phrase.ts";

const MAX_ENTRIES = 10;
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

/** The lines of a `diff` fence for a row's first instance. */
export function diffLines(stack: Stack, { instances }: Row, cause: string): string[] {
  const [first = 0] = instances;
  const changes = changesOfCause(stack, first, cause);
  if (changes.length === 0) return [];
  const others = instances.length > 1 ? ` (1 of ${formatCount(instances.length)})` : "";
  const more = changes.length > MAX_ENTRIES ? [`  … and ${changes.length - MAX_ENTRIES} more`] : [];
  return [
    `@@ ${stack.instances[first]?.address}${others} @@`,
    ...changes.slice(0, MAX_ENTRIES).flatMap(entryLines),
    ...more,
  ];
}
