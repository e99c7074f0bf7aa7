import { Gunzip } from "fflate";
import { LIMITS } from "../model/limits.ts";
import { viewOf } from "./bytes.ts";
import { checksum, unpackWithin } from "./inflate.ts";
import type { ReadOptions } from "./options.ts";
import { damaged, tooLargeUnpacked } from "./refusals.ts";

const TRAILER_BYTES = 8;
const HEADER_BYTES = 10;

/** fflate does not look at the trailer, which holds the checksum and size of the last member. */
function gunzipChecked(bytes: Uint8Array, limit: number): Uint8Array {
  const unpacked = unpackWithin(limit, bytes, (onData) => new Gunzip(onData));
  const trailer = viewOf(bytes.subarray(-TRAILER_BYTES));
  const lastMember = unpacked.subarray(Math.max(0, unpacked.length - trailer.getUint32(4, true)));
  const intact =
    lastMember.length === trailer.getUint32(4, true) && checksum(lastMember) === trailer.getUint32(0, true);
  if (!intact) throw new Error("Wrong checksum");
  return unpacked;
}

/** Unpacks gzip, and gives back any other bytes as they are. */
export function ungzip(bytes: Uint8Array, options: ReadOptions = {}): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const broken = damaged("its gzip data is cut off or corrupt");
  if (bytes.length < HEADER_BYTES + TRAILER_BYTES) throw broken;
  try {
    return (options.gunzip ?? gunzipChecked)(bytes, LIMITS.unpackedBytes);
  } catch (error) {
    throw error instanceof RangeError ? tooLargeUnpacked() : broken;
  }
}
