import { inflate } from "#zlib";
import { LIMITS } from "../model/limits.ts";
import { isGzip, kindOf } from "./kinds.ts";
import { damaged, jsonTooLarge, tooLargeUnpacked } from "./refusals.ts";

/** Unpacks gzip, and gives back any other bytes as they are. */
export function ungzip(bytes: Uint8Array): Uint8Array {
  if (!isGzip(bytes)) return bytes;
  try {
    return inflate(bytes, "gzip", LIMITS.unpackedBytes);
  } catch (error) {
    if (!(error instanceof RangeError)) throw damaged("its gzip data is cut off or corrupt");
    throw kindOf(bytes) === "plan-json" ? jsonTooLarge(tooLargeUnpacked()) : tooLargeUnpacked();
  }
}
