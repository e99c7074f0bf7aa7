import { parseKey } from "../../model/address.ts";
import type { ExactNumber } from "../../model/value.ts";
import { numberFromDecimal } from "../numbers.ts";

const MAX_EXPONENT = 1000;

/** Quoted strings have the same escapes as the keys in addresses. */
export function unescapeQuoted(text: string): string {
  return /[\\{]/.test(text) ? String(parseKey(`"${text}"`)) : text;
}

/** Heredocs and template files have no backslash escapes. */
export function unescapeBare(text: string): string {
  return text.replace(/\$(\$\{)|%(%\{)/g, "$1$2");
}

/** The number without exponent or spare zeros, as a plan spells it. */
function plainDecimal(text: string): string | undefined {
  const [, sign, whole, fraction = "", exponent = "0"] = /^(-?)(\d+)(?:\.(\d+))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
  if (whole === undefined || Math.abs(Number(exponent)) > MAX_EXPONENT) return undefined;
  const point = whole.length + Number(exponent);
  const digits = "0".repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, "0");
  const cut = Math.max(0, point);
  let end = digits.length;
  while (end > cut && digits[end - 1] === "0") end--;
  return `${sign}${digits.slice(0, cut).replace(/^0+/, "") || "0"}${end > cut ? `.${digits.slice(cut, end)}` : ""}`;
}

/** Undefined for text that is no decimal number. */
export function numberOf(text: string): number | ExactNumber | undefined {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  const decimal = plainDecimal(text);
  return decimal === undefined ? undefined : numberFromDecimal(decimal);
}
