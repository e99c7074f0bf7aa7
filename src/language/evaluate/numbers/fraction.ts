import { ExactNumber, type Value } from "../../../model/value.ts";

export type Numeric = number | ExactNumber;

/** An exact number. The denominator is positive. */
export type Fraction = readonly [numerator: bigint, denominator: bigint];

/** Terraform reads numbers as binary floats with this many bits, and counts (`length`, an index) with fewer. */
export const WRITTEN_BITS = 512;
export const COUNTED_BITS = 64;
export const DOUBLE_BITS = 53;

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i;

export const isNumber = (value: Value | undefined): value is Numeric =>
  typeof value === "number" || value instanceof ExactNumber;
export const magnitude = (integer: bigint): bigint => (integer < 0n ? -integer : integer);

/** Multiplies by a power of `base`. */
export function scaled([numerator, denominator]: Fraction, base: bigint, exponent: number): Fraction {
  const factor = base ** BigInt(Math.abs(exponent));
  return exponent < 0 ? [numerator, denominator * factor] : [numerator * factor, denominator];
}

export function parseFraction(text: string): Fraction | undefined {
  const [, sign, whole, decimals = "", exponent = "0"] = DECIMAL.exec(text) ?? [];
  if (whole === undefined) return undefined;
  return scaled([BigInt(`${sign}${whole}${decimals}`), 1n], 10n, Number(exponent) - decimals.length);
}

export function fractionOf(number: Numeric): Fraction {
  return parseFraction(number instanceof ExactNumber ? number.text : String(number)) ?? [0n, 1n];
}

export function compareFractions([a, b]: Fraction, [c, d]: Fraction): number {
  return Math.sign(Number(a * d - c * b));
}

export function compareNumbers(a: Numeric, b: Numeric): number {
  return typeof a === "number" && typeof b === "number" ? a - b : compareFractions(fractionOf(a), fractionOf(b));
}

/** The nearest integer, and the even one of two that are equally near. */
export function nearestInteger([numerator, denominator]: Fraction): bigint {
  const size = magnitude(numerator);
  const [whole, twiceRest] = [size / denominator, (size % denominator) * 2n];
  const rounded = twiceRest > denominator || (twiceRest === denominator && whole % 2n === 1n) ? whole + 1n : whole;
  return numerator < 0n ? -rounded : rounded;
}

/** How many digits stand before the point in `base`. It is zero or less for a number below one. */
export function exponentOf([numerator, denominator]: Fraction, base: 2 | 10): number {
  const size = magnitude(numerator);
  const estimate = size.toString(base).length - denominator.toString(base).length;
  const [top, bottom] = scaled([size, denominator], BigInt(base), -estimate);
  return top >= bottom ? estimate + 1 : estimate;
}

/** The nearest binary float with this many bits. */
export function toBits(fraction: Fraction, bits: number): Fraction {
  const shift = bits - exponentOf(fraction, 2);
  return scaled([nearestInteger(scaled(fraction, 2n, shift)), 1n], 2n, -shift);
}
