import { brotliCompressSync, brotliDecompressSync } from "node:zlib";
import * as v from "valibot";
import { type Seen, SeenSchema } from "../../model/comparison.ts";
import { joinFingerprint, splitFingerprint } from "../../model/fingerprint.ts";

/** Enough for about 2,000 changes. It counts toward the comment's size. */
const MAX_PACKED = 24_000;
const MAX_JSON = 2_000_000;

/** What a comment remembers for the next run. */
const MemorySchema = v.object({
  commit: v.optional(v.string()),
  seen: SeenSchema,
  /** What `seen` was compared with, so that a second run on the same commit still tells what that push brought. */
  baseline: v.optional(SeenSchema),
});
export type Memory = v.InferOutput<typeof MemorySchema>;

/** Atlantis's `--hide-prev-plan-comments` hides each comment of its account that has "plan" in the first line. */
export const BLANK_FIRST_LINE = "<!-- -->\n";

const fromMarker = (body: string): string => body.replace(/^<!-- -->\r?\n/, "");

function opening(key: string): string {
  return `<!-- whyplan key=${encodeURIComponent(key)} `;
}

/** The marker opens the comment, where neither a quotation nor text from a plan can stand. */
export function isMarked(body: string, key: string): boolean {
  return fromMarker(body).startsWith(opening(key));
}

/** Only a later whyplan reads the marker, and it has no use for the part of a fingerprint that serves format 1. */
function shortened(key: string, value: unknown): unknown {
  const parts = key === "fingerprint" && typeof value === "string" ? splitFingerprint(value) : undefined;
  return parts?.planned ? joinFingerprint({ ...parts, format1: "" }) : value;
}

function packed(memory: Memory): string | undefined {
  const json = JSON.stringify(memory, shortened);
  const text = json.length <= MAX_JSON ? brotliCompressSync(json).toString("base64") : undefined;
  return text && text.length <= MAX_PACKED ? text : undefined;
}

export function markerFor(key: string, memory: Memory): { marker: string; remembers: boolean } {
  const text = packed(memory) ?? (memory.baseline && packed({ ...memory, baseline: undefined }));
  return { marker: `${opening(key)}${text ? `seen=${text} ` : ""}-->`, remembers: text !== undefined };
}

/** What to compare a run on `commit` with. Nothing, if the marker was edited or another version wrote it. */
export function baselineIn(body: string, commit: string | undefined): Seen | undefined {
  const [, text = ""] = /^<!-- whyplan key=\S* seen=(\S+) -->/.exec(fromMarker(body)) ?? [];
  try {
    const json = brotliDecompressSync(Buffer.from(text, "base64"), { maxOutputLength: 4 * MAX_JSON }).toString();
    const memory = v.parse(MemorySchema, JSON.parse(json));
    return (commit !== undefined && commit === memory.commit && memory.baseline) || memory.seen;
  } catch {
    return undefined;
  }
}
