import { stringify } from "yaml";
import { compareText } from "../../../model/collections.ts";
import { quoteJson } from "../../../model/spellings.ts";
import { ExactNumber, isFields, Unknown, type Value } from "../../../model/value.ts";
import { isUnknown, itemsOf, knownText, shapeOf } from "../access.ts";
import { encoded, HOLE, plain, type Term, text } from "../term.ts";
import type { TermFunction } from "./collections.ts";

/** As Terraform's `jsonencode` writes it: keys sorted and HTML's characters escaped. */
function encodeJson(value: Value): string {
  if (value instanceof Unknown) return quoteJson(HOLE);
  if (value instanceof ExactNumber) return value.text;
  if (Array.isArray(value)) return `[${value.map(encodeJson).join(",")}]`;
  if (!isFields(value)) return typeof value === "string" ? quoteJson(value) : JSON.stringify(value);
  const entries = Object.entries(value).sort(([a], [b]) => compareText(a, b));
  return `{${entries.map(([key, field]) => `${quoteJson(key)}:${encodeJson(field)}`).join(",")}}`;
}

function join([separatorTerm, ...lists]: Term[]): Term | undefined {
  const separator = knownText(separatorTerm);
  const items = lists.map(itemsOf);
  if (!separatorTerm || separator === undefined || !items.every((found) => !!found)) return undefined;
  const parts = items.flat().flatMap((item, index) => (index === 0 ? [item] : [separatorTerm, item]));
  const list = lists.length === 1 && separator ? lists[0] : undefined;
  return text(parts, lists.map(shapeOf), list && { list, separator });
}

function formatVerb(verb: string, term: Term | undefined): Term | undefined {
  if (!term?.known || /^%[sv]$/.test(verb)) return term;
  const spelled = knownText(term);
  if (verb === "%q" && spelled !== undefined) return plain(quoteJson(spelled), [term]);
  const width = /^%(0\d{1,2})?d$/.exec(verb);
  return width && spelled && /^\d+$/.test(spelled)
    ? plain(spelled.padStart(Number(width[1] ?? 0), "0"), [term])
    : undefined;
}

function format([pattern, ...terms]: Term[]): Term | undefined {
  const pieces = knownText(pattern)?.split(/(%[^a-zA-Z%]*[a-zA-Z%])/);
  if (!pattern || !pieces || terms.some((term) => term.known && knownText(term) === undefined)) return undefined;
  const parts = pieces.map((piece, index) => {
    if (index % 2 === 0 || piece === "%%") return plain(index % 2 === 0 ? piece : "%", [pattern]);
    return formatVerb(piece, terms.shift());
  });
  return parts.every((part) => !!part) ? text(parts) : undefined;
}

/** Functions that make text and keep its holes. */
export const ENCODING_FUNCTIONS: Record<string, TermFunction> = {
  join,
  format,
  jsonencode: ([term]) => (term && !isUnknown(term) ? encoded(term, "json", encodeJson(term.value)) : undefined),
  yamlencode: ([term]) =>
    term && !isUnknown(term) ? encoded(term, "yaml", stringify(JSON.parse(encodeJson(term.value)))) : undefined,
};
