import { quoteJson } from "../../../model/spellings.ts";
import { scalarText } from "../../../model/value.ts";
import { isUnknown, knownText, orderedItemsOf, shapeOf } from "../access.ts";
import { floatOf } from "../numbers/arithmetic.ts";
import { fractionOf, isNumber, magnitude } from "../numbers/fraction.ts";
import { exponentNotation, fixedNotation, generalNotation } from "../numbers/notation.ts";
import { required } from "../operators.ts";
import { gap, hasFailed, list, plain, type Term, text, undecided } from "../term.ts";
import { typeOf } from "../types/infer.ts";
import { BOOL, hasKeys, isPrimitive, listType, NUMBER, STRING, type Type } from "../types/type.ts";
import { define, invalid, NULLABLE, type TermFunction } from "./definition.ts";
import { encodeJson, hasOpenScalar } from "./json.ts";
import { charactersOf } from "./strings.ts";

interface Verb {
  flags: string;
  width: number;
  precision?: number;
  mode: string;
}

const VERB = /^%([0#\-+ ]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z])$/;
const BASES: Record<string, [base: number, prefix: string]> = {
  b: [2, "0b"],
  d: [10, ""],
  o: [8, "0"],
  x: [16, "0x"],
  X: [16, "0x"],
};
const MAX_WIDTH = 1000;
const DEFAULT_PRECISION = 6;

function valueAs(term: Term, type: Type): Term {
  const converted = required(term, type);
  return hasFailed(converted) ? invalid() : converted;
}

function padText(spelled: string, { flags, width }: Verb): string {
  const padding = (flags.includes("0") ? "0" : " ").repeat(width && Math.max(0, width - charactersOf(spelled).length));
  return flags.includes("-") ? spelled + padding : padding + spelled;
}

function padNumber(
  isNegative: boolean,
  prefix: string,
  digits: string,
  { flags, width }: Verb,
  takesZeros: boolean,
): string {
  const sign = isNegative ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  if (takesZeros) return sign + prefix + digits.padStart(width - sign.length - prefix.length, "0");
  return flags.includes("-") ? (sign + prefix + digits).padEnd(width) : (sign + prefix + digits).padStart(width);
}

function formatInteger(term: Term, verb: Verb, [base, prefix]: [number, string]): string {
  const { flags, precision, mode } = verb;
  const [numerator, denominator] = floatOf(term);
  if (numerator % denominator !== 0n) return invalid();
  if (precision === 0 && numerator === 0n) return "";
  const digits = magnitude(numerator / denominator)
    .toString(base)
    .padStart(precision ?? 0, "0");
  const takesZeros = flags.includes("0") && !flags.includes("-") && precision === undefined;
  const spelled = padNumber(numerator < 0n, flags.includes("#") ? prefix : "", digits, verb, takesZeros);
  return mode === "X" ? spelled.toUpperCase() : spelled;
}

/** As `%g` writes a number with all its digits. */
function shortestGeneral({ value }: Term): string {
  const digits = scalarText(value)?.replace(/^[-0.]+|\./g, "").length || 1;
  return isNumber(value) ? generalNotation(fractionOf(value), Math.max(digits, 1), DEFAULT_PRECISION) : invalid();
}

function formatFloat(term: Term, verb: Verb): string {
  const { flags, precision, mode } = verb;
  const notation = { e: exponentNotation, f: fixedNotation }[mode.toLowerCase()];
  const general = (): string =>
    precision === undefined ? shortestGeneral(term) : generalNotation(floatOf(term), precision || 1);
  const spelled = notation ? notation(floatOf(term), precision ?? DEFAULT_PRECISION) : general();
  const digits = (mode < "a" ? spelled.toUpperCase() : spelled).replace("-", spelled.startsWith("-") ? "" : "-");
  return padNumber(spelled.startsWith("-"), "", digits, verb, flags.includes("0") && !flags.includes("-"));
}

function formatAny(term: Term, verb: Verb): string | undefined {
  if (hasOpenScalar(term)) return undefined;
  const isBare = !verb.flags.includes("#");
  if (isBare && typeof term.value === "string") return padText(term.value, verb);
  return padText(isBare && isNumber(term.value) ? shortestGeneral(term) : encodeJson(term.value), verb);
}

function spell(term: Term, verb: Verb): string | undefined {
  const { mode, precision } = verb;
  if (verb.width > MAX_WIDTH || (precision ?? 0) > MAX_WIDTH) return undefined;
  if (mode === "v") return formatAny(term, verb);
  if (mode === "t") return String(valueAs(term, BOOL).value);
  if ("eEfgG".includes(mode)) return formatFloat(valueAs(term, NUMBER), verb);
  if (mode !== "s" && mode !== "q") return formatInteger(valueAs(term, NUMBER), verb, BASES[mode] ?? invalid());
  const whole = String(valueAs(term, STRING).value);
  const cut = precision ? charactersOf(whole).slice(0, precision).join("") : whole;
  return padText(mode === "q" ? quoteJson(cut) : cut, verb);
}

/** A string that goes in as it is stays a part of its own, holes and all. */
function formatPiece(piece: string, verb: Verb, term: Term, pattern: Term): Term {
  if (/^%(\[\d+\])?[sv]$/.test(piece) && (typeof term.value === "string" || isUnknown(term))) return term;
  const spelled = term.known ? spell(term, verb) : undefined;
  return spelled === undefined
    ? undecided([term, pattern])
    : plain(spelled, piece.length > 2 ? [term, pattern] : [term]);
}

function format(pattern: Term, terms: Term[]): Term | undefined {
  const pieces = knownText(pattern)?.split(/(%[^a-zA-Z%]*[a-zA-Z%]?)/);
  let [position, highest] = [0, 0];
  const parts = pieces?.map((piece, at) => {
    if (at % 2 === 0 || piece === "%%") return plain(at % 2 === 0 ? piece : "%", [pattern]);
    const [, flags = "", width = "0", precision, explicit, mode = ""] = VERB.exec(piece) ?? invalid();
    position = explicit ? Number(explicit) : position + 1;
    highest = Math.max(highest, position);
    const verb = {
      flags,
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision),
      mode,
    };
    return formatPiece(piece, verb, terms[position - 1] ?? invalid(), pattern);
  });
  return parts && (highest < terms.length ? invalid() : text(parts));
}

function formatlist([pattern]: [Term], terms: Term[]): Term | undefined {
  const isOneValue = (term: Term): boolean =>
    isUnknown(term) ? isPrimitive(typeOf(term)) || hasKeys(typeOf(term)) : !Array.isArray(term.value);
  const lists = terms.filter((term) => !isOneValue(term));
  const columns = new Map(lists.map((term) => [term, orderedItemsOf(term)]));
  if (!pattern.known || [...columns.values()].includes(undefined)) return undefined;
  const lengths = new Set(Array.from(columns.values(), (items) => items?.length));
  const [length = 1] = lengths.size > 1 ? invalid() : lengths;
  const rows = Array.from({ length }, (_, at) => {
    const row = terms.map((term) => columns.get(term)?.[at] ?? term);
    return format(pattern, row) ?? gap(row);
  });
  return list(rows, lists.map(shapeOf));
}

export const FORMAT_FUNCTIONS: Record<string, TermFunction> = {
  format: define({ parameters: [STRING], rest: NULLABLE, result: STRING }, ([pattern], terms) =>
    format(pattern, terms),
  ),
  formatlist: define({ parameters: [STRING], rest: NULLABLE, result: listType(STRING) }, formatlist),
};
