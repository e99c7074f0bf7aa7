import { remember, uniqueBy } from "../../model/collections.ts";
import { isWithin, type Place, type Range, type SourceFile } from "../../model/expression.ts";
import { intersecting, lineAt, lineEnd, statementOf, writtenAt } from "../../model/lines.ts";
import type { Excerpt } from "../../model/review-parts.ts";
import { SENSITIVE_TEXT } from "../../model/shown.ts";
import type { Masker } from "../../secrets/masker.ts";
import type { SourceSecrets } from "../../secrets/source.ts";
import { type Replacement, unprintedIn } from "./unprinted.ts";

type Words = ReadonlySet<string>;
const NO_WORDS: Words = new Set();

const MAX_LINES = 6;
const MAX_LINE_LENGTH = 240;
const [FOCUS_START, FOCUS_END] = ["\uFDD1", "\uFDD2"];

/** Drops each replacement that lies inside another. */
function outermost(all: Replacement[]): Replacement[] {
  let reached = -1;
  return all
    .sort(([a], [b]) => a[0] - b[0] || b[1] - a[1])
    .filter(([[, end]]) => {
      const isNew = end > reached;
      reached = Math.max(reached, end);
      return isNew;
    });
}

/** The Review's list of source excerpts, each stored once. */
export class Excerpts {
  readonly list: Excerpt[] = [];
  private readonly indexes = new Map<SourceFile, Map<string, number>>();
  private readonly withLongSecret = new Map<string, boolean>();
  private readonly source: SourceSecrets;
  private readonly masker: Masker;

  constructor(source: SourceSecrets, masker: Masker) {
    this.source = source;
    this.masker = masker;
  }

  /**
   * The statement around an expression, or the first line of a block. Of its literals, only the words that Terraform
   * prints are shown, and those of `edited`.
   */
  add(place: Place | undefined, edited = NO_WORDS): number | undefined {
    if (!place) return undefined;
    const statement = statementOf(place);
    return this.stored(
      place,
      statement ?? [place.start, Math.min(place.end, lineEnd(place.file.text, place.start))],
      !!statement,
      edited,
    );
  }

  /** The whole lines that a place stands on, and no more. */
  addLines(place: Place | undefined, edited = NO_WORDS): number | undefined {
    if (!place) return undefined;
    const { file, end } = place;
    const start = place.start + Math.max(0, file.text.slice(place.start, end).search(/[^ \t]/));
    return this.stored(
      { file, start, end },
      [file.text.lastIndexOf("\n", start - 1) + 1, lineEnd(file.text, Math.max(start, end - 1))],
      true,
      edited,
    );
  }

  /** Any stretch of source, masked but not cut. It is not stored. */
  textOf(place: Place): string {
    const range: Range = [place.start, place.end];
    if (place.start >= place.end) return "";
    if (this.cutsSecret(place, range)) return SENSITIVE_TEXT;
    const elide = (text: string): string => this.source.printed.text(text);
    return this.safeText(place.file, range, undefined, unprintedIn(place.file, range, range, elide), elide);
  }

  /** A value on its own. One that `isPublic`, such as the name of an action, shows although Terraform does not print it. */
  valueText(value: string, isPublic = false): string {
    const masked = this.masker.text(value);
    return isPublic ? masked : this.source.printed.text(masked);
  }

  holdsSecret(place: Place): boolean {
    const text = writtenAt(place);
    return this.source.touches(place) || this.masker.text(text) !== text;
  }

  private stored(place: Place, range: Range, hasFocus: boolean, edited: Words): number {
    const inFile = remember(this.indexes, place.file, () => new Map<string, number>());
    return remember(
      inFile,
      `${place.start}:${place.end} ${range} ${[...edited]}`,
      () => this.list.push(this.make(place, range, hasFocus, edited)) - 1,
    );
  }

  /** A secret of several lines, such as a key, is recognised only as a whole. */
  private cutsSecret(place: Place, [start, end]: Range): boolean {
    const { file } = place;
    const isModuleSource = /\.(tf|tofu)(\.json)?$/.test(file.path);
    const [from, to] = statementOf(place) ?? (isModuleSource ? [start, end] : [0, file.text.length]);
    if (start <= from && to <= end) return false;
    const whole = file.text.slice(from, to);
    return remember(
      this.withLongSecret,
      whole,
      () => this.masker.text(whole).split("\n").length < whole.split("\n").length,
    );
  }

  private make(place: Place, range: Range, hasFocus: boolean, edited: Words): Excerpt {
    const { file } = place;
    if (this.cutsSecret(place, range))
      return { file: file.path, line: lineAt(file, place.start), text: SENSITIVE_TEXT };
    const isPartial = hasFocus && !file.text.slice(place.start, place.end).trimEnd().includes("\n");
    const focus: Range = [place.start, Math.min(place.end, range[1])];
    const elide = (text: string): string => this.source.printed.text(text, edited);
    const unprinted = unprintedIn(file, range, focus, elide);
    const lines = this.safeText(file, range, isPartial ? focus : undefined, unprinted, elide)
      .trimEnd()
      .split("\n");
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
  private safeText(
    file: SourceFile,
    range: Range,
    focus: Range | undefined,
    unprinted: Replacement[],
    elide: (text: string) => string,
  ): string {
    const marks: Replacement[] = focus
      ? [
          [[focus[0], focus[0]], FOCUS_START],
          [[focus[1], focus[1]], FOCUS_END],
        ]
      : [];
    const hidden = this.hiddenIn(file, range);
    const spliced = (edits: Replacement[]): string => {
      let [text, at] = ["", range[0]];
      for (const [[start, end], replacement] of edits.sort(([a], [b]) => a[0] - b[0] || a[1] - b[1])) {
        if (start >= at || at === range[0]) text += file.text.slice(at, Math.max(at, start)) + replacement;
        at = Math.max(at, end);
      }
      return text + file.text.slice(at, Math.max(at, range[1]));
    };
    const hiddenRanges = hidden.map(([one]) => one);
    const isHidden = ([part]: Replacement): boolean =>
      intersecting(hiddenRanges, part).some((one) => isWithin(part, one));
    const whole = spliced(hidden);
    const scrubbed = this.masker.text(whole);
    const cuts = outermost([...hidden, ...unprinted.filter((one) => !isHidden(one))]);
    if (scrubbed === whole) return spliced([...cuts, ...marks]);
    // A secret was found by its text, so positions no longer hold, and code cannot be told from literals.
    return cuts.length === hidden.length && cuts.every((cut) => hidden.includes(cut)) ? scrubbed : elide(scrubbed);
  }

  /** Each comment and secret in a range, with what stands in its place. Line breaks stay, so that lines keep their numbers. */
  private hiddenIn(file: SourceFile, range: Range): Replacement[] {
    const breaksIn = (part: Range): string => file.text.slice(...part).replace(/[^\n]/g, "");
    const comments = intersecting(file.comments, range);
    const secrets = uniqueBy(this.source.rangesIn(file, range), String);
    return [
      ...comments.map((comment): Replacement => [comment, breaksIn(comment)]),
      ...secrets.map((secret): Replacement => [secret, SENSITIVE_TEXT + breaksIn(secret)]),
    ];
  }
}
