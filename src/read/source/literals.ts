import { ExactNumber } from "../../model/value.ts";

const ESCAPE = /\\u([\da-fA-F]{4})|\\U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|\\(.)|\$(\$\{)|%(%\{)/g;
const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
const MAX_EXPONENT = 1000;

export function unescapeQuoted(text: string): string {
  return text.replace(ESCAPE, (_, short, long, char, dollar, percent) => {
    if (short ?? long) return String.fromCodePoint(Number.parseInt(short ?? long, 16));
    return dollar ?? percent ?? ESCAPED[char] ?? char;
  });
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
  const exact = plainDecimal(text);
  if (exact === undefined) return undefined;
  const number = Number(text);
  const fits = Math.abs(number) <= Number.MAX_SAFE_INTEGER && plainDecimal(String(number)) === exact;
  return fits ? number : new ExactNumber(exact);
}
