// Whether a provider takes a configured value for the one that it has stored.
import { toBase64 } from "@exodus/bytes/base64.js";
import { toHex } from "@exodus/bytes/hex.js";
import { sha1 } from "@noble/hashes/legacy.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { agrees, isDigestOf } from "../../language/agreement.ts";
import { parsePolicy } from "../../language/policies/policy.ts";
import { parseStructure } from "../../language/structure.ts";
import { compareText, unique } from "../../model/collections.ts";
import { childOf, isEmpty, isFields, sameValue, scalarText, type Value } from "../../model/value.ts";
import type { StoredDocument } from "../../providers/documents.ts";
import type { AttributeFacts, SchemaType } from "../../providers/facts/types.ts";
import { isOtherForm } from "../../providers/read-back.ts";

/** `alike`: they differ, in a way that many providers overlook. */
export type Likeness = "same" | "alike" | "different";

export interface Comparing {
  facts: AttributeFacts;
  legacy: boolean;
  document?: StoredDocument;
}

const PROTOCOLS = new Map(Object.entries({ "-1": "all", 1: "icmp", 6: "tcp", 17: "udp", 58: "icmpv6" }));
const SECONDS: Record<string, number> = { d: 86_400, h: 3_600, m: 60, s: 1 };

export const isZero = (value: Value | undefined): boolean => isEmpty(value) || value === false || value === 0;

function seconds(text: string): number | undefined {
  if (!/^(pt?)?(\d+[dhms]t?)+$/i.test(text)) return undefined;
  const parts = [...text.toLowerCase().matchAll(/(\d+)([dhms])/g)];
  return parts.reduce((total, [, count, unit = ""]) => total + Number(count) * (SECONDS[unit] ?? 0), 0);
}

/** The same for two spellings of a number, a length of time, a moment, a protocol or a name. */
function meaningOf(text: string): string | number {
  const plain = text.trim().toLowerCase();
  const moment = /^\d{4}-\d\d-\d\dt/.test(plain) ? Date.parse(text) : undefined;
  const number = plain !== "" && Number.isFinite(Number(plain)) ? Number(plain) : undefined;
  return PROTOCOLS.get(plain) ?? number ?? seconds(plain) ?? moment ?? plain.replace(/\s+|[./]$|:\*$/g, "");
}

/** A document with its keys in order, and without what its service adds or reorders. */
function canonical(value: Value, document: StoredDocument | undefined, key = ""): Value {
  if (Array.isArray(value)) {
    const items = value.map((item) => canonical(item, document, "*"));
    const byText = (a: Value, b: Value): number => compareText(JSON.stringify(a), JSON.stringify(b));
    return document?.unordered.includes(key) ? items.sort(byText) : items;
  }
  if (!isFields(value)) return value;
  const entries = Object.entries(value).filter(([name, field]) => !document?.isDefault(name, field, value));
  entries.sort(([a], [b]) => compareText(a, b));
  return Object.fromEntries(entries.map(([name, field]) => [name, canonical(field, document, name)]));
}

const WITHOUT_ZEROS: StoredDocument = { isDefault: (_, value) => isZero(value), unordered: [] };
const POLICY: StoredDocument = { isDefault: () => false, unordered: ["Statement"] };

function sameDocuments(documents: (Value | undefined)[], document?: StoredDocument): boolean {
  const [one, other] = documents.map((value) => value && JSON.stringify(canonical(value, document)));
  return !!one && one === other;
}

function isRewrittenAs(given: string, stored: string): boolean {
  const bytes = new TextEncoder().encode(given);
  const forms = [toHex(sha1(bytes)), toHex(sha256(bytes)), toBase64(bytes)];
  return forms.includes(stored) || meaningOf(given) === meaningOf(stored);
}

const sameWithout = (noise: RegExp) => (stored: string, given: string) =>
  stored.replace(noise, "").toLowerCase() === given.replace(noise, "").toLowerCase();

const OVERLOOKS: Record<
  NonNullable<AttributeFacts["alsoIgnores"]>[number],
  (stored: string, given: string) => boolean
> = {
  innerSpace: sameWithout(/\s/g),
  finalDot: sameWithout(/\.$/),
  hostBeforePath: sameWithout(/^.*\/(?=projects\/)/),
  pathBeforeName: (stored, given) => stored.endsWith(`/${given}`),
};

