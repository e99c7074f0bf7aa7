// Finds the parts of source text that Terraform does not print, so that an excerpt can leave them out.
import { intersects, isWithin, type Place, type Range, type SourceFile } from "../../model/expression.ts";
import { countWhile, intersecting } from "../../model/lines.ts";
import { changedWords, ELIDED, isRewording, wordsIn } from "../../model/printable/words.ts";

export type Replacement = [Range, string];
/** Takes out of a text the words that may not be shown. */
type Elide = (text: string) => string;

/** An edit that changes more words than this, and keeps few, is new text and no longer one value. */
const MOST_WORDS_OF_A_VALUE = 8;
const KEY = /^\s*("(?:[^"\\\n]|\\.){0,500}"|'[^'\n]{0,500}'|[^\s=:"'(]{1,500})\s*[=:]/;
const REFERENCE = /[A-Za-z_][\w-]{0,200}[.([]/;

/** What stands before the name of a file that a function reads. A Review names its files in any case. */
const BEFORE_FILE_NAME = /\b(template)?file\w{0,20}\(\s{0,40}"(\$\{path\.\w{1,10}\})?$/;

/** `sorted` is in the order of the starts. */
function allWithin(sorted: Range[], range: Range): Range[] {
  const first = countWhile(sorted, ([start]) => start < range[0]);
  const last = countWhile(sorted, ([start]) => start <= range[1]);
  return sorted.slice(first, last).filter((one) => isWithin(one, range));
}

const breaksIn = (text: string): string => text.replace(/[^\n]/g, "");

/** In YAML, JSON and variable files, the keys are data as much as the values are. */
const isData = ({ path, statements }: SourceFile): boolean =>
  statements.length > 0 && !/\.((tf|tofu)(\.json)?|hcl)$/.test(path);

/** The words of the literal text at a place. Undefined if it has several literals, as a list or an object does. */
export function wordsOfValue(place: Place | undefined): Set<string> | undefined {
  if (!place) return new Set();
  const { file, start, end } = place;
  const literals = intersecting(file.literals, [start, end]);
  const [only, other] = literals;
  if (
    other ||
    intersecting(file.statements, [start, end]).some(
      (statement) => isWithin(statement, [start, end]) && statement[0] > start,
    )
  )
    return undefined;
  return new Set(only && wordsIn(file.text.slice(Math.max(only[0], start), Math.min(only[1], end))));
}

/** The words that an edit to one value changes. */
export function editedWords(before: Set<string> | undefined, after: Set<string> | undefined): Set<string> {
  if (!before || !after) return new Set();
  const changed = changedWords(before, after);
  return changed.size <= MOST_WORDS_OF_A_VALUE || isRewording(before, after) ? changed : new Set();
}

function keyOf(file: SourceFile, [start, end]: Range): Range {
  return [start, start + (KEY.exec(file.text.slice(start, Math.min(end, start + 1100)))?.[0].length ?? 0)];
}

/** Whether an entry is data throughout. In a module, one that refers to something is code, and so is its key. */
function isConstant(file: SourceFile, entry: Range, literals: Range[]): boolean {
  let [code, at] = ["", keyOf(file, entry)[1]];
  for (const [start, end] of allWithin(literals, entry)) {
    code += file.text.slice(at, Math.max(at, start));
    at = Math.max(at, end);
  }
  return !REFERENCE.test(code + file.text.slice(at, entry[1]));
}

/** What to put in the place of each literal and entry in `range` that may not be shown. The keys around `focus` name it. */
export function unprintedIn(file: SourceFile, range: Range, focus: Range, elide: Elide): Replacement[] {
  const cut = ([start, end]: Range): Replacement[] => {
    const part: Range = [Math.max(start, range[0]), Math.min(end, range[1])];
    const text = file.text.slice(...part);
    return elide(text) === text ? [] : [[part, elide(text)]];
  };
  const literals = intersecting(file.literals, range).sort((a, b) => a[0] - b[0]);
  const entries = intersecting(file.statements, range);
  const isName = (entry: Range): boolean =>
    isWithin(focus, entry) || (focus[0] === entry[0] && focus[1] <= entry[1] + 1);
  const others = entries.flatMap((entry): Replacement[] => {
    const key = keyOf(file, entry);
    if (isName(entry) || !intersects(key, range) || cut(key).length === 0) return [];
    if (!isData(file) && !isConstant(file, entry, literals)) return file.text[key[0]] === '"' ? cut(key) : [];
    const part: Range = [entry[0], Math.min(entry[1], range[1])];
    const holdsPrinted = allWithin(literals, part).some((one) => /\p{L}/u.test(elide(file.text.slice(...one))));
    return holdsPrinted ? cut(key) : [[part, ELIDED + breaksIn(file.text.slice(...part))]];
  });
  const rest = isData(file)
    ? gapsIn(range, [...literals, ...file.comments, ...entries.map((entry) => keyOf(file, entry))])
    : [];
  const isFileName = ([start]: Range): boolean =>
    BEFORE_FILE_NAME.test(file.text.slice(Math.max(0, start - 100), start));
  return [...others, ...[...literals.filter((literal) => !isFileName(literal)), ...rest].flatMap(cut)];
}

/** What a parser did not take for a key or a value: anchors, tags, and entries that a later one overrides. */
function gapsIn(range: Range, known: Range[]): Range[] {
  const gaps: Range[] = [];
  let at = range[0];
  for (const [start, end] of [...known.sort((a, b) => a[0] - b[0]), [range[1], range[1]] as const]) {
    if (start > at && at < range[1]) gaps.push([at, Math.min(start, range[1])]);
    at = Math.max(at, end);
  }
  return gaps;
}
