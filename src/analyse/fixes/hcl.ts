// Edits to HCL that keep its comments, and leave it as `terraform fmt` would.
import type { Block } from "../../model/body.ts";
import type { Expression, Place, Range, SourceFile } from "../../model/expression.ts";
import { lineEnd, statementOf, writtenAt } from "../../model/lines.ts";
import type { TextEdit } from "./patch.ts";

export const lineStart = (text: string, at: number): number => (at > 0 ? text.lastIndexOf("\n", at - 1) + 1 : 0);

const edit = (file: SourceFile, [start, end]: Range, text: string): TextEdit => ({ place: { file, start, end }, text });
const startsLine = ({ text }: SourceFile, at: number): boolean => text.slice(lineStart(text, at), at).trim() === "";
const indentAt = ({ text }: SourceFile, at: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, at), at + 1))?.[0] ?? "";

/** One level of indentation, as this block has it. */
export function stepIn({ place }: Block): string {
  return /\n([ \t]+)\S/.exec(writtenAt(place))?.[1]?.slice(indentAt(place.file, place.start).length) || "  ";
}

/** Adds lines at the end of a block, after an empty one, so that nothing above needs aligning again. */
export function addToBlock(block: Block, lines: string, step = stepIn(block)): TextEdit[] {
  const { file, start, end } = block.place;
  const outer = indentAt(file, start);
  const text = `${lines.replace(/^(?=.)/gm, outer + step)}\n`;
  const inside = file.text.slice(block.header.end, end - 1);
  const gap = inside.trim() === "" || /\n\s*\n[ \t]*$/.test(inside) ? "" : "\n";
  if (startsLine(file, end - 1)) {
    const at = lineStart(file.text, end - 1);
    return [edit(file, [at, at], gap + text)];
  }
  const [first, last] = [end - 1 - inside.trimStart().length, block.header.end + inside.trimEnd().length];
  const opening = inside.trim() === "" ? [] : [edit(file, [block.header.end, first], `\n${outer}${step}`)];
  return [...opening, edit(file, [last, end - 1], `\n${gap}${text}${outer}`)];
}

/** Adds top-level blocks below a block. */
export function addBelow({ file, end }: Place, blocks: string, quotes?: string[]): TextEdit {
  const at = lineEnd(file.text, end);
  return { ...edit(file, [at, at], `\n\n${blocks}`), quotes };
}

/** Undefined unless the list is written out. */
export function addToList(list: Expression, items: string[]): TextEdit | undefined {
  if (list.kind !== "tuple" || !list.place) return undefined;
  const { file, start } = list.place;
  const first = list.items[0]?.place;
  if (!first) return edit(file, [start + 1, start + 1], items.join(", "));
  if (startsLine(file, first.start)) {
    const at = lineEnd(file.text, start) + 1;
    return edit(file, [at, at], items.map((item) => `${indentAt(file, first.start)}${item},\n`).join(""));
  }
  return edit(file, [first.start, first.start], `${items.join(", ")}, `);
}

const ASSIGNMENT = /^([ \t]*)([\w-]+)( +)=(?!=)/;

/** The one-line arguments next to the line at `from`, whose `=` line up with its own. */
function alignedWith(file: SourceFile, from: number): { name: string; gap: Range }[] {
  const { text } = file;
  const read = (start: number): { name: string; gap: Range; column: number } | undefined => {
    const line = text.slice(start, lineEnd(text, start));
    const [whole, indent = "", name = ""] = ASSIGNMENT.exec(line) ?? [];
    if (!whole || /(?:[[({]|<<-?\w+)\s*$/.test(line)) return undefined;
    return { name, gap: [start + indent.length + name.length, start + whole.length - 1], column: whole.length };
  };
  const own = read(from);
  const steps = [(at: number) => (at > 0 ? lineStart(text, at - 1) : -1), (at: number) => lineEnd(text, at) + 1];
  return steps.flatMap((next) => {
    const found = [];
    for (let at = next(from); own && at >= 0 && read(at)?.column === own.column; at = next(at)) found.push(read(at));
    return found.filter((one) => !!one);
  });
}

/** Gives an argument another name or, with none, leaves its line to the caller. Its neighbours are aligned again. */
export function renameArgument(value: Place, name = ""): TextEdit[] {
  const { file } = value;
  const [start] = statementOf(value) ?? [value.start];
  const neighbours = alignedWith(file, lineStart(file.text, start));
  const width = Math.max(name.length, ...neighbours.map((one) => one.name.length)) + 1;
  const gaps = neighbours.map((one) => edit(file, one.gap, " ".repeat(width - one.name.length)));
  const own = name ? [edit(file, [start, file.text.indexOf("=", start)], name.padEnd(width))] : [];
  return [...own, ...gaps.filter(({ place, text }) => writtenAt(place) !== text)];
}

/** Takes out a stretch, and its lines too if nothing else stands on them. Comments stay. */
function remove(file: SourceFile, [start, end]: Range): TextEdit {
  const { text } = file;
  const [from, to] = [lineStart(text, start), lineEnd(text, end)];
  const comments = file.comments.filter(([at]) => start <= at && at < end).map((range) => text.slice(...range).trim());
  if (!startsLine(file, start) || text.slice(end, to).trim() !== "") {
    const kept = comments.map((comment) => `${comment}\n${indentAt(file, start)}`).join("");
    return edit(file, [start, end + text.slice(end, to).search(/\S|$/)], kept);
  }
  const kept = comments.map((comment) => `${indentAt(file, start)}${comment}\n`).join("");
  const [above, below] = [text.slice(lineStart(text, from - 1), from), text.slice(to + 1, lineEnd(text, to + 1))];
  if (!kept && above.trim() === "" && /^\s*\}?\s*$/.test(below)) return edit(file, [from - above.length, to + 1], "");
  const leavesGap = !kept && above.trim().endsWith("{") && below.trim() === "";
  return edit(file, [from, to + 1 + (leavesGap ? below.length + 1 : 0)], kept);
}

/** Takes out the argument that has this value. */
export function removeArgument({ place }: Expression): TextEdit[] {
  const statement = place && statementOf(place);
  return statement ? [remove(place.file, statement), ...renameArgument(place)] : [];
}
