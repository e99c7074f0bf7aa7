import { formatPath } from "../../model/path.ts";
import type { Difference } from "../../query/values/compare.ts";
import { holdsUnknown, isUnknown } from "../../query/values/shape.ts";
import { sideTexts } from "../../query/values/value-text.ts";
import type { Phrase, Span } from "../answers.ts";
import { code, plural, say } from "../phrase.ts";

const WIDTH = 48;

export function sidesOf({ before, after }: Pick<Difference, "before" | "after">): [Span, Span] {
  const [oldText, newText] = sideTexts(before, after, WIDTH);
  return [{ value: oldText }, { value: newText }];
}

/** The difference to name when there is room for one, and how many like it there are besides. */
export function leading(found: Difference[]): { first: Difference; more: number } | undefined {
  const known = found.filter(({ after }) => !holdsUnknown(after));
  const partlyKnown = found.filter(({ after }) => !isUnknown(after));
  const [first, ...rest] = [known, partlyKnown, found].find((list) => list.length > 0) ?? [];
  return first && { first, more: rest.length };
}

/** Whether the two sides say nothing that the note does not say better. */
function noteSuffices(difference: Difference): boolean {
  return difference.note !== undefined && !isUnknown(difference.after) && !difference.note.includes("null");
}

export function andMore(more: number): string {
  return more > 0 ? `, with ${plural(more, "more difference")}` : "";
}

/** "`size` goes from 4 to 8". */
export function changeClause(difference: Difference): Phrase {
  const name = code(formatPath(difference.path));
  const [before, after] = sidesOf(difference);
  if (noteSuffices(difference)) return say`${name} differs (${difference.note})`;
  if (isUnknown(difference.after)) return say`${name} is unknown until apply`;
  if (difference.before === undefined) return say`${name} is set to ${after}`;
  if (difference.after === undefined) return say`${name}, which was ${before}, is removed`;
  return say`${name} goes from ${before} to ${after}`;
}

/** `4 → 8`, after the path if there is one. */
export function changeArrow(difference: Difference): Phrase {
  const name = difference.path.length > 0 && say`${code(formatPath(difference.path))}: `;
  const [before, after] = sidesOf(difference);
  if (noteSuffices(difference)) return say`${name}${difference.note}`;
  if (name && difference.before === undefined) return say`${name}adds ${after}`;
  if (name && difference.after === undefined) return say`${name}removes ${before}`;
  return say`${name}${before} → ${after}`;
}

export function briefChange(found: Difference[]): Phrase | undefined {
  const lead = leading(found);
  return lead && say`${changeArrow(lead.first)}${andMore(lead.more)}`;
}
