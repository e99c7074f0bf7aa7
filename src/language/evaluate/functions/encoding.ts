import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { utf8fromStringLoose, utf8toString } from "@exodus/bytes/utf8.js";
import { utf16fromStringLoose, utf16toString } from "@exodus/bytes/utf16.js";
import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { parse as parseCsv } from "csv-parse/browser/esm/sync";
import { gunzipSync } from "fflate";
import { v5 as uuidv5 } from "uuid";
import { isUnknown } from "../access.ts";
import { encoded, plain, type Term, typed } from "../term.ts";
import { listType, STRING } from "../types/type.ts";
import { define, invalid, MAX_TEXT_LENGTH, NULLABLE, onStrings, orInvalid, type TermFunction } from "./definition.ts";
import { hasOpenScalar, withinRange } from "./json.ts";
import { yamldecode } from "./yaml-decode.ts";
import { encodeYaml } from "./yaml-encode.ts";

type Bytes = Uint8Array<ArrayBuffer>;

/** Deflate packs at most about a thousand bytes into one. */
const MAX_PACKED_LENGTH = MAX_TEXT_LENGTH / 1000;
const UUID_NAMESPACES = new Map(
  Object.entries({ dns: 10, url: 11, oid: 12, x500: 14 }).map(([name, id]) => [
    name,
    `6ba7b8${id}9dad11d180b400c04fd430c8`,
  ]),
);
const UTF16_FORMATS = new Map([
  ["utf-16le", "uint8-le"],
  ["utf-16be", "uint8-be"],
] as const);

const digest = (hash: (bytes: Uint8Array) => Uint8Array, spell: (bytes: Bytes) => string): TermFunction =>
  onStrings(STRING, (text) => spell(new Uint8Array(hash(utf8fromStringLoose(text)))));

/** Go skips line breaks, demands the padding, and ignores spare bits in the last digit. */
function decodeBase64(text: string): Bytes {
  const digits = text.replace(/[\r\n]/g, "");
  if (digits.length % 4 !== 0 || /[\t\f ]/.test(digits)) return invalid();
  return orInvalid(() => fromBase64(btoa(atob(digits))));
}

/** Other encodings give up, apart from ASCII text in those that extend ASCII. */
function inEncoding(name: string, text: string): "uint8-le" | "uint8-be" | "utf-8" | undefined {
  const isAscii = /^(us-ascii|iso-8859-\d|windows-125\d)$/i.test(name) && /^[\t-~]*$/.test(text);
  const lower = name.toLowerCase();
  return isAscii || lower === "utf-8" ? "utf-8" : [...UTF16_FORMATS].find(([known]) => known === lower)?.[1];
}

function textencodebase64(text: string, name: string): string | undefined {
  const format = inEncoding(name, text);
  if (format === "utf-8") return toBase64(utf8fromStringLoose(text));
  return format && toBase64(new Uint8Array(utf16fromStringLoose(text, format)));
}

function textdecodebase64(text: string, name: string): string | undefined {
  const bytes = decodeBase64(text);
  const format = inEncoding(name, new TextDecoder().decode(bytes));
  return format && orInvalid(() => (format === "utf-8" ? utf8toString(bytes) : utf16toString(bytes, format)));
}

function base64gunzip(text: string): string | undefined {
  const packed = decodeBase64(text);
  if (packed.length > MAX_PACKED_LENGTH) return undefined;
  // A buffer of our own, so that the size which the data claims is not trusted.
  const unpacked = orInvalid(() => gunzipSync(packed, { out: new Uint8Array(packed.length * 1100) }));
  return new TextDecoder().decode(unpacked);
}

function urlencode(text: string): string {
  const asEscape = (char: string): string => `%${char.charCodeAt(0).toString(16).toUpperCase()}`;
  return orInvalid(() => encodeURIComponent(text))
    .replace(/[!'()*]/g, asEscape)
    .replaceAll("%20", "+");
}

function urldecode(text: string): string | undefined {
  if (/%(?![\da-f]{2})/i.test(text)) return invalid();
  const decoded = new URLSearchParams(`text=${text.replaceAll("&", "%26")}`).get("text");
  return decoded?.includes("\uFFFD") ? undefined : (decoded ?? undefined);
}

function nameBasedUuid(namespace: string, name: string): string {
  const digits = UUID_NAMESPACES.get(namespace) ?? namespace.replace(/^urn:uuid:|^\{|\}$|-/gi, "");
  const pairs = /^[\da-f]{32}$/i.test(digits) ? (digits.match(/../g) ?? []) : invalid();
  return uuidv5(
    utf8fromStringLoose(name),
    Uint8Array.from(pairs, (pair) => Number.parseInt(pair, 16)),
  );
}

function csvdecode([source]: [Term]): Term | undefined {
  if (!source.known) return undefined;
  const options = { skip_empty_lines: true, record_delimiter: "\n" };
  const [names = invalid(), ...rows] = orInvalid(() =>
    parseCsv(String(source.value).replaceAll("\r\n", "\n"), options),
  );
  const fields = new Map(names.map((name) => [name, STRING]));
  if (fields.size < names.length) return invalid();
  const records = rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at] ?? ""])));
  return typed(plain(records, [source]), listType({ kind: "object", fields }));
}

function yamlencode([term]: [Term]): Term | undefined {
  const text = isUnknown(term) || hasOpenScalar(term) ? undefined : withinRange(() => encodeYaml(term.value));
  return typeof text === "string" ? encoded(term, "yaml", text) : undefined;
}

export const ENCODING_FUNCTIONS: Record<string, TermFunction> = {
  base64encode: onStrings(STRING, (text) => toBase64(utf8fromStringLoose(text))),
  base64decode: onStrings(STRING, (text) => textdecodebase64(text, "utf-8")),
  base64gunzip: onStrings(STRING, base64gunzip),
  textencodebase64: onStrings(STRING, textencodebase64),
  textdecodebase64: onStrings(STRING, textdecodebase64),
  urlencode: onStrings(STRING, urlencode),
  urldecode: onStrings(STRING, urldecode),
  csvdecode: define({ parameters: [STRING] }, csvdecode),
  yamldecode: onStrings(undefined, yamldecode),
  yamlencode: define({ parameters: [NULLABLE], result: STRING }, yamlencode),
  md5: digest(md5, bytesToHex),
  sha1: digest(sha1, bytesToHex),
  sha256: digest(sha256, bytesToHex),
  sha512: digest(sha512, bytesToHex),
  base64sha256: digest(sha256, toBase64),
  base64sha512: digest(sha512, toBase64),
  uuidv5: onStrings(STRING, nameBasedUuid),
  // No other compressor gives Go's very bytes.
  base64gzip: onStrings(STRING, (_text) => undefined),
  // whyplan does not work out a secret that the plan does not hold.
  rsadecrypt: onStrings(STRING, (_ciphertext, _key) => undefined),
};
