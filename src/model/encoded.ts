import { concatBytes } from "@noble/hashes/utils.js";
import { Gunzip } from "fflate";

const GZIP_START = "\x1f\x8b\x08";
/** A longer text is left packed. */
const MOST_UNPACKED = 1_000_000;
/** Small enough that one piece cannot unpack to much more than that. */
const PIECE = 1024;

const SHORTEST = 16;
const decoder = new TextDecoder();

function bytesOf(binary: string): Uint8Array {
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

function gunzipped(bytes: Uint8Array): Uint8Array | undefined {
  const parts: Uint8Array[] = [];
  let size = 0;
  const stream = new Gunzip((part) => {
    parts.push(part);
    size += part.length;
  });
  try {
    for (let at = 0; at < bytes.length && size <= MOST_UNPACKED; at += PIECE)
      stream.push(bytes.subarray(at, at + PIECE), at + PIECE >= bytes.length);
  } catch {
    return undefined;
  }
  return size <= MOST_UNPACKED ? concatBytes(...parts) : undefined;
}

/** Whether all of a text is base64, and long enough to be meant as that. */
export function isBase64(text: string): boolean {
  return text.length >= SHORTEST && text.length % 4 === 0 && !/[^A-Za-z\d+/=]|=[^=]|===/.test(text);
}

/** What a run of valid base64 holds, unpacked if it is gzip. Masking and display both read it here, so they agree. */
export function decodeBase64(run: string): { text: string; isGzip: boolean } {
  const binary = atob(run);
  const unpacked = binary.startsWith(GZIP_START) ? gunzipped(bytesOf(binary)) : undefined;
  return { text: decoder.decode(unpacked ?? bytesOf(binary)), isGzip: unpacked !== undefined };
}
