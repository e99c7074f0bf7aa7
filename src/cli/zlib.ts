import zlib from "node:zlib";
import type { ReadOptions } from "../read/index.ts";

export const nodeZlib: ReadOptions = {
  // The limit of a zip entry is its size, and one chunk of that size spares a copy.
  inflate: (bytes, format, limit) =>
    format === "gzip"
      ? zlib.gunzipSync(bytes, { maxOutputLength: limit, chunkSize: 2 ** 20 })
      : zlib.inflateRawSync(bytes, { maxOutputLength: limit, chunkSize: limit + 64 }),
  crc32: zlib.crc32,
};
