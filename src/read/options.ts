import type { SourceFolder } from "./source/index.ts";

export interface ReadOptions {
  /** The root module's folder. */
  sources?: SourceFolder;
  /** Faster stand-ins for the bundled code. The two that unpack must throw rather than give more than `size` or `limit` bytes. */
  inflateRaw?(bytes: Uint8Array, size: number): Uint8Array;
  gunzip?(bytes: Uint8Array, limit: number): Uint8Array;
  crc32?(bytes: Uint8Array): number;
}
