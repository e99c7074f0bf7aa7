import type { Unpacker } from "./inflate.ts";
import type { SourceFolder } from "./source/index.ts";

export interface ReadOptions {
  /** The root module's folder. */
  sources?: SourceFolder;
  /** The platform's own zlib, where it has one. */
  inflate?: Unpacker;
  crc32?(bytes: Uint8Array): number;
}
