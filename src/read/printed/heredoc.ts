import type { Lines } from "./lines.ts";
import { type Sides, sidesOf } from "./sides.ts";

const END = /^(\s*)EOT(,?(?: -> .*| # .*)?)\s*$/;
/** Every line of a heredoc is indented more than this, so the text was cut off. */
const OUTSIDE = /^( {2}# \S+\.\S.* (will|must) be |Plan: \d)/;
/** How much more the text of a heredoc is indented than its closing line. */
const TEXT_INDENT = 4;

function contentOf(line: string, start: number, isDiff: boolean): { sign: string; text: string } {
  const margin = line.slice(0, start);
  const sign = /^\s*([-+])?\s*$/.exec(margin);
  // Atlantis also moves a dash that belongs to the text, as in a YAML list, to the first column.
  const wasMoved = /^[-+]/.test(line) && !isDiff;
  if (!sign || wasMoved)
    return { sign: "", text: wasMoved ? line.slice(start).replace(/^( *) {2}/, `$1${line[0]} `) : line.trim() };
  return { sign: isDiff ? (sign[1] ?? "") : "", text: line.slice(start) };
}

/** Reads the lines after `<<-EOT`, and gives what follows the closing `EOT`. Undefined if that never comes. */
export function readHeredoc(lines: Lines, column: number, isDiff: boolean): { sides: Sides; rest: string } | undefined {
  const first = lines.at;
  for (let line = lines.peek(); line !== undefined && !OUTSIDE.test(line); line = lines.peek()) {
    const [, indent, rest = ""] = END.exec(line) ?? [];
    if (indent === undefined || indent.length >= column + TEXT_INDENT) {
      lines.take();
      continue;
    }
    const content = lines.since(first).map((each) => contentOf(each, indent.length + TEXT_INDENT, isDiff));
    lines.take();
    // The CLI trims the text before it prints it. Most heredocs end in a line break.
    const without = (sign: string): string =>
      content.map((each) => (each.sign === sign ? "" : `${each.text}\n`)).join("");
    const [before, after] = [without("+"), without("-")];
    // A change that does not show lies in the white space that was trimmed, so a space stands for it.
    const isInvisible = isDiff && before === after && !rest.includes("->");
    return { sides: sidesOf(isInvisible ? ` ${before}` : before, after), rest };
  }
  return undefined;
}
