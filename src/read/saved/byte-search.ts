import { latin1toString } from "@exodus/bytes/single-byte.js";

const WINDOW_BYTES = 2 ** 20;

/**
 * Finds ASCII text in bytes that may be too many for one string. The search of a string is much faster than a loop over
 * bytes, so one window at a time is read as Latin-1, which has one character for each byte.
 */
export class ByteSearch {
  readonly #bytes: Uint8Array;
  #start = 0;
  #window = "";

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  indexOf(text: string, from: number): number {
    for (let at = from; at + text.length <= this.#bytes.length; ) {
      const found = this.#windowOver(at, text.length).indexOf(text, at - this.#start);
      if (found >= 0) return this.#start + found;
      at = this.#start + this.#window.length - text.length + 1;
    }
    return -1;
  }

  startsWith(text: string, at: number): boolean {
    return this.#windowOver(at, text.length).startsWith(text, at - this.#start);
  }

  #windowOver(at: number, length: number): string {
    if (at < this.#start || at + length > this.#start + this.#window.length) {
      this.#start = at;
      this.#window = latin1toString(this.#bytes.subarray(at, at + WINDOW_BYTES));
    }
    return this.#window;
  }
}
