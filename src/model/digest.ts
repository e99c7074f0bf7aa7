import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

const encoder = new TextEncoder();

/** A short, stable name for some data, as `length` hexadecimal digits. */
export function digest(data: unknown, length: number): string {
  return bytesToHex(sha256(encoder.encode(JSON.stringify(data)))).slice(0, length);
}
