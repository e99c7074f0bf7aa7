import { isFields, scalarText, Unknown, type Value } from "../../../model/value.ts";
import { HOLE } from "../term.ts";
import { compareStrings } from "../types/order.ts";

/* Terraform's YAML has to match to the byte, since it is often hashed or encoded again. No library writes it so. */

const LINE_WIDTH = 80;
const MAX_KEY_BYTES = 128;
/** Terraform escapes all else, emoji included. */
const UNPRINTABLE = /[^\n -~\u00A0-\u2027\u202A-\uD7FF\uE000-\uFEFE\uFF00-\uFFFD]/u;
const ESCAPES: Record<string, string> = {
  '"': '"',
  "\\": "\\",
  "\0": "0",
  "\x07": "a",
  "\b": "b",
  "\t": "t",
  "\n": "n",
  "\v": "v",
  "\f": "f",
  "\r": "r",
  "\x1B": "e",
  "\x85": "N",
  "\u2028": "L",
  "\u2029": "P",
};

function escaped(char: string): string {
  if (ESCAPES[char]) return `\\${ESCAPES[char]}`;
  if (!UNPRINTABLE.test(char)) return char;
  const code = char.codePointAt(0) ?? 0;
  const [letter, width] = code < 0x100 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
  return `\\${letter}${code.toString(16).toUpperCase().padStart(width, "0")}`;
}

/** A string in quotes, which goes on in a new line at the first space past the line's width. */
function quoted(text: string, startColumn: number, indent: number): string {
  const chars = [...text];
  let [result, column] = ['"', startColumn + 1];
  for (const [at, char] of chars.entries()) {
    const breaks = char === " " && chars[at - 1] !== " " && column > LINE_WIDTH && at > 0 && at < chars.length - 1;
    const piece = breaks ? " ".repeat(indent) + (chars[at + 1] === " " ? "\\" : "") : escaped(char);
    result += breaks ? `\n${piece}` : piece;
    column = (breaks ? 0 : column) + piece.length;
  }
  return `${result}"`;
}

function literalBlock(text: string, indent: number): string {
  const chomping = !text.endsWith("\n") ? "-" : text === "\n" || text.endsWith("\n\n") ? "+" : "";
  const lines = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => line && " ".repeat(indent) + line);
  return [`|${/^[ \n]/.test(text) ? "2" : ""}${chomping}`, ...lines].join("\n");
}

/** `column` is where the value starts, and `indent` where its further lines do. */
function scalar(value: Value, column: number, indent: number): string {
  if (Array.isArray(value) || isFields(value)) return Array.isArray(value) ? "[]" : "{}";
  const text = value instanceof Unknown ? HOLE : value;
  if (typeof text !== "string") return scalarText(text) ?? "null";
  const isBlock = text.includes("\n") && !UNPRINTABLE.test(text) && !/ (\n|$)/.test(text);
  return isBlock ? literalBlock(text, indent) : quoted(text, column, indent);
}

const hasMembers = (value: Value): boolean =>
  (Array.isArray(value) || isFields(value)) && Object.keys(value).length > 0;

/** The lines of a collection, of which the first is not indented. */
function collection(value: Value, indent: number): string {
  const newLine = (width: number): string => `\n${" ".repeat(width)}`;
  if (Array.isArray(value)) {
    const item = (part: Value): string =>
      hasMembers(part) ? collection(part, indent + 2) : scalar(part, indent + 2, indent + 2);
    return value.map((part) => `- ${item(part)}`).join(newLine(indent));
  }
  const entries = Object.entries<Value>(isFields(value) ? value : {}).sort(([a], [b]) => compareStrings(a, b));
  const lines = entries.map(([key, field]) => {
    if (/[\r\n\x85\u2028\u2029]/.test(key) || new TextEncoder().encode(key).length > MAX_KEY_BYTES)
      throw new RangeError();
    const head = `"${Array.from(key, escaped).join("")}":`;
    const inner = Array.isArray(field) ? indent : indent + 2;
    if (hasMembers(field)) return head + newLine(inner) + collection(field, inner);
    return `${head} ${scalar(field, indent + head.length + 1, indent + 2)}`;
  });
  return lines.join(newLine(indent));
}

/** Throws a RangeError for a key that is very long or has several lines. */
export function encodeYaml(value: Value): string {
  if (hasMembers(value)) return `${collection(value, 0)}\n`;
  const isPlain = value === null || (typeof value !== "string" && scalarText(value) !== undefined);
  return `${scalar(value, 0, 2)}\n${isPlain ? "...\n" : ""}`;
}
