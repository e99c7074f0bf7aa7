import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { utf8fromString, utf8toString } from "@exodus/bytes/utf8.js";
import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { sameValue, scalarText, type Value } from "../../../model/value.ts";

/** Takes known values. Returns undefined, or throws, for arguments on which it may not match Terraform. */
export type ValueFunction = (values: Value[]) => Value | undefined;

const MAX_RANGE = 1024;
const MAX_REGEX_INPUT = 200;

function onText(apply: (...texts: string[]) => Value | undefined): ValueFunction {
  return (values) => {
    const texts = values.map(scalarText);
    return texts.every((text) => text !== undefined) && texts.length >= apply.length ? apply(...texts) : undefined;
  };
}

function onIntegers(apply: (...numbers: number[]) => Value | undefined): ValueFunction {
  return onText((...texts) =>
    texts.every((text) => /^-?\d{1,15}$/.test(text)) ? apply(...texts.map(Number)) : undefined,
  );
}

function onList(apply: (items: Value[], other: Value | undefined) => Value | undefined): ValueFunction {
  return ([items, other]) => (Array.isArray(items) ? apply(items, other) : undefined);
}

const isAscii = (text: string): boolean => /^[\t\n -~]*$/.test(text);
const digest = (
  hash: (bytes: Uint8Array) => Uint8Array,
  spell: (bytes: Uint8Array<ArrayBuffer>) => string,
): ValueFunction => onText((text) => spell(new Uint8Array(hash(utf8fromString(text)))));

/** Go's expressions run in linear time and JavaScript's do not, so only simple ones on short text are tried. */
function simpleRegex(pattern: string, input: string): RegExp | undefined {
  const repeats = pattern.match(/[*+?{|]/g)?.length ?? 0;
  const simple = repeats <= 3 && !/\)[*+{]|\(\?|\[\[:|\\[pPAzQ\d]/.test(pattern) && input.length <= MAX_REGEX_INPUT;
  return simple && isAscii(input) ? new RegExp(pattern, "g") : undefined;
}

function matches(pattern: string, input: string): Value[] | undefined {
  const regex = simpleRegex(pattern, input);
  return (
    regex &&
    [...input.matchAll(regex)].map((match) =>
      match.length > 1 ? match.slice(1).map((group) => group ?? null) : match[0],
    )
  );
}

function replace(text: string, search: string, replacement: string): Value | undefined {
  if (!/^\/.+\/$/.test(search)) {
    return search && text.length * replacement.length < 1e7 ? text.split(search).join(replacement) : undefined;
  }
  const regex = simpleRegex(search.slice(1, -1), text);
  return regex && !replacement.includes("$") && !regex.test("") ? text.replace(regex, replacement) : undefined;
}

function trim(text: string, characters: string): string {
  const kept = [...text].map((char) => !characters.includes(char));
  return [...text].slice(Math.max(kept.indexOf(true), 0), kept.lastIndexOf(true) + 1).join("");
}

function substr(text: string, offset: string, length: string): Value | undefined {
  const rest = text.slice(Number(offset));
  return isAscii(text) ? rest.slice(0, Number(length) < 0 ? undefined : Number(length)) : undefined;
}

function range(...numbers: number[]): Value | undefined {
  const [start = 0, end = 0, step = end < start ? -1 : 1] = numbers.length === 1 ? [0, ...numbers] : numbers;
  const length = Math.ceil((end - start) / step);
  return length <= MAX_RANGE ? Array.from({ length }, (_, index) => start + index * step) : undefined;
}

/** The IPv4 address `offset` steps of `2 ** (32 - bits)` into a network. */
function addressIn(cidr: string, bits: number, offset: number): string | undefined {
  const [, dotted, length] = /^(\d+\.\d+\.\d+\.\d+)\/(\d+)$/.exec(cidr) ?? [];
  if (!dotted || bits > 32 || offset < 0) return undefined;
  const start = dotted.split(".").reduce((sum, part) => sum * 256 + Number(part), 0);
  const address = start - (start % 2 ** (32 - Number(length))) + offset * 2 ** (32 - bits);
  return [24, 16, 8, 0].map((shift) => Math.floor(address / 2 ** shift) % 256).join(".");
}

function cidrsubnet(cidr: string, extraBits: string, number: string): Value | undefined {
  const bits = Number(cidr.split("/")[1]) + Number(extraBits);
  const address = addressIn(cidr, bits, Number(number));
  return address && `${address}/${bits}`;
}

export const VALUE_FUNCTIONS: Record<string, ValueFunction> = {
  lower: onText((text) => (isAscii(text) ? text.toLowerCase() : undefined)),
  upper: onText((text) => (isAscii(text) ? text.toUpperCase() : undefined)),
  title: onText((text) => (isAscii(text) ? text.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()) : undefined)),
  trimspace: onText((text) => text.trim()),
  chomp: onText((text) => text.replace(/(?<![\r\n])[\r\n]+$/, "")),
  trim: onText(trim),
  trimprefix: onText((text, prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimsuffix: onText((text, suffix) => (suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text)),
  startswith: onText((text, prefix) => text.startsWith(prefix)),
  endswith: onText((text, suffix) => text.endsWith(suffix)),
  strcontains: onText((text, part) => text.includes(part)),
  split: onText((separator, text) => (separator ? text.split(separator) : [...text])),
  basename: onText((path) => path.split("/").findLast((part) => part !== "")),
  substr: onText(substr),
  replace: onText(replace),
  regexall: onText(matches),
  regex: onText((pattern, input) => matches(pattern, input)?.[0]),
  base64encode: onText((text) => toBase64(utf8fromString(text))),
  base64decode: onText((text) => utf8toString(fromBase64(text))),
  md5: digest(md5, bytesToHex),
  sha1: digest(sha1, bytesToHex),
  sha256: digest(sha256, bytesToHex),
  sha512: digest(sha512, bytesToHex),
  base64sha256: digest(sha256, toBase64),
  base64sha512: digest(sha512, toBase64),
  jsondecode: onText((text) => (/\d{16}|(?:[[{]\s*){50}/.test(text) ? undefined : JSON.parse(text))),
  cidrsubnet: onText(cidrsubnet),
  cidrhost: onText((cidr, host) => addressIn(cidr, 32, Number(host))),
  min: onIntegers((...numbers) => Math.min(...numbers)),
  max: onIntegers((...numbers) => Math.max(...numbers)),
  abs: onIntegers(Math.abs),
  range: onIntegers(range),
  ceil: ([number]) => (typeof number === "number" ? Math.ceil(number) : undefined),
  floor: ([number]) => (typeof number === "number" ? Math.floor(number) : undefined),
  sum: onList((items) => onIntegers((...numbers) => numbers.reduce((a, b) => a + b))(items)),
  contains: onList((items, wanted) => items.some((item) => sameValue(item, wanted))),
  index: onList((items, wanted) => {
    const at = items.findIndex((item) => sameValue(item, wanted));
    return at < 0 ? undefined : at;
  }),
  alltrue: onList((items) => items.every((item) => scalarText(item) === "true")),
  anytrue: onList((items) => items.some((item) => scalarText(item) === "true")),
};
