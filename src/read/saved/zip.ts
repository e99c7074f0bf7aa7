import { Inflate } from "fflate";
import { LIMITS } from "../../model/limits.ts";
import type { Refusal } from "../../model/refusal.ts";
import { viewOf } from "../bytes.ts";
import { checksum, inflateNatively, unpackWithin } from "../inflate.ts";
import type { ReadOptions } from "../options.ts";
import { damaged, tooLargeUnpacked, tooMany } from "../refusals.ts";
import { decodeText } from "../text.ts";

/* fflate's unzip checks no checksum, trusts stated sizes and takes no other inflater, so the directory is read here. */

export interface ZipEntry {
  /** Unpacked, as the directory states it. */
  size: number;
  unpack(): Uint8Array;
  /** The same, several times as fast in a browser, for a caller that can wait. */
  load(): Promise<Uint8Array>;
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

interface Packed {
  data: Uint8Array;
  size: number;
  crc: number;
  isDeflated: boolean;
}

function corrupt(): Refusal {
  return damaged("a part of its zip archive is corrupt");
}

function packedAt(bytes: Uint8Array, record: number): Packed {
  const view = viewOf(bytes);
  const field = (offset: number): number => view.getUint32(record + offset, true);
  const [header, size] = [field(RECORD.header), field(RECORD.size)];
  if (size > LIMITS.unpackedBytes) throw tooLargeUnpacked();
  if (header + HEADER.length > bytes.length) throw corrupt();
  const lengths = header + HEADER.name;
  const start = header + HEADER.length + view.getUint16(lengths, true) + view.getUint16(lengths + 2, true);
  return {
    data: bytes.subarray(start, size === 0 ? start : start + field(RECORD.packed)),
    size,
    crc: field(RECORD.crc),
    isDeflated: size > 0 && view.getUint16(record + RECORD.method, true) !== STORED,
  };
}

function unpack({ data, size, crc, isDeflated }: Packed, options: ReadOptions): Uint8Array {
  let whole: Uint8Array;
  try {
    whole = isDeflated ? (options.inflateRaw ?? inflateRaw)(data, size) : data;
  } catch {
    throw corrupt();
  }
  if (whole.length !== size || (options.crc32 ?? checksum)(whole) !== crc) throw corrupt();
  // Node's Buffer is a subclass whose views are slow to make.
  return new Uint8Array(whole.buffer, whole.byteOffset, whole.length);
}

async function load(packed: Packed, options: ReadOptions): Promise<Uint8Array> {
  if (options.inflateRaw || !packed.isDeflated) return unpack(packed, options);
  return inflateNatively(packed.data, packed.size, packed.crc).catch(() => Promise.reject(corrupt()));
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
      unpack: () => unpack(packedAt(bytes, record), options),
      load: () => load(packedAt(bytes, record), options),
    });
    // An extra field and a comment follow the name.
    next = nameEnd + length(1) + length(2);
  }
  return entries;
}
