import { remember } from "./collections.ts";
import { intersects, type Place, type Range, type SourceFile } from "./expression.ts";

/** Binary search: counts the leading items that pass the test. The items that pass must all come first. */
export function countWhile<Item>(items: Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

const lineStarts = new WeakMap<SourceFile, number[]>();

export function lineAt(file: SourceFile, offset: number): number {
  const starts = remember(lineStarts, file, () => [
    0,
    ...Array.from(file.text.matchAll(/\n/g), (match) => match.index + 1),
  ]);
  return countWhile(starts, (start) => start <= offset);
}

export function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

const furthestEnds = new WeakMap<SourceFile, number[]>();

/** For each statement, the furthest end of it and of all that start before it. */
function furthestEndsIn(file: SourceFile): number[] {
  return remember(furthestEnds, file, () => {
    const ends: number[] = [];
    for (const [, end] of file.statements) ends.push(Math.max(end, ends.at(-1) ?? 0));
    return ends;
  });
}

/** The innermost `key = value` around a place. */
export function statementOf({ file, start, end }: Place): Range | undefined {
  const first = countWhile(furthestEndsIn(file), (furthest) => furthest < end);
  for (let at = countWhile(file.statements, (statement) => statement[0] <= start) - 1; at >= first; at--) {
    const statement = file.statements[at];
    if (statement && end <= statement[1]) return statement;
  }
  return undefined;
}

export const lineOf = ({ file, start }: Place): { file: string; line: number } => ({
  file: file.path,
  line: lineAt(file, start),
});

export const writtenAt = (place: Place | undefined): string => place?.file.text.slice(place.start, place.end) ?? "";

/** `main.tf:14` */
export const lineLabel = ({ file, start }: Place): string => `${file.path}:${lineAt(file, start)}`;

const RANGES_IN_A_RUN = 64;
const runsOf = new WeakMap<Range[], { span: Range; ranges: Range[] }[]>();

/** Of a parsed file's literals, statements or comments, those that a range touches. It skips whole runs of them. */
export function intersecting(all: Range[], range: Range): Range[] {
  const runs = remember(runsOf, all, () =>
    Array.from({ length: Math.ceil(all.length / RANGES_IN_A_RUN) }, (_, at) => {
      const ranges = all.slice(at * RANGES_IN_A_RUN, (at + 1) * RANGES_IN_A_RUN);
      const span: Range = [Math.min(...ranges.map(([start]) => start)), Math.max(...ranges.map(([, end]) => end))];
      return { span, ranges };
    }),
  );
  return runs
    .filter(({ span }) => intersects(span, range))
    .flatMap(({ ranges }) => ranges.filter((one) => intersects(one, range)));
}
