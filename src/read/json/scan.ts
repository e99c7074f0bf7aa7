import { LIMITS } from "../../model/limits.ts";
import { ExactNumber } from "../../model/value.ts";
import { DECIMAL, numberFromDecimal, SAFE_DIGITS } from "../numbers.ts";
import { cutOff, jsonTooLarge, tooDeep, tooMany } from "../refusals.ts";

/*
 * JSON.parse does the parsing. One pass before it finds what it cannot: where a document ends inside a log, whether it
 * is within the limits, which numbers would be rounded, and where each section lies, so that unused ones are skipped.
 */

export interface Span {
  start: number;
  end: number;
  /** What JSON.parse must not see: numbers that a double cannot hold, and objects that are parsed only if asked for. */
  cuts: Cut[];
  parts: number;
  /** For a list that is not empty, its length. */
  items: number;
}

type Cut = { start: number; end: number; isNumber: true } | Span;

export interface ScannedObject {
  end: number;
  members: Map<string, Span>;
}

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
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

/** Whether the object that opens at `at`, as the value of a key, is skipped and parsed only on demand. */
type PutsOff = (text: string, at: number, depth: number) => boolean;

/** Most of a large plan's JSON is the values of unchanged objects. In a change, they are the objects at depth 3. */
const PUT_OFF = new Map<string, PutsOff>([
  ["resource_changes", (_text, _at, depth) => depth === 3],
  ["prior_state", (text, at, depth) => depth > 1 && !text.endsWith('"root_module":', at)],
]);

/** Runs to the comma or bracket that ends the value at `start`. */
function scanValue(text: string, start: number, allowedParts: number, putsOff?: PutsOff): Span {
  const cuts: Cut[] = [];
  let depth = 0;
  let parts = 1;
  let items = 1;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      // Few strings hold a quote, and a call for each of the others takes a third of the scan's time.
      const next = text.indexOf('"', at + 1);
      at = next < 0 || text.charCodeAt(next - 1) === BACKSLASH ? closingQuote(text, at) : next;
    } else if (code === COMMA) {
      if (depth === 0) return { start, end: at, cuts, parts, items };
      if (depth === 1) items++;
      if (++parts > allowedParts) throw jsonTooLarge(tooMany("values", LIMITS.parts));
    } else if (code === OPEN_OBJECT && putsOff && text.charCodeAt(at - 1) === COLON && putsOff(text, at, depth)) {
      const inner = scanValue(text, at, allowedParts - parts);
      cuts.push(inner);
      parts += inner.parts - 1;
      at = inner.end - 1;
    } else if (code === OPEN_OBJECT || code === OPEN_LIST) {
      parts++;
      if (++depth > LIMITS.documentNesting) throw tooDeep(LIMITS.documentNesting);
    } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
      if (depth-- === 0) return { start, end: at, cuts, parts, items };
    } else if (isDigit(code) || code === MINUS) {
      const end = numberEnd(text, at);
      if (end - at > SAFE_DIGITS && wouldRound(text, at, end)) cuts.push({ start: at, end, isNumber: true });
      at = end - 1;
    }
  }
  throw cutOff();
}

const MEMBER_NAME = /\s*"([^"\n]*)"\s*:/y;
const EMPTY_OBJECT = /\{\s*\}/y;
/** A plan has about fifteen. */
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
    const span = scanValue(text, MEMBER_NAME.lastIndex, allowedParts, PUT_OFF.get(name));
    members.set(name, span);
    allowedParts -= span.parts;
    at = span.end;
  }
  if (text[at] !== "}") throw cutOff();
  return { end: at + 1, members };
}
