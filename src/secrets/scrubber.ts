import { toBase64, toBase64url } from "@exodus/bytes/base64.js";
import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { parseStructure } from "../language/structure.ts";
import { digest } from "../model/digest.ts";
import { PrefixTree } from "../model/prefix-tree.ts";
import { SENSITIVE_TEXT } from "../model/shown.ts";
import { escapedForms, maskBase64 } from "../model/spellings.ts";
import { eachLeaf, scalarText, type Value } from "../model/value.ts";
import { credentialsIn, isSecretName, looksRandom, mayBeSecret } from "./credentials.ts";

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

export const isCommon = (text: string): boolean => COMMON.test(text);

/** Lines and fields that any script or policy may have: commands, paths, hosts, images and IAM actions. */
const ORDINARY =
  /\s|^(-----|[/#<])|^[\w.-]{1,200}\.[a-z]{2,20}([:/]|$)|^[\w-]{1,40}:[A-Z][A-Za-z*]{1,80}$|^[a-z_-]{1,80}:?$/;

/** Whether a line or field of a secret document may be a secret on its own. */
const isTelling = (part: string): boolean =>
  part.length >= MIN_LINE_LENGTH &&
  mayBeSecret(part) &&
  (!ORDINARY.test(part) || (looksRandom(part) && !/\s/.test(part)));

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
  private readonly known = new PrefixTree();
  /** By a hash of their first characters, whether any secret starts so. Most positions of a text end here. */
  private readonly filter = new Uint8Array(FILTER_SIZE);
  private readonly printed: ReadonlySet<unknown>;
  private readonly undigested: string[] = [];
  private lastDigest = "";

  /** `printed` holds texts that Terraform prints in any case. Masking their copies would only tell that they are secrets. */
  constructor(printed: ReadonlySet<unknown> = new Set()) {
    this.printed = printed;
  }

  add(value: Value | undefined): void {
    eachLeaf(value, (leaf) => {
      const text = typeof leaf === "boolean" ? undefined : scalarText(leaf);
      if (text !== undefined) this.addText(text);
    });
  }

  all(): ReadonlySet<string> {
    return this.added;
  }

  /** Two scrubbers that give the same here know the same secrets. It never enters a Review. */
  stamp(): string {
    if (this.undigested.length > 0) this.lastDigest = digest([this.lastDigest, this.undigested.splice(0)], 64);
    return this.lastDigest;
  }

  /** With `strongOnly`, for names and keys, only secrets that cannot be an ordinary word count. */
  scrub(text: string, strongOnly = false): string {
    if (this.added.size === 0) return text;
    let [result, copied] = ["", 0];
    for (let at = 0; at <= text.length - MIN_LENGTH; at++) {
      const end = this.filter[slotAt(text, at)] ? this.endOfSecret(text, at, strongOnly) : 0;
      if (end <= copied) continue;
      if (at >= copied) result += text.slice(copied, at) + SENSITIVE_TEXT;
      copied = end;
    }
    const rest = result + text.slice(copied);
    return rest.length < MIN_LINE_LENGTH ? rest : maskBase64(rest, (decoded) => this.scrub(decoded), SENSITIVE_TEXT);
  }

  private endOfSecret(text: string, at: number, strongOnly: boolean): number {
    const counts = (end: number): boolean => {
      if (strongOnly) return end - at >= STRONG_LENGTH;
      return isStrong(text.slice(at, end)) || !WORD_CHARACTER.test((text[at - 1] ?? "") + (text[end] ?? ""));
    };
    return this.known.endsFrom(text, at).findLast(counts) ?? 0;
  }

  private addText(secret: string): void {
    if (secret.length < MIN_LENGTH || isCommon(secret) || this.added.has(secret)) return;
    if (this.printed.has(secret) && !looksRandom(secret)) return;
    this.added.add(secret);
    this.undigested.push(secret);
    const lines = secret.includes("\n") ? secret.split("\n").map((line) => line.trim()) : [];
    const parts = [...lines.filter(isTelling), ...(lines.length > 0 ? credentialsIn(secret) : [])];
    for (const form of [secret, secret.trim(), ...parts, ...encodingsOf(secret)]) this.remember(form);
    eachLeaf(parseStructure(secret), (leaf, path) => {
      if (typeof leaf === "string" && (isSecretName(String(path.at(-1))) || isTelling(leaf))) this.addText(leaf);
    });
  }

  private remember(secret: string): void {
    if (secret.length < MIN_LENGTH || isCommon(secret)) return;
    this.known.add(secret);
    this.filter[slotAt(secret, 0)] = 1;
  }
}
