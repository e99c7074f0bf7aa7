import { coreOf, failure, giveUp, plain, type Term } from "../term.ts";
import {
  COUNTED_BITS,
  compareFractions,
  DOUBLE_BITS,
  exponentOf,
  type Fraction,
  fractionOf,
  isNumber,
  type Numeric,
  toBits,
  WRITTEN_BITS,
} from "./fraction.ts";
import { shortestNumber } from "./notation.ts";

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%";

const MAX_BINARY_EXPONENT = 3000;

const ON_DOUBLES: Record<ArithmeticOperator, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (a % b === 0 ? a / b : Number.NaN),
  "%": (a, b) => (a % b) + 0,
};

const difference = ([a, b]: Fraction, [c, d]: Fraction): Fraction => [a * d - c * b, b * d];
const quotient = ([a, b]: Fraction, [c, d]: Fraction): Fraction => (c < 0n ? [-a * d, -b * c] : [a * d, b * c]);

/** `bits` is the precision of the result, and `leftBits` that of the left operand. */
function onFractions(
  operator: ArithmeticOperator,
  left: Fraction,
  right: Fraction,
  bits: number,
  leftBits: number,
): Fraction {
  if (operator === "+") return difference(left, [-right[0], right[1]]);
  if (operator === "-") return difference(left, right);
  if (operator === "*") return [left[0] * right[0], left[1] * right[1]];
  if (operator === "/") return quotient(left, right);
  const [numerator, denominator] = toBits(quotient(left, right), bits);
  return difference(left, toBits([(numerator / denominator) * right[0], right[1]], leftBits));
}

/** The precision with which Terraform holds a number. That of a resource's attribute is at least this. */
export function bitsOf(term: Term): number {
  const core = coreOf(term);
  return core.bits ?? (core.kind === "read" ? DOUBLE_BITS : WRITTEN_BITS);
}

export function numberTerm(value: Numeric, bits: number, from: readonly Term[]): Term {
  return Object.assign(plain(value, from), { bits });
}

/** A length or an index. */
export const counted = (count: number, from: readonly Term[] = []): Term => numberTerm(count, COUNTED_BITS, from);

/** The float that Terraform holds for a known number. */
export function floatOf(term: Term): Fraction {
  if (!isNumber(term.value)) return [0n, 1n];
  const fraction = fractionOf(term.value);
  return fraction[1] === 1n ? fraction : toBits(fraction, coreOf(term).bits ?? WRITTEN_BITS);
}

export function negated(term: Term): Term {
  const [numerator, denominator] = floatOf(term);
  const bits = coreOf(term).bits ?? WRITTEN_BITS;
  const value = typeof term.value === "number" ? -term.value : shortestNumber([-numerator, denominator], bits);
  return numberTerm(value, bitsOf(term), [term]);
}

/** Computes on two known numbers, and rounds as Terraform does, to the last digit. */
export function arithmetic(operator: ArithmeticOperator, left: Term, right: Term): Term {
  const [a, b, from] = [left.value, right.value, [left, right]];
  const bits = Math.max(bitsOf(left), bitsOf(right));
  if (b === 0 && operator === "%") return numberTerm(a as Numeric, bitsOf(left), from);
  // Any other number divided by zero is infinite, which no plan can hold.
  if (b === 0 && operator === "/") return a === 0 ? failure(from) : giveUp(from);
  const resultBits = operator === "%" ? bitsOf(left) : bits;
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) {
    const result = ON_DOUBLES[operator](Number(a), Number(b));
    if (Number.isSafeInteger(result)) return numberTerm(result, resultBits, from);
  }
  const exact = onFractions(operator, floatOf(left), floatOf(right), bits, resultBits);
  if (Math.abs(exponentOf(exact, 2)) > (resultBits < WRITTEN_BITS ? resultBits : MAX_BINARY_EXPONENT))
    return giveUp(from);
  const isRounded = compareFractions(toBits(exact, resultBits), exact) !== 0;
  // A product gains bits as it needs them, and the precision of a resource's attribute is not recorded.
  const isDoubtful =
    resultBits < WRITTEN_BITS && (operator === "*" || from.some((term) => bitsOf(term) === DOUBLE_BITS));
  return isRounded && isDoubtful ? giveUp(from) : numberTerm(shortestNumber(exact, resultBits), resultBits, from);
}
