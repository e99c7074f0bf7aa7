import { crc32, inflate } from "#zlib";
import { LIMITS } from "../../model/limits.ts";
import { Refusal } from "../../model/refusal.ts";
import { viewOf } from "../bytes.ts";
import { damaged, tooLargeUnpacked, tooMany } from "../refusals.ts";
import { decodeText } from "../text.ts";

/* fflate's unzip checks no checksum, trusts stated sizes and takes no other inflater, so the directory is read here. */

export interface ZipEntry {
  /** Unpacked, as the directory states it. */
  size: number;
  /** Refuses an entry of more than `limit` bytes. */
  unpack(limit?: number): Uint8Array;
}

const END = { signature: 0x06054b50, length: 22, count: 10, directory: 16, longestComment: 0xffff };
/** `zip` writes these 64-bit forms whenever it reads from a pipe, however small the archive. */
const END64 = { locatorSignature: 0x07064b50, locatorLength: 20, start: 8, count: 32, directory: 48, extraId: 1 };
const RECORD = {
  signature: 0x02014b50,
  length: 46,
  flags: 8,
  method: 10,
  crc: 16,
  packed: 20,
  size: 24,
  name: 28,
  header: 42,
};
const HEADER = { length: 30, name: 26 };
const [STORED, DEFLATED] = [0, 8];
const IN_64_BITS = 0xffffffff;

/** An artifact may hold a file named `tfplan` too, but not the manifest of a plan's source. */
export function isSavedPlan(entries: Map<string, ZipEntry>): boolean {
  return entries.has("tfplan") && entries.has("tfconfig/modules.json");
}

function findEnd(view: DataView): number {
  const last = view.byteLength - END.length;
  for (let at = last; at >= Math.max(0, last - END.longestComment); at--) {
    if (view.getUint32(at, true) === END.signature) return at;
  }
  throw damaged("it starts like a saved plan or another zip, but its end is missing");
}

function corrupt(): Refusal {
  return damaged("a part of its zip archive is corrupt");
}

function unsupported(): Refusal {
  return new Refusal(
    "This zip is encrypted, or packed by another method than deflate.",
    "Unpack it, and open the folder.",
  );
}

/** A record of the directory, which describes one entry. */
interface Listing {
  name: string;
  size: number;
  packedSize: number;
  header: number;
  crc: number;
  method: number;
  isEncrypted: boolean;
  end: number;
}

const wideAt = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

function listingAt(bytes: Uint8Array, view: DataView, record: number): Listing {
  const short = (offset: number): number => view.getUint16(record + offset, true);
  if (view.getUint32(record, true) !== RECORD.signature) throw new RangeError();
  // An extra field and a comment follow the name.
  const nameEnd = RECORD.length + short(RECORD.name);
  const extraEnd = nameEnd + short(RECORD.name + 2);
  let extra = nameEnd;
  while (extra + 4 <= extraEnd && short(extra) !== END64.extraId) extra += 4 + short(extra + 2);
  let wideFields = 0;
  const [size = 0, packedSize = 0, header = 0] = [RECORD.size, RECORD.packed, RECORD.header]
    .map((offset) => view.getUint32(record + offset, true))
    .map((value) => (value === IN_64_BITS ? wideAt(view, record + extra + 4 + 8 * wideFields++) : value));
  return {
    name: decodeText(bytes.subarray(record + RECORD.length, record + nameEnd)),
    size,
    packedSize,
    header,
    crc: view.getUint32(record + RECORD.crc, true),
    method: short(RECORD.method),
    isEncrypted: short(RECORD.flags) % 2 === 1,
    end: record + extraEnd + short(RECORD.name + 4),
  };
}

function listingsOf(bytes: Uint8Array): Listing[] {
  const view = viewOf(bytes);
  const end = findEnd(view);
  const locator = end - END64.locatorLength;
  const end64 =
    locator >= 0 && view.getUint32(locator, true) === END64.locatorSignature && wideAt(view, locator + END64.start);
  const count = end64 ? wideAt(view, end64 + END64.count) : view.getUint16(end + END.count, true);
  if (count > LIMITS.zipEntries) throw tooMany("files", LIMITS.zipEntries);
  const listings: Listing[] = [];
  const first = end64 ? wideAt(view, end64 + END64.directory) : view.getUint32(end + END.directory, true);
  while (listings.length < count) listings.push(listingAt(bytes, view, listings.at(-1)?.end ?? first));
  return listings;
}

function unpack(bytes: Uint8Array, listing: Listing, limit: number): Uint8Array {
  const { size, packedSize, header, crc, method } = listing;
  if (size > limit) throw tooLargeUnpacked(limit);
  if (listing.isEncrypted || (method !== STORED && method !== DEFLATED)) throw unsupported();
  if (size === 0) return new Uint8Array();
  let whole: Uint8Array;
  try {
    const lengthAt = (offset: number): number => viewOf(bytes).getUint16(header + HEADER.name + offset, true);
    const start = header + HEADER.length + lengthAt(0) + lengthAt(2);
    const data = bytes.subarray(start, start + packedSize);
    whole = method === STORED ? data : inflate(data, "raw", size);
  } catch {
    throw corrupt();
  }
  if (whole.length !== size || crc32(whole) !== crc) throw corrupt();
  // Node's Buffer is a subclass whose views are slow to make.
  return new Uint8Array(whole.buffer, whole.byteOffset, whole.length);
}

/** Lists an archive without unpacking anything. */
export function zipEntries(bytes: Uint8Array): Map<string, ZipEntry> {
  try {
    const entryOf = (listing: Listing): ZipEntry => ({
      size: listing.size,
      unpack: (limit = LIMITS.unpackedBytes) => unpack(bytes, listing, limit),
    });
    return new Map(listingsOf(bytes).map((listing) => [listing.name, entryOf(listing)]));
  } catch (error) {
    throw error instanceof RangeError ? damaged("the directory of its zip archive is corrupt") : error;
  }
}
