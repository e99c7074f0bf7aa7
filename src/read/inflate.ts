import CRC32 from "crc-32";
import type { FlateStreamHandler } from "fflate";

interface Stream {
  push(chunk: Uint8Array, final: boolean): void;
}

/** Deflate packs a thousandfold at most, so one step cannot overshoot the limit by much. */
const STEP_BYTES = 64 * 1024;

/** Unpacks with one of fflate's streams. Throws a `RangeError` once past `limit`, as Node's zlib does. */
export function unpackWithin(
  limit: number,
  bytes: Uint8Array,
  open: (onData: FlateStreamHandler) => Stream,
): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = open((chunk) => {
    size += chunk.length;
    if (size > limit) throw new RangeError("Past the limit");
    chunks.push(chunk);
  });
  for (let at = 0; at < bytes.length; at += STEP_BYTES) {
    stream.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
  }
  const whole = new Uint8Array(size);
  let filled = 0;
  for (const chunk of chunks) {
    whole.set(chunk, filled);
    filled += chunk.length;
  }
  return whole;
}

export function checksum(bytes: Uint8Array): number {
  return CRC32.buf(bytes) >>> 0;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
