import { formatPath } from "../../model/path.ts";
import { holdsUnknown, isUnknown } from "../../model/shown-shape.ts";
import { type Difference, NULL_AGAINST_EMPTY } from "../../query/values/compare.ts";
import { looksLikeNoise, trimmed } from "../../query/values/noise.ts";
import { sideTexts, splitLines } from "../../query/values/value-text.ts";
import type { Phrase, Span } from "../answers.ts";
import { code, plural, say } from "../phrase.ts";

const WIDTH = 48;

export function sidesOf({ before, after }: Pick<Difference, "before" | "after">): [Span, Span] {
  const [oldText, newText] = sideTexts(before, after, WIDTH);
  return [{ value: oldText }, { value: newText }];
}

/** The difference to name when there is room for one, and how many like it there are besides. */
export function leading(all: Difference[]): { first: Difference; more: number } | undefined {
  const real = all.filter((difference) => !looksLikeNoise(difference));
  const found = (real.length > 0 ? real : all).map(trimmed);
  const known = found.filter(({ after }) => !holdsUnknown(after));
  const partlyKnown = found.filter(({ after }) => !isUnknown(after));
  const [first, ...rest] = [known, partlyKnown, found].find((list) => list.length > 0) ?? [];
  return first && { first, more: rest.length };
}

/** Words that say more than the two sides would in one line. */
export function remarkOn({ before, after, note }: Difference): string | undefined {
  if (isUnknown(after) || note === NULL_AGAINST_EMPTY) return undefined;
  if (note || typeof before !== "string" || typeof after !== "string") return note;
  if (!before.trimEnd().includes("\n") || Math.max(before.length, after.length) <= WIDTH) return undefined;
  const newLines = splitLines(after);
  const oldLines = splitLines(before);
  const first = oldLines.findIndex((line, at) => line !== newLines[at]);
  return `the text first differs at line ${(first < 0 ? oldLines.length : first) + 1}`;
}

export function andMore(more: number): string {
  return more > 0 ? `, with ${plural(more, "more difference")}` : "";
}

/** "`size` goes from 4 to 8". */
export function changeClause(difference: Difference): Phrase {
  const name = code(formatPath(difference.path));
  const [before, after] = sidesOf(difference);
  const remark = remarkOn(difference);
  if (remark) return say`${name} changes (${remark})`;
  if (isUnknown(difference.after)) return say`${name} is unknown until apply`;
  if (difference.before === undefined) return say`${name} is set to ${after}`;
  if (difference.after === undefined) return say`${name}, which was ${before}, is removed`;
  return say`${name} goes from ${before} to ${after}`;
}

/** `4 → 8`, after the path if there is one. */
export function changeArrow(difference: Difference): Phrase {
  const name = difference.path.some((step) => typeof step === "string") && say`${code(formatPath(difference.path))}: `;
  const [before, after] = sidesOf(difference);
  const remark = remarkOn(difference);
  if (remark) return say`${name}${remark}`;
  if (difference.path.length > 0 && difference.before === undefined) return say`${name}adds ${after}`;
  if (difference.path.length > 0 && difference.after === undefined) return say`${name}removes ${before}`;
  return say`${name}${before} → ${after}`;
}

export function briefChange(found: Difference[]): Phrase | undefined {
  const lead = leading(found);
  return lead && say`${changeArrow(lead.first)}${andMore(lead.more)}`;
}
