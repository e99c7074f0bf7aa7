import { parseAllDocuments } from "yaml";
import { escapeKey, type Shown } from "../../model/shown.ts";

/** A document that a string holds. */
interface Embedded {
  format: "JSON" | "YAML";
  value: Shown;
}

/** Longer or deeper text is compared by line instead. The YAML parser is by far the slower. */
const MAX_JSON_LENGTH = 1_000_000;
const MAX_YAML_LENGTH = 100_000;
const MAX_DEPTH = 100;

/** A string, a number that a double may round, or a placeholder that stands outside any string. */
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|(-?\d[\d.eE+-]{15,})|(\(known after apply\)|\(sensitive\))/gs;
const EXACT_NUMBER = "\0number ";
const YAML_START = /^(?:---|- |"?[\w./-]+"?:(?:\s|$))/;

function toShown(value: unknown, depth = 0): Shown {
  if (depth > MAX_DEPTH) throw new RangeError("Too deep to compare by structure.");
  if (Array.isArray(value)) return value.map((item) => toShown(item, depth + 1));
  if (typeof value === "bigint") {
    return Number.isSafeInteger(Number(value)) ? Number(value) : { $: "number", text: String(value) };
  }
  if (typeof value === "string") {
    return value.startsWith(EXACT_NUMBER) ? { $: "number", text: value.slice(EXACT_NUMBER.length) } : value;
  }
  if (value === null || typeof value === "number" || typeof value === "boolean") return value;
  return Object.fromEntries(
    Object.entries(value ?? {}).map(([key, item]) => [escapeKey(key), toShown(item, depth + 1)]),
  );
}

function parseJson(text: string): Embedded | undefined {
  if (text.length > MAX_JSON_LENGTH) return undefined;
  const exact = text.replace(JSON_TOKEN, (token, number?: string, placeholder?: string) => {
    if (number) return JSON.stringify(EXACT_NUMBER + number);
    return placeholder ? JSON.stringify(placeholder) : token;
  });
  return { format: "JSON", value: toShown(JSON.parse(exact)) };
}

function parseYaml(text: string): Embedded | undefined {
  if (text.length > MAX_YAML_LENGTH || !text.includes("\n") || text.startsWith("#!")) return undefined;
  const firstLine = text.split("\n").find((line) => line.trim() && !line.startsWith("#"));
  if (!YAML_START.test(firstLine ?? "")) return undefined;
  // Without `resolveKnownTags`, a tag is a warning; one that changes would be lost in the structure.
  // The check for repeated keys is quadratic.
  const options = { intAsBigInt: true, resolveKnownTags: false, uniqueKeys: false, logLevel: "error" } as const;
  const documents = parseAllDocuments(text, options);
  if (documents.some((document) => document.errors.length + document.warnings.length > 0)) return undefined;
  const values = documents.map((document) => toShown(document.toJS()));
  return { format: "YAML", value: values.length === 1 ? (values[0] ?? null) : values };
}

/** The JSON or YAML collection that the text holds, if it holds one. */
export function parseEmbedded(text: string): Embedded | undefined {
  try {
    return /^\s*[[{]/.test(text) ? parseJson(text) : parseYaml(text);
  } catch {
    return undefined;
  }
}

/** Comments can matter, as `#cloud-config` does, and structure does not show them. */
export function sameComments(a: string, b: string): boolean {
  const commentsOf = (text: string): string | undefined => text.match(/(?<=^|\s)#.*/g)?.join("\n");
  return commentsOf(a) === commentsOf(b);
}
