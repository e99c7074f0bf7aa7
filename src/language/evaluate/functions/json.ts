import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { quoteJson } from "../../../model/spellings.ts";
import { isFields, scalarText, Unknown, type Value } from "../../../model/value.ts";
import { isUnknown } from "../access.ts";
import { parseFraction, WRITTEN_BITS } from "../numbers/fraction.ts";
import { shortestNumber } from "../numbers/notation.ts";
import { coreOf, encoded, HOLE, partsOf, type Term } from "../term.ts";
import { compareStrings } from "../types/order.ts";
import { STRING } from "../types/type.ts";
import { define, invalid, NULLABLE, onStrings, type TermFunction } from "./definition.ts";

const MAX_NESTING = 100;

/** As Terraform's `jsonencode` writes it: keys sorted and HTML's characters escaped. */
export function encodeJson(value: Value): string {
  if (value instanceof Unknown) return quoteJson(HOLE);
  if (Array.isArray(value)) return `[${value.map(encodeJson).join(",")}]`;
  if (!isFields(value)) return typeof value === "string" ? quoteJson(value) : (scalarText(value) ?? "null");
  const entries = Object.entries(value).sort(([a], [b]) => compareStrings(a, b));
  return `{${entries.map(([key, field]) => `${quoteJson(key)}:${encodeJson(field)}`).join(",")}}`;
}

/** Whether it holds a number or bool that Terraform may have converted to a string, and would then put in quotes. */
export function hasOpenScalar(term: Term): boolean {
  const core = coreOf(term);
  if (core.kind === "object" || core.kind === "list") return partsOf(core).some(hasOpenScalar);
  return core.type?.kind === "unsure" && typeof core.value !== "string" && scalarText(core.value) !== undefined;
}

/** Keeps every digit of a number, which `JSON.parse` does not. */
function valueOfNode(node: Node, source: string, depth: number): Value {
  if (depth > MAX_NESTING) throw new RangeError();
  const children = node.children ?? [];
  const inner = (child: Node | undefined): Value => (child ? valueOfNode(child, source, depth + 1) : null);
  if (node.type === "array") return children.map(inner);
  if (node.type === "object")
    return Object.fromEntries(
      children.map((entry) => [String(inner(entry.children?.[0])), inner(entry.children?.[1])]),
    );
  if (node.type !== "number") return node.type === "string" ? node.value.normalize() : node.value;
  return decodeNumber(source.slice(node.offset, node.offset + node.length));
}

/** Throws a RangeError for an exponent that is too large to work with. */
export function decodeNumber(spelled: string): Value {
  if (/^-?\d{1,15}$/.test(spelled)) return Number(spelled);
  const fraction = parseFraction(spelled);
  if (!fraction) throw new RangeError();
  return shortestNumber(fraction, WRITTEN_BITS);
}

/** Gives up on a document that is nested too deeply, or that holds a number out of all range. */
export function withinRange(decode: () => Value | undefined): Value | undefined {
  try {
    return decode();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function jsondecode(source: string): Value | undefined {
  return withinRange(() => {
    const errors: ParseError[] = [];
    const root = parseTree(source, errors, { disallowComments: true });
    return root && errors.length === 0 ? valueOfNode(root, source, 0) : invalid();
  });
}

export const JSON_FUNCTIONS: Record<string, TermFunction> = {
  jsonencode: define({ parameters: [NULLABLE], result: STRING }, ([term]) =>
    isUnknown(term) || hasOpenScalar(term) ? undefined : encoded(term, "json", encodeJson(term.value)),
  ),
  jsondecode: onStrings(undefined, jsondecode),
};
