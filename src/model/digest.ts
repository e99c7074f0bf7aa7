import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** A short, stable name for some data, as `length` hexadecimal digits. */
export function digest(data: unknown, length: number): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(data)))).slice(0, length);
}
