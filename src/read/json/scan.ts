import { LIMITS } from "../../model/limits.ts";
import { ExactNumber } from "../../model/value.ts";
import { DECIMAL, numberFromDecimal, SAFE_DIGITS } from "../numbers.ts";
import { cutOff, tooDeep, tooMany } from "../refusals.ts";
import type { JsonObject } from "./shape.ts";

/*
 * JSON.parse does the parsing. One pass before it finds what it cannot: where a document ends inside a log, whether it
 * is within the limits, which numbers would be rounded, and where each section lies, so that unused ones are skipped.
 */

interface Span {
  start: number;
  end: number;
  /** Start and end of each number that a double cannot hold. */
  exactNumbers: [number, number][];
  parts: number;
  /** For a list that is not empty, its length. */
  items: number;
}

export interface ScannedObject {
  end: number;
  members: Map<string, Span>;
}

const QUOTE = 0x22;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const BACKSLASH = 0x5c;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

/** The position of the quote that closes the string opened at `start`. */
function closingQuote(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text.charCodeAt(at - 1 - slashes) === BACKSLASH) slashes++;
    if (slashes % 2 === 0) return at;
  }
  throw cutOff();
}

function numberEnd(text: string, start: number): number {
  let end = start + 1;
  while (isDigit(text.charCodeAt(end)) || text.charCodeAt(end) === POINT) end++;
  return end;
}

function wouldRound(text: string, start: number, end: number): boolean {
  const digits = text.slice(start, end);
  const nearExponent = /[eE+]/.test(text.charAt(start - 1) + text.charAt(end));
  return !nearExponent && DECIMAL.test(digits) && numberFromDecimal(digits) instanceof ExactNumber;
}

/** Runs to the comma or bracket that ends the value at `start`. */
function scanValue(text: string, start: number, allowedParts: number): Span {
  const exactNumbers: [number, number][] = [];
  let depth = 0;
  let parts = 1;
  let items = 1;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else if (code === COMMA) {
      if (depth === 0) return { start, end: at, exactNumbers, parts, items };
      if (depth === 1) items++;
      if (++parts > allowedParts) throw tooMany("values", LIMITS.parts);
    } else if (code === OPEN_OBJECT || code === OPEN_LIST) {
      parts++;
      if (++depth > LIMITS.documentNesting) throw tooDeep(LIMITS.documentNesting);
    } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
      if (depth-- === 0) return { start, end: at, exactNumbers, parts, items };
    } else if (isDigit(code) || code === MINUS) {
      const end = numberEnd(text, at);
      if (end - at > SAFE_DIGITS && wouldRound(text, at, end)) exactNumbers.push([at, end]);
      at = end - 1;
    }
  }
  throw cutOff();
}

const MEMBER_NAME = /\s*"([^"\n]*)"\s*:/y;
const EMPTY_OBJECT = /\{\s*\}/y;
/** A plan has some fifteen. */
const MAX_MEMBERS = 10_000;

/** Finds the members of the object that opens at `start`. */
export function scanObject(text: string, start: number): ScannedObject {
  const members = new Map<string, Span>();
  EMPTY_OBJECT.lastIndex = start;
  if (EMPTY_OBJECT.test(text)) return { end: EMPTY_OBJECT.lastIndex, members };
  let allowedParts: number = LIMITS.parts;
  let at = start;
  for (let count = 1; count === 1 || text[at] === ","; count++) {
    if (count > MAX_MEMBERS) throw tooMany("top-level fields", MAX_MEMBERS);
    MEMBER_NAME.lastIndex = at + 1;
    const name = MEMBER_NAME.exec(text)?.[1];
    if (name === undefined) throw cutOff();
    const span = scanValue(text, MEMBER_NAME.lastIndex, allowedParts);
    // A slice would keep the whole text alive for as long as the name is used.
    members.set(String(parse(`"${name}"`)), span);
    allowedParts -= span.parts;
    at = span.end;
  }
  if (text[at] !== "}") throw cutOff();
  return { end: at + 1, members };
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The engine's own message quotes the text, which may be a secret.
    throw cutOff();
  }
}

/** Random, so that no string in a file can pass for a number. */
const NUMBER_MARK = `number-${Math.random()}:`;

function reviveNumbers(json: unknown): unknown {
  if (typeof json === "string") {
    return json.startsWith(NUMBER_MARK) ? new ExactNumber(json.slice(NUMBER_MARK.length)) : json;
  }
  if (typeof json !== "object" || json === null) return json;
  const parent = json as JsonObject;
  for (const key of Object.keys(parent)) parent[key] = reviveNumbers(parent[key]);
  return parent;
}

function parseSpan(text: string, { start, end, exactNumbers }: Span): unknown {
  if (exactNumbers.length === 0) return parse(text.slice(start, end));
  let marked = "";
  let at = start;
  for (const [from, to] of exactNumbers) {
    marked += `${text.slice(at, from)}"${NUMBER_MARK}${text.slice(from, to)}"`;
    at = to;
  }
  return reviveNumbers(parse(marked + text.slice(at, end)));
}

/** Numbers that a double cannot hold come out as `ExactNumber`. The member named `skip` comes out as null. */
export function parseMembers(text: string, { members }: ScannedObject, skip?: string): JsonObject {
  return Object.fromEntries([...members].map(([name, span]) => [name, name === skip ? null : parseSpan(text, span)]));
}

/** Parses text that holds one object. */
export function parseObject(text: string): JsonObject {
  const start = text.search(/\S/);
  if (text[start] !== "{") throw cutOff();
  return parseMembers(text, scanObject(text, start));
}
