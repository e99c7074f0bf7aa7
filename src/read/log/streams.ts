import ansiRegex from "ansi-regex";
import { LIMITS } from "../../model/limits.ts";
import { tooMany } from "../refusals.ts";
import { APPLY_END, APPLY_STEP, CHANGE_HEADING, OBJECT, PLAN_LANDMARK } from "./wording.ts";

/*
 * CI systems and Terragrunt put a time, a job or a folder before each line, each in its own way. So the prefix is not
 * looked up in a list: it is whatever stands before the lines that the CLI is known to start in the first column.
 */

/** The lines that one run of the CLI printed. */
export interface Stream {
  /** What its prefix calls it, such as Terragrunt's folder. Empty when the log has one stream. */
  label: string;
  lines: string[];
}

const MAX_PREFIX_LENGTH = 400;
const COLOURS = ansiRegex();
const LANDMARK = new RegExp(
  String.raw`${PLAN_LANDMARK.source}|${APPLY_END.source}|│ Error: |\{"@level"|\{\s*"(?:format_version|terraform_version|version)"\s*:|\{\s*$`,
);
const ADDRESS_AT_END = new RegExp(String.raw`(?<=^|[\s\]|>])${OBJECT}$`, "u");
/** A value that quotes such a line, or a wrapper's escaped repeat of the output. */
const NO_PREFIX = /^[-+~!#]?\s{2}| = |["`]$|%0A|\\n|::|##\[debug\]|^stdout: $/;
const CHANNEL = "STD(?:OUT|ERR)|std(?:out|err)";
/** Such as `2025-03-01T10:00:00Z`, `2025-03-01UTC10:00:00Z` and GitLab's `01O`. */
const NUMBERS = String.raw`\d[\d:.,+/TZOEms-]*(?:[A-Z]{2,4}\d[\d:.+Z-]*)?`;
/** Times, counters and the names of output channels differ from line to line. A number in a name does not. */
const VARYING = new RegExp(String.raw`${CHANNEL}|(?<=^|[\s(#=]|\[(?!\d+\]))${NUMBERS}(?![\p{L}_])`, "gu");

export const withoutColours = (text: string): string => (text.includes("\x1b") ? text.replace(COLOURS, "") : text);

function prefixOf(whole: string, landmark: RegExp): string | undefined {
  const line = whole.slice(0, MAX_PREFIX_LENGTH + 1_000);
  const step = line.search(APPLY_STEP);
  const at = line.search(landmark);
  const start = at < 0 && step > 0 ? line.slice(0, step).search(ADDRESS_AT_END) : at;
  const prefix = line.slice(0, start);
  if (start < 0 || start > MAX_PREFIX_LENGTH || NO_PREFIX.test(prefix)) return undefined;
  // A lone brace, as `jq` prints it, counts only after a time.
  return line.slice(start).trim() === "{" && !/\d:\d\d\S*\s{1,2}$/.test(prefix) ? undefined : prefix;
}

function patternOf(prefix: string): string {
  const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const words = prefix.trimEnd();
  const fixed = words.split(VARYING).map(escaped);
  // An empty line may have lost the space at the end of its prefix.
  return String.raw`${fixed.join(`(?:${CHANNEL}|${NUMBERS})`)}(?:${prefix.slice(words.length)}|\+|\s*$)`;
}

/** Each prefix by its pattern. Of those that differ only in the spaces at their end, the rest are indented lines. */
function prefixesIn(lines: string[], landmark: RegExp): [pattern: string, prefix: string][] {
  const shortest = new Map<string, string>();
  const spacesAfter = (prefix: string): number => prefix.length - prefix.trimEnd().length;
  for (const line of lines) {
    const prefix = prefixOf(line, landmark);
    if (!prefix?.trim()) continue;
    const words = patternOf(prefix.trimEnd());
    if (spacesAfter(prefix) <= spacesAfter(shortest.get(words) ?? prefix)) shortest.set(words, prefix);
    if (shortest.size > LIMITS.plansPerFile) throw tooMany("plans", LIMITS.plansPerFile);
  }
  return Array.from(shortest.values(), (prefix) => [patternOf(prefix), prefix]);
}

function labelOf(prefix: string): string {
  const words = prefix.replace(VARYING, "").replace(/\[\]|\b(?:terraform|tofu):\s*$/g, "");
  return (/\[([^\]]+)\]|prefix=(\S+)/.exec(words)?.slice(1).join("") ?? words.split(/[\t|]/)[0] ?? "").trim();
}

/** What a terminal would show of a line: a carriage return starts it again. */
function shownPart(line: string): string {
  const text = line.replace(/^\uFEFF/, "").replace(/\r{1,2}$/, "");
  return /^section_(start|end):/.test(text) ? text.slice(text.lastIndexOf("\r") + 1) : text;
}

/** Takes the colours and prefixes off a log, and sorts lines that several runs printed at the same time. */
export function streamsOf(log: string): Stream[] {
  const lines = withoutColours(log).split("\n").map(shownPart);
  const known = prefixesIn(lines, LANDMARK);
  const isExcerpt = known.length === 0 && !PLAN_LANDMARK.test(log);
  const prefixes = (isExcerpt ? prefixesIn(lines, CHANGE_HEADING) : known).sort(([a], [b]) => b.length - a.length);
  if (prefixes.length === 0) return [{ label: "", lines }];
  const anyPrefix = new RegExp(`^(?:${prefixes.map(([pattern]) => `(${pattern})`).join("|")})`);
  const streams = new Map<number, Stream>();
  for (const line of lines) {
    const match = anyPrefix.exec(line);
    const index = match ? match.indexOf(match[0], 1) - 1 : -1;
    const stream = streams.get(index) ?? { label: labelOf(prefixes[index]?.[1] ?? ""), lines: [] };
    streams.set(index, stream);
    stream.lines.push(line.slice(match?.[0].length));
  }
  return [...streams.values()];
}
