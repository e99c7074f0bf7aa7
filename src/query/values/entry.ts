import { formatPath } from "../../model/path.ts";
import { holdsSecret, holdsUnknown, isUnknown, type Side } from "../../model/shown-shape.ts";
import type { DiffEntry } from "../diff.ts";
import type { Difference } from "./compare.ts";
import { diffByLine, wholeLines } from "./lines.ts";
import { trimmed } from "./noise.ts";
import { fitsOneLine, sideTexts, valueText } from "./value-text.ts";

const WIDTH = 100;

function kindOf({ before, after }: Difference): DiffEntry["kind"] {
  if (before === undefined) return "added";
  return after === undefined ? "removed" : "changed";
}

function isMultiline(value: Side): boolean {
  return typeof value === "string" && value.trimEnd().includes("\n");
}

/** A multi-line diff, used where one line for each side would hide too much. */
function longForm({ before, after, note }: Difference, kind: DiffEntry["kind"]): Pick<DiffEntry, "lines" | "note"> {
  if (kind !== "changed") {
    const value = before ?? after ?? null;
    const lines = fitsOneLine(value, WIDTH) ? [] : wholeLines(kind, value);
    return { lines: lines.length > 0 ? lines : undefined, note };
  }
  const texts = typeof before === "string" && typeof after === "string";
  const byLine = texts && (isMultiline(before) || isMultiline(after)) ? diffByLine(before, after) : undefined;
  return { lines: byLine?.lines, note: note ?? byLine?.note };
}

export function entryOf(whole: Difference, forces = false, kind = kindOf(whole)): DiffEntry {
  const difference = kind === "added" || kind === "removed" ? trimmed(whole) : whole;
  const { path, before, after } = difference;
  const [beforeText, afterText] =
    kind === "changed"
      ? sideTexts(before, after, isUnknown(after) ? WIDTH / 2 : WIDTH)
      : [valueText(before, WIDTH), valueText(after, WIDTH)];
  return {
    path,
    label: formatPath(path),
    kind,
    before,
    after,
    beforeText: before === undefined ? undefined : beforeText,
    afterText: after === undefined ? undefined : afterText,
    forces,
    unknown: holdsUnknown(after),
    sensitive: holdsSecret(before) || holdsSecret(after),
    workedOut: difference.workedOut === true,
    isEmbedded: difference.embedded,
    ...longForm(difference, kind),
  };
}
