import type { Lines } from "../../model/cause.ts";
import { remember, uniqueBy } from "../../model/collections.ts";
import { intersects, type Place, type Range, type SourceFile } from "../../model/expression.ts";
import type { Excerpt } from "../../model/review-parts.ts";
import { SENSITIVE_TEXT } from "../../model/shown.ts";
import type { Masker } from "../secrets/masker.ts";
import type { SourceSecrets } from "../secrets/source.ts";

const MAX_LINES = 6;
const MAX_LINE_LENGTH = 240;
const [FOCUS_START, FOCUS_END] = ["\uFDD1", "\uFDD2"];

const encloses = ([start, end]: Range, [innerStart, innerEnd]: Range): boolean =>
  start <= innerStart && innerEnd <= end;

/** How many items of a sorted list pass a test that holds for a first run of them. */
function countWhile<Item>(items: Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

const lineStarts = new WeakMap<SourceFile, number[]>();

function lineAt(file: SourceFile, offset: number): number {
  const starts = remember(lineStarts, file, () => [
    0,
    ...Array.from(file.text.matchAll(/\n/g), (match) => match.index + 1),
  ]);
  return countWhile(starts, (start) => start <= offset);
}

/** The innermost `key = value` around a place. */
function statementOf({ file, start, end }: Place): Range | undefined {
  for (let at = countWhile(file.statements, (statement) => statement[0] <= start) - 1; at >= 0; at--) {
    const statement = file.statements[at];
    if (statement && encloses(statement, [start, end])) return statement;
  }
  return undefined;
}

export function linesOf(place: Place): Lines {
  const [start, end] = statementOf(place) ?? [place.start, place.end];
  return { file: place.file.path, line: lineAt(place.file, start), endLine: lineAt(place.file, end - 1) };
}

/** The Review's list of source excerpts, each stored once. */
export class Excerpts {
  readonly list: Excerpt[] = [];
  private readonly indexes = new Map<string, number>();
  private readonly source: SourceSecrets;
  private readonly masker: Masker;

  constructor(source: SourceSecrets, masker: Masker) {
    this.source = source;
    this.masker = masker;
  }

  /** The statement around an expression, or the first line of a block. */
  add(place: Place | undefined): number | undefined {
    if (!place) return undefined;
    return remember(
      this.indexes,
      `${place.file.path}:${place.start}:${place.end}`,
      () => this.list.push(this.make(place)) - 1,
    );
  }

  private make(place: Place): Excerpt {
    const { file } = place;
    const statement = statementOf(place);
    const firstLineEnd = `${file.text.slice(place.start, place.end)}\n`.indexOf("\n") + place.start;
    const range = statement ?? [place.start, firstLineEnd];
    const isPartial = statement && !file.text.slice(place.start, place.end).includes("\n");
    const lines = this.safeText(file, range, isPartial ? [place.start, place.end] : undefined).split("\n");
    const focused = lines.findIndex((line) => line.includes(FOCUS_START));
    const first = Math.max(0, Math.min(focused - 2, lines.length - MAX_LINES));
    const margin = range[0] - file.text.lastIndexOf("\n", range[0] - 1) - 1;
    const kept = lines
      .slice(first, first + MAX_LINES)
      .map((line, at) => (first + at === 0 ? " ".repeat(margin) + line : line).trimEnd());
    const indent = Math.min(...kept.filter((line) => line).map((line) => line.search(/\S/)));
    const cut = (line: string): string => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line);
    const shown = kept.map((line) => cut(line.slice(indent).replace(/^(\s*\S+) {2,}= /, "$1 = ")));
    const marked = [...shown, ...(first + MAX_LINES < lines.length ? ["…"] : [])].join("\n");
    const [from, to] = [marked.indexOf(FOCUS_START), marked.indexOf(FOCUS_END) - 1];
    const text = marked.replaceAll(FOCUS_START, "").replaceAll(FOCUS_END, "");
    return {
      file: file.path,
      line: lineAt(file, range[0]) + first,
      text,
      focus: from >= 0 && to > from ? [from, to] : undefined,
    };
  }

  /** Masks before anything is cut, so that no half of a secret is left over. */
  private safeText(file: SourceFile, range: Range, focus: Range | undefined): string {
    const marks: [Range, string][] = focus
      ? [
          [[focus[0], focus[0]], FOCUS_START],
          [[focus[1], focus[1]], FOCUS_END],
        ]
      : [];
    const hidden = this.hiddenIn(file, range);
    const spliced = (edits: [Range, string][]): string => {
      let [text, at] = ["", range[0]];
      for (const [[start, end], replacement] of edits.sort(([a], [b]) => a[0] - b[0] || a[1] - b[1])) {
        if (start >= at || at === range[0]) text += file.text.slice(at, Math.max(at, start)) + replacement;
        at = Math.max(at, end);
      }
      return text + file.text.slice(at, Math.max(at, range[1]));
    };
    const unmarked = spliced(hidden);
    const scrubbed = this.masker.text(unmarked);
    return scrubbed === unmarked ? spliced([...hidden, ...marks]) : scrubbed;
  }

  /** Each comment and secret in a range, with what stands in its place. Line breaks stay, so that lines keep their numbers. */
  private hiddenIn(file: SourceFile, range: Range): [Range, string][] {
    const breaksIn = (part: Range): string => file.text.slice(...part).replace(/[^\n]/g, "");
    const comments = file.comments.filter((comment) => intersects(comment, range));
    const secrets = uniqueBy(this.source.rangesIn(file, range), String);
    return [
      ...comments.map((comment): [Range, string] => [comment, breaksIn(comment)]),
      ...secrets.map((secret): [Range, string] => [secret, SENSITIVE_TEXT + breaksIn(secret)]),
    ];
  }
}
