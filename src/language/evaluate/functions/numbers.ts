import { scalarText } from "../../../model/value.ts";
import { numberFromDecimal } from "../../../read/numbers.ts";
import { arithmetic, bitsOf, counted, floatOf, negated, numberTerm } from "../numbers/arithmetic.ts";
import {
  COUNTED_BITS,
  compareFractions,
  DOUBLE_BITS,
  fractionOf,
  isNumber,
  type Numeric,
} from "../numbers/fraction.ts";
import { shortestNumber } from "../numbers/notation.ts";
import { binary, required } from "../operators.ts";
import { type Core, coreOf, gap, hasFailed, list, Mark, plain, type Term } from "../term.ts";
import { ANY, listType, NUMBER } from "../types/type.ts";
import { define, invalid, type TermFunction, wholeNumber } from "./definition.ts";
import { itemsOfCollection } from "./lists.ts";

const MAX_RANGE = 1024;
const MAX_DIGITS = 150;
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ESTIMATE_ERROR = 1e-12;

/** By the operands of the call, which every copy of its result shares. */
const estimates = new WeakMap<readonly Term[], number>();

const compare = (a: Term, b: Term): number => compareFractions(floatOf(a), floatOf(b));
const signOf = (term: Term): number => compare(term, plain(0));
const numberIn = ({ value }: Term): Numeric => (isNumber(value) ? value : invalid());
const doubleIn = (term: Term): number => {
  const number = numberIn(term);
  return typeof number === "number" ? number : Number(number.text);
};

/** A function of this many known numbers, or of more if `rest` is set. */
function onNumbers(
  count: number,
  run: (first: Term, ...others: Term[]) => Term | undefined,
  rest = false,
): TermFunction {
  const parameters = Array.from({ length: count }, () => NUMBER);
  return define({ parameters, rest: rest ? NUMBER : undefined, result: NUMBER }, (fixed, further) => {
    const [first = invalid(), ...others] = [...fixed, ...further];
    return first.known && others.every(({ known }) => known) ? run(first, ...others) : undefined;
  });
}

function rounding(direction: 1n | -1n): TermFunction {
  return define({ parameters: [NUMBER], result: NUMBER }, ([term]) => {
    const estimate = estimates.get(coreOf(term).from);
    if (!term.known && estimate === undefined) return undefined;
    const [numerator, denominator] = estimate === undefined ? floatOf(term) : fractionOf(estimate);
    const whole = numerator / denominator + ((numerator % denominator) * direction > 0n ? direction : 0n);
    const rounded = numberTerm(numberFromDecimal(String(whole)), term.known ? bitsOf(term) : DOUBLE_BITS, [term]);
    if (!term.known) rounded.marks &= ~(Mark.gaveUp | Mark.mayFail);
    return rounded;
  });
}

function extreme(direction: 1 | -1): TermFunction {
  const pick = (...terms: Term[]): Term => {
    const best = terms.reduce((a, b) => (compare(b, a) === direction ? b : a));
    return numberTerm(numberIn(best), bitsOf(best), terms);
  };
  return onNumbers(1, pick, true);
}

/**
 * The last bit of a power or logarithm differs between Go and JavaScript, and between processors. So an inexact result
 * stays unknown, but `ceil` and `floor` can still use its estimate.
 */
function double(value: number, isExact: boolean, from: Term[]): Term {
  if (Number.isNaN(value)) return invalid();
  if (isExact) return numberTerm(shortestNumber(fractionOf(value), DOUBLE_BITS), DOUBLE_BITS, from);
  const term: Core = { ...gap(from, Mark.gaveUp), type: NUMBER };
  if (Math.abs(value - Math.round(value)) > Math.abs(value) * ESTIMATE_ERROR) estimates.set(term.from, value);
  return term;
}

function pow(base: Term, exponent: Term = invalid()): Term {
  const [a, b] = [doubleIn(base), doubleIn(exponent)];
  if (b === 0.5) return double(Math.sqrt(a), a < Number.MAX_SAFE_INTEGER, [base, exponent]);
  const power = a ** Math.abs(b);
  const isExact = [a, b, power].every(Number.isSafeInteger) && (b >= 0 || (power !== 0 && Math.abs(power) < 2 ** 20));
  return double(b < 0 ? 1 / power : power, isExact, [base, exponent]);
}

function log(number: Term, base: Term = invalid()): Term {
  const [a, b] = [doubleIn(number), doubleIn(base)];
  const isExact = b > 1 && (a === 1 || a === b || (b === 2 && a === 2 ** Math.round(Math.log2(a))));
  return double(Math.log(a) / Math.log(b), isExact && a > 0, [number, base]);
}

function sum([collection]: [Term]): Term | undefined {
  const items = itemsOfCollection(collection)?.map((item) => required(item, NUMBER));
  if (items && (items.length === 0 || items.some(hasFailed))) return invalid();
  const total = collection.known ? items?.reduce((a, b) => (a.known ? arithmetic("+", a, b) : a)) : undefined;
  return total?.known ? numberTerm(numberIn(total), bitsOf(total), [collection]) : undefined;
}

function range(terms: Term[]): Term | undefined {
  if (terms.length === 0 || terms.length > 3) return invalid();
  if (!terms.every(({ known }) => known)) return undefined;
  const [start = invalid(), end = invalid(), given] = terms.length === 1 ? [counted(0), ...terms] : terms;
  const step = given ?? counted(compare(end, start) < 0 ? -1 : 1);
  const direction = signOf(step) < 0 ? -1 : 1;
  if (compare(start, end) === direction) return invalid();
  const items: Term[] = [];
  for (let next = start; compare(end, next) === direction; next = binary("+", items.at(-1) ?? start, step)) {
    if (items.length === MAX_RANGE) return invalid();
    if (!next.known) return undefined;
    // The end decides how many items there are, but not their values.
    items.push(numberTerm(numberIn(next), bitsOf(next), given ? [start, given] : [start]));
  }
  return list(items, terms);
}

function parseint([spelled, radix]: [Term, Term]): Numeric | undefined {
  const base = wholeNumber(radix);
  if (typeof spelled.value !== "string" || base < 2 || base > DIGITS.length) return invalid();
  const [, sign, digits = ""] = /^([+-]?)([\da-zA-Z]+)$/.exec(spelled.value) ?? invalid();
  if (digits.length > MAX_DIGITS) return undefined;
  const values = Array.from(base > 36 ? digits : digits.toLowerCase(), (digit) => DIGITS.indexOf(digit));
  if (values.some((value) => value >= base)) return invalid();
  const total = values.reduce((made, value) => made * BigInt(base) + BigInt(value), 0n);
  return numberFromDecimal(String(sign === "-" ? -total : total));
}

export const NUMBER_FUNCTIONS: Record<string, TermFunction> = {
  abs: onNumbers(1, (term) => (scalarText(term.value)?.startsWith("-") ? negated(term) : term)),
  signum: onNumbers(1, (term) => counted(Math.sign(wholeNumber(term)), [term])),
  ceil: rounding(1n),
  floor: rounding(-1n),
  min: extreme(-1),
  max: extreme(1),
  pow: onNumbers(2, pow),
  log: onNumbers(2, log),
  sum: define({ parameters: [ANY], result: NUMBER }, sum),
  range: define({ parameters: [], rest: NUMBER, result: listType(NUMBER) }, (_, terms) => range(terms)),
  parseint: define({ parameters: [ANY, NUMBER], result: NUMBER }, (terms) => {
    const value = terms.every(({ known }) => known) ? parseint(terms) : undefined;
    return value === undefined ? undefined : numberTerm(value, COUNTED_BITS, terms);
  }),
};
