import { numberFromDecimal } from "../../../read/numbers.ts";
import {
  compareFractions,
  exponentOf,
  type Fraction,
  magnitude,
  type Numeric,
  nearestInteger,
  scaled,
  toBits,
} from "./fraction.ts";

const signOf = ([numerator]: Fraction): string => (numerator < 0n ? "-" : "");
const withoutTrailingZeros = (text: string): string => (text.includes(".") ? text.replace(/\.?0*$/, "") : text);

/** As `%f` writes it. With fewer than no decimals, it rounds to tens, hundreds and so on. */
export function fixedNotation(fraction: Fraction, decimals: number): string {
  const digits = String(magnitude(nearestInteger(scaled(fraction, 10n, decimals))));
  if (decimals <= 0) return signOf(fraction) + digits + "0".repeat(-decimals);
  const padded = digits.padStart(decimals + 1, "0");
  return `${signOf(fraction)}${padded.slice(0, -decimals)}.${padded.slice(-decimals)}`;
}

/** As `%e` writes it. */
export function exponentNotation(fraction: Fraction, decimals: number): string {
  const at = (exponent: number): string => fixedNotation(scaled(fraction, 10n, -exponent), decimals);
  let exponent = fraction[0] === 0n ? 0 : exponentOf(fraction, 10) - 1;
  if (/^-?10/.test(at(exponent))) exponent++;
  return `${at(exponent)}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

/** As `%g` writes it, with at most this many digits. From `largest` digits before the point on, it has an exponent. */
export function generalNotation(fraction: Fraction, digits: number, largest = digits): string {
  const [mantissa = "", exponent = ""] = exponentNotation(fraction, digits - 1).split("e");
  if (Number(exponent) < -4 || Number(exponent) >= largest) return `${withoutTrailingZeros(mantissa)}e${exponent}`;
  return withoutTrailingZeros(fixedNotation(fraction, digits - 1 - Number(exponent)));
}

/** The shortest decimal that stands for the nearest float of this many bits, which is how Terraform writes numbers. */
export function shortestNumber(exact: Fraction, bits: number): Numeric {
  if (exact[0] === 0n) return 0;
  const float = toBits(exact, bits);
  const exponent = exponentOf(float, 10);
  for (let decimals = 1 - exponent; ; decimals++) {
    const candidate = scaled([nearestInteger(scaled(float, 10n, decimals)), 1n], 10n, -decimals);
    if (compareFractions(toBits(candidate, bits), float) === 0)
      return numberFromDecimal(withoutTrailingZeros(fixedNotation(candidate, decimals)));
  }
}
