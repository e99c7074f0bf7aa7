// What `#zlib` stands for in the browser, whose own `DecompressionStream` cannot unpack a state at the moment that it
// is first needed.
import { concatBytes } from "@noble/hashes/utils.js";
import CRC32 from "crc-32";
import { Inflate } from "pako";

/** Unpacks a gzip file or the raw data of a zip entry. Throws a `RangeError` once past `limit` bytes. */
export type Unpacker = (bytes: Uint8Array, format: "gzip" | "raw", limit: number) => Uint8Array;

const CHUNK_BYTES = 2 ** 20;

export const inflate: Unpacker = (bytes, format, limit) => {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // The limit of a zip entry is its size, and one chunk of that size spares a copy.
  const inflater = new Inflate({ raw: format === "raw", chunkSize: format === "raw" ? limit + 1 : CHUNK_BYTES });
  inflater.onData = (chunk): void => {
    size += chunk.length;
    if (size > limit) throw new RangeError("Past the limit");
    chunks.push(chunk);
  };
  if (!inflater.push(bytes, true)) throw new Error(inflater.msg);
  return chunks.length === 1 && chunks[0] ? chunks[0] : concatBytes(...chunks);
};

export const crc32 = (bytes: Uint8Array): number => CRC32.buf(bytes) >>> 0;
