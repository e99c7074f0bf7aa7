import { ExactNumber } from "../model/value.ts";

export const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
/** A double gives back any decimal of this many digits unchanged. */
export const SAFE_DIGITS = 15;

/** A plain number wherever that loses nothing, so that one number has one form in every format. */
export function numberFromDecimal(text: string): number | ExactNumber {
  const number = Number(text);
  if (Math.abs(number) > Number.MAX_SAFE_INTEGER) return new ExactNumber(text);
  const digits = text.replace(/^[-0.]+|\./g, "");
  const exact = String(number) === text || (digits.length <= SAFE_DIGITS && (number !== 0 || digits === ""));
  return exact ? number : new ExactNumber(text);
}
