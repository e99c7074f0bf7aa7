import { compareText } from "../../../model/collections.ts";
import { childOf, isFields, Unknown, type Value } from "../../../model/value.ts";
import { compareNumbers, fractionOf, isNumber } from "../numbers/fraction.ts";
import { generalNotation } from "../numbers/notation.ts";
import { memberType, type Type, UNSURE } from "./type.ts";

const SURROGATE = /[\uD800-\uDFFF]/;
const GO_ESCAPES: Record<string, string> = {
  "\x07": "a",
  "\b": "b",
  "\f": "f",
  "\n": "n",
  "\r": "r",
  "\t": "t",
  "\v": "v",
};
const SET_ORDER_DIGITS = 10;

/** Terraform compares strings by their bytes in UTF-8, which puts emoji after all other characters. */
export function compareStrings(a: string, b: string): number {
  if (!SURROGATE.test(a) && !SURROGATE.test(b)) return compareText(a, b);
  const padded = (text: string): string =>
    Array.from(text, (char) => String(char.codePointAt(0)).padStart(7, "0")).join("");
  return compareText(padded(a), padded(b));
}

function quoteAsGo(text: string): string {
  const escaped = text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (char) => {
    const code = char.codePointAt(0) ?? 0;
    const [letter, width] = code < 0x80 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
    return `\\${/["\\]/.test(char) ? char : (GO_ESCAPES[char] ?? letter + code.toString(16).padStart(width, "0"))}`;
  });
  return `"${escaped}"`;
}

/** The text by which Terraform orders the objects and collections in a set. */
function sortText(value: Value | undefined, type: Type): string {
  if (value instanceof Unknown) return "?";
  if (value === null || value === undefined) return "~";
  if (typeof value === "string") return quoteAsGo(value);
  if (typeof value === "boolean") return value ? "T" : "F";
  if (isNumber(value)) return generalNotation(fractionOf(value), SET_ORDER_DIGITS);
  const member = (step: string | number): string =>
    `${sortText(childOf(value, step), memberType(type, step) ?? UNSURE)};`;
  if (!isFields(value)) {
    const items = value.map((_, at) => member(at)).join("");
    return type.kind === "tuple" ? `<${items}>` : `[${items}]`;
  }
  const keys = Object.keys(value).sort(compareStrings);
  if (type.kind !== "map") return `<${keys.map(member).join("")}>`;
  return `{${keys.map((key) => `${quoteAsGo(key)}:${member(key)}`).join("")}}`;
}

/** Compares values of one type as a set orders them: known values first, then unknown ones, then null. */
export function setOrder(element: Type): (a: Value, b: Value) => number {
  const texts = new Map<Value, string>();
  const textOf = (value: Value): string =>
    texts.get(value) ?? texts.set(value, sortText(value, element)).get(value) ?? "";
  const rank = (value: Value): number => (value === null ? 2 : Number(value instanceof Unknown));
  return (a, b) => {
    if (rank(a) + rank(b) > 0) return rank(a) - rank(b);
    if (typeof a === "string" && typeof b === "string") return compareStrings(a, b);
    return isNumber(a) && isNumber(b) ? compareNumbers(a, b) : compareStrings(textOf(a), textOf(b));
  };
}

/** Whether making a set of these values would leave them as they are. */
export function isInSetOrder(values: Value[], element: Type): boolean {
  const compare = setOrder(element);
  return values.every((value, at) => at === 0 || compare(values[at - 1] ?? null, value) < 0);
}
