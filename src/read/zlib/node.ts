// What `#zlib` stands for under Node.
import { gunzipSync, inflateRawSync, crc32 as nativeCrc32 } from "node:zlib";
import type { Unpacker } from "./portable.ts";

export const inflate: Unpacker = (bytes, format, limit) =>
  format === "gzip"
    ? gunzipSync(bytes, { maxOutputLength: limit, chunkSize: 2 ** 20 })
    : // The limit of a zip entry is its size, and one chunk of that size spares a copy.
      inflateRawSync(bytes, { maxOutputLength: limit, chunkSize: limit + 64 });

export const crc32 = (bytes: Uint8Array): number => nativeCrc32(bytes);
