// A byte order mark at the start of a value is part of the value.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function utf8(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

const SLOTS = 1 << 14;
const LONGEST_CACHED = 128;

/** Decodes the short strings that a plan repeats, such as attribute names, only once: each call to decode is dear. */
export class StringCache {
  readonly #slots: string[] = new Array(SLOTS).fill("");

  decode(bytes: Uint8Array, start: number, end: number): string {
    if (end - start > LONGEST_CACHED) return utf8(bytes.subarray(start, end));
    let hash = 0;
    let bits = 0;
    for (let at = start; at < end; at++) {
      const byte = bytes[at] ?? 0;
      hash = (Math.imul(hash, 31) + byte) | 0;
      bits |= byte;
    }
    if (bits > 0x7f) return utf8(bytes.subarray(start, end));
    const slot = hash & (SLOTS - 1);
    const cached = this.#slots[slot] ?? "";
    let same = cached.length === end - start;
    for (let at = start; same && at < end; at++) same = cached.charCodeAt(at - start) === bytes[at];
    if (same) return cached;
    const text = utf8(bytes.subarray(start, end));
    this.#slots[slot] = text;
    return text;
  }
}
