import { diffArrays } from "diff";
import { decodeBase64, isBase64 } from "../../model/encoded.ts";
import type { Instance } from "../../model/review.ts";
import { shownAt } from "../../model/shown.ts";
import type { Side } from "../../model/shown-shape.ts";
import type { DiffEntry } from "../diff.ts";
import { parseEmbedded } from "./embedded.ts";
import { entryOf } from "./entry.ts";
import { splitLines, valueLines } from "./value-text.ts";

const WIDTH = 72;
const MOST_EDITS = 2000;

/** One line of both sides. A side that lacks it is missing. */
export interface LinePair {
  before?: string;
  after?: string;
}

/** A whole value, line by line. */
export interface Document {
  pairs: LinePair[];
  hasTwoSides: boolean;
  note?: string;
}

/** The text that a masked value holds as base64. A digest or a key is base64 too, but is no text. */
function decoded(value: Side): { text: string; encoding: string } | undefined {
  if (typeof value !== "string" || !isBase64(value)) return undefined;
  const { text, isGzip } = decodeBase64(value);
  return /\ufffd|[^\P{Cc}\t\r\n]/u.test(text) ? undefined : { text, encoding: isGzip ? "base64 and gzip" : "base64" };
}

/** Where only one of two texts is encoded, that is the change, so neither is decoded. */
function decodedSides(before: Side, after: Side): { before: Side; after: Side; note?: string } {
  const [old, next] = [decoded(before), decoded(after)];
  const isMixed = (typeof before === "string" && before && !old) || (typeof after === "string" && after && !next);
  const encoding = (next ?? old)?.encoding;
  if (!encoding || isMixed) return { before, after };
  return { before: old?.text ?? before, after: next?.text ?? after, note: `Decoded from ${encoding}.` };
}

/** An entry with its text in place of its base64. */
export function decodedEntry(entry: DiffEntry): DiffEntry {
  const { before, after, note } = decodedSides(entry.before, entry.after);
  if (!note) return entry;
  const { beforeText, afterText, lines } = entryOf({ path: entry.path, before, after }, entry.forces, entry.kind);
  const onlyPacking =
    entry.kind === "changed" && before === after && "The text is the same, and only its encoding differs.";
  return { ...entry, beforeText, afterText, lines, note: [note, onlyPacking, entry.note].filter(Boolean).join(" ") };
}

function linesOf(value: Side): string[] {
  if (value === undefined) return [];
  const json = typeof value === "string" ? parseEmbedded(value) : undefined;
  if (typeof value === "string" && json?.format !== "JSON") return splitLines(value);
  return [...valueLines(json?.value ?? value, WIDTH)];
}

/** Lines that take each other's place stand side by side. */
function pairsOf(before: string[], after: string[]): LinePair[] {
  const zipped = (left: string[], right: string[]): LinePair[] =>
    Array.from({ length: Math.max(left.length, right.length) }, (_, at) => ({ before: left[at], after: right[at] }));
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!parts) return zipped(before, after);
  return parts.flatMap(({ value, added, removed }, at) => {
    const next = parts[at + 1];
    if (removed) return zipped(value, next?.added ? next.value : []);
    if (added) return parts[at - 1]?.removed ? [] : zipped([], value);
    return zipped(value, value);
  });
}

/** The whole of an entry's value. With its instance, an entry inside a JSON or YAML string opens all of that string. */
export function documentOf(entry: DiffEntry, instance?: Instance): Document {
  const around = entry.path
    .map((_, at) => entry.path.slice(0, at + 1))
    .map((path) => ({ before: shownAt(instance?.detail.before, path), after: shownAt(instance?.detail.after, path) }))
    .find(({ before, after }) => entry.isEmbedded && typeof before === "string" && typeof after === "string");
  const { before, after, note } = decodedSides((around ?? entry).before, (around ?? entry).after);
  const hasTwoSides = entry.kind !== "same" && before !== undefined && after !== undefined;
  const pairs = hasTwoSides
    ? pairsOf(linesOf(before), linesOf(after))
    : linesOf(after ?? before).map((line) => ({ after: line }));
  return { pairs, hasTwoSides, note };
}
