import { toBase64, toBase64url } from "@exodus/bytes/base64.js";
import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { append } from "../../model/collections.ts";
import { SENSITIVE_TEXT } from "../../model/shown.ts";
import { escapedForms, maskBase64 } from "../../model/spellings.ts";
import { eachLeaf, scalarText, type Value } from "../../model/value.ts";
import { parseStructure } from "../structure.ts";
import { isSecretName } from "./credentials.ts";

/** Shorter secrets are masked where they are marked, but hunting for them would blank the whole review. */
const MIN_LENGTH = 4;
const STRONG_LENGTH = 12;
const MIN_LINE_LENGTH = 16;
const MAX_HASHED_LENGTH = 1_000_000;
const COMMON =
  /^(true|false|null|none|admin|administrator|root|user|username|test|default|password|secret|token|string|main|master|postgres|mysql|prod|production|staging|development|enabled|disabled|localhost|https?|\d{1,5}|[a-z]{2}-[a-z]+-\d[a-z]?|0\.0\.0\.0\/0)$/i;
const FILTER_SIZE = 1 << 18;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Distinctive enough that it cannot stand inside another word by chance. */
const isStrong = (secret: string): boolean =>
  secret.length >= STRONG_LENGTH || (secret.length >= 8 && !/^[a-z]+$/.test(secret));

function slotAt(text: string, at: number): number {
  return (
    (((text.charCodeAt(at) * 61 + text.charCodeAt(at + 1)) * 61 + text.charCodeAt(at + 2)) * 61 +
      text.charCodeAt(at + 3)) %
    FILTER_SIZE
  );
}

function encodingsOf(secret: string): string[] {
  if (secret.length > MAX_HASHED_LENGTH) return [];
  const bytes = new Uint8Array(utf8ToBytes(secret));
  const digests = [md5, sha1, sha256, sha512].map((hash) => new Uint8Array(hash(bytes)));
  const spelled = [bytes, ...digests].flatMap((data) => [bytesToHex(data), toBase64(data), toBase64url(data)]);
  return [...spelled.filter(isStrong), ...escapedForms(secret)];
}

/** Removes known secrets wherever else they stand: in copies, longer strings, excerpts and messages. */
export class Scrubber {
  private readonly added = new Set<string>();
  private readonly known = new Set<string>();
  /** By a hash of their first characters, so that a text is scanned once however many secrets there are. */
  private readonly bySlot = new Map<number, string[]>();
  private readonly filter = new Uint8Array(FILTER_SIZE);

  add(value: Value | undefined): void {
    eachLeaf(value, (leaf) => {
      const text = typeof leaf === "boolean" ? undefined : scalarText(leaf);
      if (text !== undefined) this.addText(text);
    });
  }

  /** With `strongOnly`, for names and keys, only secrets that cannot be an ordinary word count. */
  scrub(text: string, strongOnly = false): string {
    if (this.known.size === 0) return text;
    let [result, copied] = ["", 0];
    for (let at = 0; at <= text.length - MIN_LENGTH; at++) {
      const slot = slotAt(text, at);
      const end = this.filter[slot] ? this.endOfSecret(text, at, slot, strongOnly) : 0;
      if (end <= copied) continue;
      if (at >= copied) result += text.slice(copied, at) + SENSITIVE_TEXT;
      copied = end;
    }
    const rest = result + text.slice(copied);
    return rest.length < MIN_LINE_LENGTH ? rest : maskBase64(rest, (decoded) => this.scrub(decoded), SENSITIVE_TEXT);
  }

  private endOfSecret(text: string, at: number, slot: number, strongOnly: boolean): number {
    let end = 0;
    for (const secret of this.bySlot.get(slot) ?? []) {
      const after = at + secret.length;
      if (after <= end || !text.startsWith(secret, at)) continue;
      const standsAlone = !WORD_CHARACTER.test((text[at - 1] ?? "") + (text[after] ?? ""));
      if (strongOnly ? secret.length >= STRONG_LENGTH : standsAlone || isStrong(secret)) end = after;
    }
    return end;
  }

  private addText(secret: string): void {
    if (secret.length < MIN_LENGTH || COMMON.test(secret) || this.added.has(secret)) return;
    this.added.add(secret);
    const lines = secret.split(/\r?\n/).map((line) => line.trim());
    const telling = lines.filter(
      (line) => lines.length > 1 && line.length >= MIN_LINE_LENGTH && !line.startsWith("-----"),
    );
    for (const form of [secret, secret.trim(), ...telling, ...encodingsOf(secret)]) this.remember(form);
    eachLeaf(parseStructure(secret), (leaf, path) => {
      if (typeof leaf === "string" && (isSecretName(String(path.at(-1))) || /^\S{20,}$/.test(leaf))) this.addText(leaf);
    });
  }

  private remember(secret: string): void {
    if (secret.length < MIN_LENGTH || this.known.has(secret)) return;
    this.known.add(secret);
    this.filter[slotAt(secret, 0)] = 1;
    append(this.bySlot, slotAt(secret, 0), secret);
  }
}