function textLikeness({ facts, document }: Comparing, stored: string, given: string): Likeness {
  const { comparedAs, rewritten, onChange, alsoIgnores = [] } = facts;
  if (alsoIgnores.some((kind) => OVERLOOKS[kind](stored, given))) return "same";
  const sides = [stored, given];
  const documents = sides.map(parseStructure);
  if (comparedAs === "policy" && sameDocuments(sides.map(parsePolicy), POLICY)) return "same";
  if ((document || rewritten || comparedAs === "json" || comparedAs === "policy") && sameDocuments(documents, document))
    return "same";
  if (comparedAs === "caseless" && stored.toLowerCase() === given.toLowerCase()) return "same";
  if (comparedAs === "trimmed" && stored.trim() === given.trim()) return "same";
  if (rewritten && isRewrittenAs(given, stored)) return "same";
  // The provider was asked about case, and did not overlook it.
  if (onChange && stored.toLowerCase() === given.toLowerCase()) return "different";
  const isAlike =
    meaningOf(stored) === meaningOf(given) ||
    (/^\d+(\.\d+)*$/.test(given) && stored.startsWith(`${given}.`)) ||
    isOtherForm(given, stored) ||
    isDigestOf(stored, given) ||
    agrees(given, stored) !== "no" ||
    sameDocuments(documents, WITHOUT_ZEROS);
  return isAlike ? "alike" : "different";
}

function weakest(all: Likeness[]): Likeness {
  return all.includes("different") ? "different" : all.includes("alike") ? "alike" : "same";
}

function setLikeness(stored: Value[], given: Value[], compare: (stored: Value, given: Value) => Likeness): Likeness {
  const texts = (items: Value[]): Set<string> => new Set(items.map((item) => JSON.stringify(item)));
  const [had, has] = [texts(stored), texts(given)];
  const left = stored.filter((item) => !has.has(JSON.stringify(item)));
  const added = given.filter((item) => !had.has(JSON.stringify(item)));
  if (left.length !== added.length) return "different";
  let result: Likeness = "same";
  for (const item of added) {
    const found = left.map((other) => compare(other, item));
    const at = found.includes("same") ? found.indexOf("same") : found.indexOf("alike");
    if (at < 0) return "different";
    result = weakest([result, found[at] ?? "same"]);
    left.splice(at, 1);
  }
  return result;
}

/** For values without unknown parts. */
export function likeness(
  comparing: Comparing,
  type: SchemaType,
  stored: Value | undefined,
  given: Value | undefined,
): Likeness {
  if (sameValue(stored, given)) return "same";
  if (type === "dynamic") return "different";
  if (isZero(stored) && isZero(given)) return comparing.legacy ? "same" : "alike";
  if (typeof type === "string") {
    const [had, has] = [scalarText(stored), scalarText(given)];
    if (had === has) return "same";
    return type === "string" && had && has ? textLikeness(comparing, had, has) : "different";
  }
  const [kind, inner] = type;
  if (kind === "tuple") return "different";
  if (kind === "object") {
    // The schema does not say which fields of such an object the provider fills in.
    const ofField = ([name, field]: [string, SchemaType]): Likeness => {
      const [had, has] = [childOf(stored, name), childOf(given, name) ?? null];
      const isFilledIn = has === null && !isZero(had) && !Array.isArray(had);
      return isFilledIn ? "alike" : likeness({ ...comparing, facts: {} }, field, had, has);
    };
    return weakest(Object.entries(inner).map(ofField));
  }
  const compare = (had: Value | undefined, has: Value | undefined): Likeness => likeness(comparing, inner, had, has);
  if (kind === "map") {
    const keys = unique([...Object.keys(stored ?? {}), ...Object.keys(given ?? {})]);
    return weakest(keys.map((key) => compare(childOf(stored, key), childOf(given, key))));
  }
  if (!Array.isArray(stored) || !Array.isArray(given) || stored.length !== given.length) return "different";
  return kind === "set"
    ? setLikeness(stored, given, compare)
    : weakest(given.map((has, at) => compare(stored[at], has)));
}
