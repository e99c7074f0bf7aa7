import { LIMITS } from "../../model/limits.ts";
import type { Refusal } from "../../model/refusal.ts";
import {
  childOf,
  ExactNumber,
  type Fields,
  scalarText,
  setField,
  UNKNOWN,
  Unknown,
  type UnknownHints,
  type Value,
} from "../../model/value.ts";
import { viewOf } from "../bytes.ts";
import { DECIMAL, numberFromDecimal } from "../numbers.ts";
import { damaged, tooDeep, tooMany } from "../refusals.ts";
import { applyType, mayBeNumber } from "./decimals.ts";
import { utf8 } from "./utf8.ts";

/*
 * Terraform's values in msgpack. General decoders refuse the key `__proto__`, have no nesting limit, and would need
 * a second pass over every value for unknowns, typed wrappers and 64-bit integers.
 */

export interface Unpacked {
  value: Value;
  /** It holds a string that could as well be a number, with no type to tell. */
  doubtful: boolean;
}

const REFINED_UNKNOWN = 12;
const HINT = { isNull: 1, prefix: 2, min: 3, max: 4, minLength: 5, maxLength: 6 };

function corrupt(): Refusal {
  return damaged("a value in this saved plan cannot be decoded");
}

export function unpackValue(bytes: Uint8Array): Unpacked {
  const reader = new Reader(bytes);
  const value = reader.value(0);
  if (reader.at !== bytes.length) throw corrupt();
  return { value, doubtful: reader.doubts > 0 };
}

function fromDouble(number: number): Value {
  if (!Number.isFinite(number)) return new ExactNumber(String(number));
  return Math.abs(number) > Number.MAX_SAFE_INTEGER ? new ExactNumber(BigInt(number).toString()) : number;
}

function toHints(packed: Value): UnknownHints {
  const text = (value: Value | undefined): string | undefined => (typeof value === "string" ? value : undefined);
  const count = (value: Value | undefined): number | undefined => (typeof value === "number" ? value : undefined);
  const bound = (key: number): string | undefined => {
    const written = scalarText(childOf(childOf(packed, key), 0));
    return written !== undefined && DECIMAL.test(written) ? written : undefined;
  };
  const hints: UnknownHints = {
    notNull: childOf(packed, HINT.isNull) === false || undefined,
    prefix: text(childOf(packed, HINT.prefix)),
    min: bound(HINT.min),
    max: bound(HINT.max),
    minLength: count(childOf(packed, HINT.minLength)),
    maxLength: count(childOf(packed, HINT.maxLength)),
  };
  return Object.fromEntries(Object.entries(hints).filter(([, hint]) => hint !== undefined));
}

class Reader {
  at = 0;
  /** How many strings so far could be numbers. */
  doubts = 0;
  #parts = 0;
  readonly #bytes: Uint8Array;
  readonly #view: DataView;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = viewOf(bytes);
  }

  value(depth: number): Value {
    const head = this.#unsigned(1);
    if (head < 0x80) return head;
    if (head < 0x90) return this.#map(head - 0x80, depth);
    if (head < 0xa0) return this.#list(head - 0x90, depth);
    if (head < 0xc0) return this.#string(head - 0xa0);
    if (head >= 0xe0) return head - 0x100;
    if (head === 0xc0) return null;
    if (head === 0xc2 || head === 0xc3) return head === 0xc3;
    if (head >= 0xde) return this.#map(this.#unsigned(2 << (head - 0xde)), depth);
    if (head >= 0xdc) return this.#list(this.#unsigned(2 << (head - 0xdc)), depth);
    if (head >= 0xd9) return this.#string(this.#unsigned(1 << (head - 0xd9)));
    if (head >= 0xd4) return this.#unknown(1 << (head - 0xd4), depth);
    if (head >= 0xca) return this.#number(head);
    if (head >= 0xc7) return this.#unknown(this.#unsigned(1 << (head - 0xc7)), depth);
    throw corrupt();
  }

  /** Moves past `length` bytes and gives their start. */
  #take(length: number): number {
    const start = this.at;
    this.at += length;
    if (this.at > this.#bytes.length) throw corrupt();
    return start;
  }

  #unsigned(width: number): number {
    const at = this.#take(width);
    if (width === 1) return this.#view.getUint8(at);
    return width === 2 ? this.#view.getUint16(at) : this.#view.getUint32(at);
  }

  #number(head: number): Value {
    const view = this.#view;
    if (head === 0xca) return fromDouble(view.getFloat32(this.#take(4)));
    if (head === 0xcb) return fromDouble(view.getFloat64(this.#take(8)));
    if (head < 0xcf) return this.#unsigned(1 << (head - 0xcc));
    if (head === 0xcf) return numberFromDecimal(view.getBigUint64(this.#take(8)).toString());
    if (head === 0xd0) return view.getInt8(this.#take(1));
    if (head === 0xd1) return view.getInt16(this.#take(2));
    if (head === 0xd2) return view.getInt32(this.#take(4));
    return numberFromDecimal(view.getBigInt64(this.#take(8)).toString());
  }

  #string(length: number): string {
    const start = this.#take(length);
    const text = utf8(this.#bytes.subarray(start, this.at));
    if (mayBeNumber(text)) this.doubts++;
    return text;
  }

  #enter(size: number, depth: number): void {
    if (depth >= LIMITS.nesting) throw tooDeep();
    if (size > this.#bytes.length - this.at) throw corrupt();
    this.#parts += size;
    if (this.#parts > LIMITS.parts) throw tooMany("values", LIMITS.parts);
  }

  #list(size: number, depth: number): Value {
    this.#enter(size, depth);
    const next = this.#bytes[this.at] ?? 0;
    if (size === 2 && next >= 0xc4 && next <= 0xc6) return this.#typed(depth);
    const items: Value[] = [];
    for (let index = 0; index < size; index++) items.push(this.value(depth + 1));
    return items;
  }

  /** A value of no fixed type comes after its type, which is JSON and the only binary data there is. */
  #typed(depth: number): Value {
    const start = this.#take(this.#unsigned(1 << (this.#unsigned(1) - 0xc4)));
    const type = this.#bytes.subarray(start, this.at);
    const doubts = this.doubts;
    const value = this.value(depth + 1);
    if (this.doubts === doubts) return value;
    this.doubts = doubts;
    try {
      return applyType(value, JSON.parse(utf8(type)));
    } catch {
      throw corrupt();
    }
  }

  #map(size: number, depth: number): Value {
    this.#enter(size, depth);
    const fields: Fields = {};
    for (let index = 0; index < size; index++) {
      const key = this.value(depth + 1);
      if (typeof key !== "string" && typeof key !== "number") throw corrupt();
      setField(fields, key, this.value(depth + 1));
    }
    return fields;
  }

  /** Every extension is an unknown, and one kind carries what is known of it. */
  #unknown(length: number, depth: number): Value {
    const refined = this.#unsigned(1) === REFINED_UNKNOWN && length > 1;
    const start = this.#take(length);
    if (!refined) return UNKNOWN;
    this.#enter(0, depth);
    const hints = new Reader(this.#bytes.subarray(start, this.at)).value(depth + 1);
    return new Unknown(toHints(hints));
  }
}
