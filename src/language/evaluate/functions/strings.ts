import { lazy } from "../../../model/collections.ts";
import { Unknown } from "../../../model/value.ts";
import { itemsOf, knownText, shapeOf } from "../access.ts";
import { giveUp, HOLE, hasFailed, plain, type Term, text } from "../term.ts";
import { BOOL, listType, NUMBER, STRING } from "../types/type.ts";
import { define, invalid, MAX_TEXT_LENGTH, onKnown, onStrings, type TermFunction, wholeNumber } from "./definition.ts";

const segmenter = lazy(() => new Intl.Segmenter("en"));
/** The segmenter takes quadratic time on Node 20, so it gets only the runs that need it. */
const SIMPLE_RUN = /(?<=[\n -~])(?=[ -~]{2})/;
const MAX_SEGMENTED = 20_000;

/** What Terraform counts as characters: a letter with its accents is one, and so is a flag. */
export function charactersOf(whole: string): string[] {
  return (/^[\t\n -~]*$/.test(whole) ? [whole] : whole.split(SIMPLE_RUN)).flatMap((run) =>
    /^[\t\n -~]*$/.test(run) ? [...run] : segments(run),
  );
}

function segments(run: string): string[] {
  const found = Array.from(segmenter().segment(run.slice(0, MAX_SEGMENTED)), ({ segment }) => segment);
  if (run.length <= MAX_SEGMENTED || found.length < 3) return run.length <= MAX_SEGMENTED ? found : [run];
  const sure = found.slice(0, -2);
  return sure.concat(segments(run.slice(sure.join("").length)));
}

/** Go maps one character to one, so `ß` stays where JavaScript makes `SS` of it. Other such cases give up. */
function mapCase(whole: string, change: (char: string) => string): string | undefined {
  const chars = Array.from(whole, (char) => (char === "ß" ? char : change(char)));
  return chars.every((char) => [...char].length === 1) ? chars.join("") : undefined;
}

function title(whole: string): string | undefined {
  const starts = /(?<=^|[^\w\u0080-\u{10FFFF}]|\p{White_Space})\p{L}/gu;
  // Beyond these alphabets, the title case of a letter may differ from its upper case.
  if (whole.match(starts)?.some((char) => /[^A-ſͰ-ӿ]|ŉ|ΐ|ΰ/.test(char) && /\p{Cased}/u.test(char))) return undefined;
  return whole.replace(starts, (char) => (char === "ß" ? char : char.toUpperCase()));
}

function trimBy(whole: string, isCut: (char: string) => boolean): string {
  const chars = [...whole];
  return chars
    .slice(
      Math.max(
        chars.findIndex((char) => !isCut(char)),
        0,
      ),
      chars.findLastIndex((char) => !isCut(char)) + 1,
    )
    .join("");
}

function substr([whole, start, count]: [Term, Term, Term]): string {
  const [offset, length] = [wholeNumber(start), wholeNumber(count)];
  const rest = charactersOf(String(whole.value)).slice(offset);
  return (length < 0 || (length === 0 && offset < 0) ? rest : rest.slice(0, length)).join("");
}

function indent([spaces, whole]: [Term, Term]): string | undefined {
  const [width, lines] = [wholeNumber(spaces), String(whole.value).split("\n")];
  if (width < 0) return invalid();
  return width * lines.length > MAX_TEXT_LENGTH ? undefined : lines.join(`\n${" ".repeat(width)}`);
}

function join([separatorTerm, first]: [Term, Term], others: Term[]): Term | undefined {
  const [separator, lists] = [knownText(separatorTerm), [first, ...others]];
  const items = lists.map(itemsOf);
  if (separator === undefined || !items.every((found) => !!found)) return undefined;
  const parts = items.flat().flatMap((item, index) => (index === 0 ? [item] : [separatorTerm, item]));
  return text(parts, lists.map(shapeOf), others.length === 0 && separator ? { list: first, separator } : undefined);
}

/** The known start of a text can settle the answer. */
function startswith([whole, prefix]: [Term, Term]): Term | undefined {
  // Terraform carries the start of a template through some providers' attributes, and not through others.
  if (whole.value instanceof Unknown && !hasFailed(whole)) return giveUp([whole, prefix]);
  const [start, wanted] = [typeof whole.value === "string" ? whole.value.split(HOLE)[0] : undefined, knownText(prefix)];
  if (start === undefined || wanted === undefined || (!whole.known && start.length <= wanted.length)) return undefined;
  return plain(start.startsWith(wanted), [whole, prefix]);
}

/** Go's `path.Clean`. */
function cleanPath(path: string): string {
  const isRooted = path.startsWith("/");
  const parts: string[] = [];
  for (const part of path.split("/").filter((name) => name !== "" && name !== ".")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".." || !isRooted) parts.push(part);
  }
  return (isRooted ? "/" : "") + parts.join("/") || ".";
}

/** A backslash separates folders only on Windows, and a plan does not say where it was made. */
const onPath = (run: (path: string) => string | undefined): TermFunction =>
  onStrings(STRING, (path) => (path.includes("\\") ? undefined : run(path)));

export const STRING_FUNCTIONS: Record<string, TermFunction> = {
  lower: onStrings(STRING, (whole) => mapCase(whole, (char) => (char === "İ" ? "i" : char.toLowerCase()))),
  upper: onStrings(STRING, (whole) => mapCase(whole, (char) => char.toUpperCase())),
  title: onStrings(STRING, title),
  trimspace: onStrings(STRING, (whole) => trimBy(whole, (char) => /\p{White_Space}/u.test(char))),
  chomp: onStrings(STRING, (whole) => whole.replace(/(?<![\r\n])[\r\n]+$/, "")),
  trim: onStrings(STRING, (whole, cut) => trimBy(whole, (char) => cut.includes(char))),
  trimprefix: onStrings(STRING, (whole, prefix) => (whole.startsWith(prefix) ? whole.slice(prefix.length) : whole)),
  trimsuffix: onStrings(STRING, (whole, suffix) =>
    suffix && whole.endsWith(suffix) ? whole.slice(0, -suffix.length) : whole,
  ),
  startswith: define({ parameters: [STRING, STRING], result: BOOL }, startswith),
  endswith: onStrings(BOOL, (whole, suffix) => whole.endsWith(suffix)),
  strcontains: onStrings(BOOL, (whole, part) => whole.includes(part)),
  strrev: onStrings(STRING, (whole) => charactersOf(whole).reverse().join("")),
  split: onStrings(listType(STRING), (separator, whole) => (separator ? whole.split(separator) : [...whole])),
  substr: onKnown({ parameters: [STRING, NUMBER, NUMBER], result: STRING }, substr),
  indent: onKnown({ parameters: [NUMBER, STRING], result: STRING }, indent),
  join: define({ parameters: [STRING, listType(STRING)], rest: listType(STRING), result: STRING }, join),
  basename: onPath((path) => path.split("/").findLast((part) => part !== "") ?? (path ? "/" : ".")),
  dirname: onPath((path) => cleanPath(path.slice(0, path.lastIndexOf("/") + 1))),
  // The working folder and the home folder are those of the machine that made the plan.
  abspath: onPath((path) => (path.startsWith("/") ? cleanPath(path) : undefined)),
  pathexpand: onPath((path) => (path.startsWith("~") ? undefined : path)),
};
