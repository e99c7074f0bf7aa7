import type { Path } from "../model/path.ts";
import { childOf, type Fields, isEmpty, isFields, scalarText, Unknown, type Value } from "../model/value.ts";
import { fitsPieces } from "../model/wildcards.ts";
import { HOLE, isBlockValue } from "./evaluate/term.ts";
import { parseStructure, parseYamlStructure } from "./structure.ts";

/** `maybe`: the known parts match, and the rest cannot be compared. */
export type Agreement = "yes" | "maybe" | "no";

const MAX_PAIRED_ITEMS = 200;

function all(verdicts: Iterable<Agreement>): Agreement {
  let result: Agreement = "yes";
  for (const verdict of verdicts) {
    if (verdict === "no") return verdict;
    if (verdict === "maybe") result = verdict;
  }
  return result;
}

function textAgrees(expected: string, actual: string): Agreement {
  // Source is read with LF line endings, but a plan made from CRLF files keeps them in heredocs.
  if (expected === actual || expected === actual.replaceAll("\r\n", "\n")) return "yes";
  if (expected.includes(HOLE) && fitsPieces(expected.split(HOLE), actual)) return "maybe";
  const [json, otherJson] = [parseStructure(expected), parseStructure(actual)];
  if (json && otherJson) return agrees(json, otherJson);
  const yaml = expected.includes("\n") ? parseYamlStructure(expected) : undefined;
  return yaml && agrees(yaml, parseYamlStructure(actual)) !== "no" ? "maybe" : "no";
}

/** Takes the first item that agrees in this way out of `left`, and says whether there was one. */
export function takeAgreeing(left: Value[], item: Value | undefined, wanted: Agreement): boolean {
  const at = left.findIndex((other) => agrees(item, other) === wanted);
  return at >= 0 && left.splice(at, 1).length > 0;
}

/** In any order, since a set cannot be told from a list. */
function itemsAgree(expected: Value[], actual: Value[]): Agreement {
  if (expected.length !== actual.length) return "no";
  const inOrder = all(expected.map((item, index) => agrees(item, actual[index])));
  if (inOrder !== "no") return inOrder;
  if (expected.length > MAX_PAIRED_ITEMS) return "maybe";
  const left = [...actual];
  const vague = expected
    .filter((item) => !takeAgreeing(left, item, "yes"))
    .sort((a, b) => Number(a instanceof Unknown) - Number(b instanceof Unknown));
  return vague.every((item) => takeAgreeing(left, item, "maybe")) ? "maybe" : "no";
}

function fieldsAgree(expected: Fields, actual: Fields): Agreement {
  const isBlock = isBlockValue(expected);
  const keys = new Set([...Object.keys(expected), ...(isBlock ? [] : Object.keys(actual))]);
  const set = [...keys].filter((key) => !isBlock || childOf(expected, key) !== null);
  return all(set.map((key) => agrees(childOf(expected, key), childOf(actual, key))));
}

/**
 * Holds an evaluated value, holes and all, against one that a provider stored. It forgives what providers normalise:
 * types of scalars, null for empty, order, a list of one, and the layout of JSON.
 */
export function agrees(expected: Value | undefined, actual: Value | undefined): Agreement {
  if (expected instanceof Unknown || actual instanceof Unknown || expected === HOLE) return "maybe";
  if (expected === actual || (isEmpty(expected) && isEmpty(actual))) return "yes";
  if (Array.isArray(expected)) return itemsAgree(expected, Array.isArray(actual) ? actual : [actual ?? null]);
  if (Array.isArray(actual)) return itemsAgree([expected ?? null], actual);
  if (isFields(expected)) return isFields(actual) ? fieldsAgree(expected, actual) : "no";
  const [text, otherText] = [scalarText(expected), scalarText(actual)];
  return text === undefined || otherText === undefined ? "no" : textAgrees(text, otherText);
}

const DIGEST = /^[\da-f]{32,}$/;

/** Some providers store a digest in place of what they are given. */
export function isDigestOf(stored: Value | undefined, given: Value | undefined): boolean {
  return DIGEST.test(scalarText(stored) ?? "") && !DIGEST.test(scalarText(given) ?? "");
}

/** Like `valueAt`, but a path may go on into a JSON or YAML document. */
export function valueInside(value: Value | undefined, path: Path): Value | undefined {
  return path.reduce((part, step) => childOf(parseStructure(part) ?? parseYamlStructure(part) ?? part, step), value);
}
