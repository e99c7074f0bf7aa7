import type { Expression, Place, SourceFile, Traversal } from "../../model/expression.ts";

/** Expressions and blocks nest no deeper than this, so that whatever walks them can recurse. */
export const MAX_NESTING = 100;

export interface Span {
  start: number;
  end: number;
}

/** A file being read, and the offsets in it at which precision was lost. */
export interface Reading {
  file: SourceFile;
  unparsed: number[];
}

/** Text as the parser saw it: a whole file, a part of one, or a JSON string with its escapes undone. */
export interface Fragment extends Reading {
  text: string;
  toFileOffset(offset: number): number;
}

export function startReading(path: string, text: string): Reading {
  return { file: { path, text, comments: [], literals: [], statements: [] }, unparsed: [] };
}

export function finishReading({ file }: Reading): void {
  for (const ranges of [file.comments, file.literals, file.statements]) ranges.sort((a, b) => a[0] - b[0]);
}

export function placeOf(fragment: Fragment, first: Span, last: Span = first): Place {
  return { file: fragment.file, start: fragment.toFileOffset(first.start), end: fragment.toFileOffset(last.end) };
}

export function textOf(fragment: Fragment, span: Span): string {
  return fragment.text.slice(span.start, span.end);
}

export function note(fragment: Fragment, list: "comments" | "literals" | "statements", span: Span): void {
  const { start, end } = placeOf(fragment, span);
  if (end > start) fragment.file[list].push([start, end]);
}

const NAME = /(?<![\p{ID_Continue}.])[\p{ID_Start}_][\p{ID_Continue}-]*/gu;
const STEP = /\.([\p{ID_Start}_][\p{ID_Continue}-]*)|\.(\d+)|\[(\d+)\]|\[\\?"([^"\\$%\n]*)\\?"\]/uy;

/** Gives up on a span: keeps what looks like a reference, and lists all of it as a literal, since any may be secret. */
export function unparsedBag(fragment: Fragment, span: Span): Expression {
  const text = textOf(fragment, span);
  const references: Traversal[] = [];
  NAME.lastIndex = 0;
  for (let name = NAME.exec(text); name; name = NAME.exec(text)) {
    const steps: (string | number)[] = [];
    STEP.lastIndex = NAME.lastIndex;
    for (let step = STEP.exec(text); step; step = STEP.exec(text)) {
      steps.push(step[1] ?? step[4] ?? Number(step[2] ?? step[3]));
      NAME.lastIndex = STEP.lastIndex;
    }
    const place = placeOf(fragment, { start: span.start + name.index, end: span.start + NAME.lastIndex });
    if (steps.length > 0) references.push({ kind: "traversal", root: name[0], steps, place });
  }
  note(fragment, "literals", span);
  fragment.unparsed.push(fragment.toFileOffset(span.start));
  return { kind: "references", references, place: placeOf(fragment, span) };
}
