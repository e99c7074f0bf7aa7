import { Inflate } from "fflate";
import { LIMITS } from "../../model/limits.ts";
import { checksum, unpackWithin, viewOf } from "../inflate.ts";
import type { ReadOptions } from "../options.ts";
import { damaged, tooLargeUnpacked, tooMany } from "../refusals.ts";
import { decodeText } from "../text.ts";

/* fflate's unzip checks no checksum, trusts stated sizes and takes no other inflater, so the directory is read here. */

export interface ZipEntry {
  /** Unpacked, as the directory states it. */
  size: number;
  unpack(): Uint8Array;
}

const END = { signature: 0x06054b50, length: 22, count: 10, directory: 16, longestComment: 0xffff };
const RECORD = { signature: 0x02014b50, length: 46, method: 10, crc: 16, packed: 20, size: 24, name: 28, header: 42 };
const HEADER = { length: 30, name: 26 };
const STORED = 0;

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5) && bytes[3] === bytes[2] + 1;
}

function inflateRaw(bytes: Uint8Array, size: number): Uint8Array {
  return unpackWithin(size, bytes, (onData) => new Inflate(onData));
}

function findEnd(view: DataView): number {
  const last = view.byteLength - END.length;
  for (let at = last; at >= Math.max(0, last - END.longestComment); at--) {
    if (view.getUint32(at, true) === END.signature) return at;
  }
  throw damaged("it starts like a saved plan, but its end is missing");
}

function unpackRecord(bytes: Uint8Array, record: number, options: ReadOptions): Uint8Array {
  const view = viewOf(bytes);
  const field = (offset: number): number => view.getUint32(record + offset, true);
  if (field(RECORD.size) > LIMITS.unpackedBytes) throw tooLargeUnpacked();
  const corrupt = damaged("a part of its zip archive is corrupt");
  let data: Uint8Array;
  try {
    const lengths = field(RECORD.header) + HEADER.name;
    const start =
      field(RECORD.header) + HEADER.length + view.getUint16(lengths, true) + view.getUint16(lengths + 2, true);
    data = bytes.subarray(start, start + field(RECORD.packed));
    if (field(RECORD.size) === 0) data = new Uint8Array();
    else if (view.getUint16(record + RECORD.method, true) !== STORED) {
      data = (options.inflateRaw ?? inflateRaw)(data, field(RECORD.size));
    }
  } catch {
    throw corrupt;
  }
  if (data.length !== field(RECORD.size) || (options.crc32 ?? checksum)(data) !== field(RECORD.crc)) throw corrupt;
  // Node's Buffer is a subclass whose views are slow to make.
  return new Uint8Array(data.buffer, data.byteOffset, data.length);
}

/** Lists an archive without unpacking anything. */
export function zipEntries(bytes: Uint8Array, options: ReadOptions): Map<string, ZipEntry> {
  const view = viewOf(bytes);
  const end = findEnd(view);
  const count = view.getUint16(end + END.count, true);
  if (count > LIMITS.zipEntries) throw tooMany("files", LIMITS.zipEntries);
  const entries = new Map<string, ZipEntry>();
  let next = view.getUint32(end + END.directory, true);
  for (let index = 0; index < count; index++) {
    const record = next;
    if (record + RECORD.length > end || view.getUint32(record, true) !== RECORD.signature) {
      throw damaged("the directory of its zip archive is corrupt");
    }
    const length = (field: number): number => view.getUint16(record + RECORD.name + 2 * field, true);
    const nameEnd = record + RECORD.length + length(0);
    entries.set(decodeText(bytes.subarray(record + RECORD.length, nameEnd)), {
      size: view.getUint32(record + RECORD.size, true),
      unpack: () => unpackRecord(bytes, record, options),
    });
    // An extra field and a comment follow the name.
    next = nameEnd + length(1) + length(2);
  }
  return entries;
}
