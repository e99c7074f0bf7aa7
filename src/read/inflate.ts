import CRC32 from "crc-32";
import type { FlateStreamHandler } from "fflate";
import { viewOf } from "./bytes.ts";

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

const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff);

/** Unpacks with the platform's own zlib. Framed as gzip, the data has its checksum and size checked on the way. */
export async function inflateNatively(packed: Uint8Array, size: number, crc: number): Promise<Uint8Array> {
  const trailer = new Uint8Array(8);
  viewOf(trailer).setUint32(0, crc, true);
  viewOf(trailer).setUint32(4, size, true);
  const framed = new ReadableStream<BufferSource>({
    start(controller): void {
      controller.enqueue(GZIP_HEADER.slice());
      for (let at = 0; at < packed.length; at += STEP_BYTES) controller.enqueue(packed.slice(at, at + STEP_BYTES));
      controller.enqueue(trailer);
      controller.close();
    },
  });
  const reader = framed.pipeThrough(new DecompressionStream("gzip")).getReader();
  const whole = new Uint8Array(size);
  // `set` throws for data that is longer than stated.
  for (let filled = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    whole.set(part.value, filled);
    filled += part.value.length;
  }
  return whole;
}

export function checksum(bytes: Uint8Array): number {
  return CRC32.buf(bytes) >>> 0;
}
