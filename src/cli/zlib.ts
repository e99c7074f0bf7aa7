import zlib from "node:zlib";
import type { ReadOptions } from "../read/index.ts";

/** Several times as fast as the readers' portable default. */
export const nodeZlib: ReadOptions = {
  // One chunk of the right size spares a copy of the whole entry.
  inflateRaw: (bytes, size) => zlib.inflateRawSync(bytes, { maxOutputLength: size + 1, chunkSize: size + 64 }),
  gunzip: (bytes, limit) => zlib.gunzipSync(bytes, { maxOutputLength: limit, chunkSize: 2 ** 20 }),
  crc32: zlib.crc32,
};
