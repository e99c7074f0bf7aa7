import { RE2JS } from "re2js";
import type { Value } from "../../../model/value.ts";
import { plain, typed } from "../term.ts";
import { listType, STRING, type Type } from "../types/type.ts";
import { define, invalid, MAX_TEXT_LENGTH, onStrings, orInvalid, type TermFunction } from "./definition.ts";

interface Match {
  start: number;
  end: number;
  /** The whole match, and then each group. Null for a group that took no part. */
  groups: (string | null)[];
}

const MAX_KEPT_PATTERNS = 500;
/** Matching takes time in proportion to the size of the pattern times the length of the text. */
const MAX_WORK = 20_000_000;
const compiled = new Map<string, RE2JS>();

function compile(pattern: string): RE2JS {
  if (compiled.size > MAX_KEPT_PATTERNS) compiled.clear();
  const regex = compiled.get(pattern) ?? orInvalid(() => RE2JS.compile(pattern));
  compiled.set(pattern, regex);
  return regex;
}

function matchesOf(regex: RE2JS, input: string, limit = Number.POSITIVE_INFINITY): Match[] | undefined {
  if (regex.programSize() * input.length > MAX_WORK) return undefined;
  const matcher = regex.matcher(input);
  const found: Match[] = [];
  while (found.length < limit && matcher.find()) {
    const [start, end] = [matcher.start(), matcher.end()];
    // Go skips an empty match right after another match.
    if (start === end && (found.at(-1)?.end === start || /^[\uDC00-\uDFFF]/.test(input.charAt(start)))) continue;
    found.push({ start, end, groups: Array.from({ length: regex.groupCount() + 1 }, (_, at) => matcher.group(at)) });
  }
  return found;
}

/** A match is a string, a tuple of its groups, or an object of its named groups. */
function matchType(regex: RE2JS): Type {
  const names = Object.keys(regex.namedGroups());
  if (regex.groupCount() === 0) return STRING;
  if (names.length === 0) return { kind: "tuple", items: Array.from({ length: regex.groupCount() }, () => STRING) };
  if (names.length < regex.groupCount()) return invalid();
  return { kind: "object", fields: new Map(names.map((name) => [name, STRING])) };
}

function matchValue(regex: RE2JS, { groups }: Match): Value {
  const named = Object.entries(regex.namedGroups());
  if (named.length > 0) return Object.fromEntries(named.map(([name, at]) => [name, groups[at] ?? null]));
  return groups.length > 1 ? groups.slice(1) : (groups[0] ?? "");
}

function matching(all: boolean): TermFunction {
  return define({ parameters: [STRING, STRING] }, ([pattern, input]) => {
    if (!pattern.known || !input.known) return undefined;
    const regex = compile(String(pattern.value));
    const type = matchType(regex);
    const values = matchesOf(regex, String(input.value), all ? undefined : 1)?.map((match) => matchValue(regex, match));
    return (
      values && typed(plain(all ? values : (values[0] ?? invalid()), [pattern, input]), all ? listType(type) : type)
    );
  });
}

/** `$1x` names the group `1x`, as in Go, and a group that does not exist is empty. */
function expand(replacement: string, regex: RE2JS, { groups }: Match): string {
  return replacement.replace(
    /\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu,
    (_, braced?: string, bare?: string) => {
      const name = braced ?? bare;
      if (name === undefined) return "$";
      return groups[/^(0|[1-9]\d*)$/.test(name) ? Number(name) : (regex.namedGroups()[name] ?? -1)] ?? "";
    },
  );
}

function replace(input: string, search: string, replacement: string): string | undefined {
  if (search.length < 2 || !search.startsWith("/") || !search.endsWith("/")) {
    const pieces = search ? input.split(search) : ["", ...input, ""];
    return pieces.length * replacement.length > MAX_TEXT_LENGTH ? undefined : pieces.join(replacement);
  }
  const regex = compile(search.slice(1, -1));
  const matches = matchesOf(regex, input);
  if (!matches || (matches.length + input.length / 2) * replacement.length > MAX_TEXT_LENGTH) return undefined;
  const pieces = matches.map(
    (match, at) => input.slice(matches[at - 1]?.end ?? 0, match.start) + expand(replacement, regex, match),
  );
  return pieces.join("") + input.slice(matches.at(-1)?.end ?? 0);
}

export const PATTERN_FUNCTIONS: Record<string, TermFunction> = {
  regex: matching(false),
  regexall: matching(true),
  replace: onStrings(STRING, replace),
};
