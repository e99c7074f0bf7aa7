import { PbfReader } from "pbf";
import { LIMITS } from "../../model/limits.ts";
import type { Refusal } from "../../model/refusal.ts";
import { damaged, tooMany } from "../refusals.ts";
import { utf8 } from "./utf8.ts";

const VARINT = 0;
const LENGTH_DELIMITED = 2;
/** A change, its drift and a few relevant attributes for each instance. */
const MAX_FIELDS = 10 * LIMITS.instances;
const NO_BYTES = new Uint8Array();

function corrupt(): Refusal {
  return damaged("the list of changes in this saved plan cannot be decoded");
}

/** A protobuf message, read by field number. A missing field is zero or empty; one of the wrong type is refused. */
export class Message {
  readonly #numbers: number[] = [];
  readonly #values: (number | Uint8Array)[] = [];

  constructor(bytes: Uint8Array) {
    const reader = new PbfReader(bytes);
    try {
      while (reader.pos < bytes.length && this.#numbers.length <= MAX_FIELDS) this.#readField(reader);
    } catch {
      throw corrupt();
    }
    if (this.#numbers.length > MAX_FIELDS) throw tooMany("entries in one list", MAX_FIELDS);
    if (reader.pos !== bytes.length) throw corrupt();
  }

  #readField(reader: PbfReader): void {
    const tag = reader.readVarint();
    const wireType = tag % 8;
    if (tag < 8) throw corrupt();
    this.#numbers.push(Math.floor(tag / 8));
    if (wireType === LENGTH_DELIMITED) this.#values.push(reader.readBytes());
    else if (wireType === VARINT) this.#values.push(reader.readVarint());
    else {
      reader.skip(wireType);
      this.#values.push(0);
    }
  }

  /** The numbers of the fields that are present, with repeats. */
  get fields(): readonly number[] {
    return this.#numbers;
  }

  has(field: number): boolean {
    return this.#numbers.includes(field);
  }

  number(field: number): number {
    const value = this.#values[this.#numbers.lastIndexOf(field)] ?? 0;
    if (typeof value !== "number") throw corrupt();
    return value;
  }

  bytes(field: number): Uint8Array {
    return this.#bytesAt(this.#numbers.lastIndexOf(field));
  }

  text(field: number): string {
    return this.has(field) ? utf8(this.bytes(field)) : "";
  }

  message(field: number): Message {
    return new Message(this.bytes(field));
  }

  texts(field: number): string[] {
    return this.repeated(field).map(utf8);
  }

  messages(field: number): Message[] {
    return this.repeated(field).map((bytes) => new Message(bytes));
  }

  repeated(field: number): Uint8Array[] {
    const found: Uint8Array[] = [];
    for (let at = this.#numbers.indexOf(field); at >= 0; at = this.#numbers.indexOf(field, at + 1)) {
      found.push(this.#bytesAt(at));
    }
    return found;
  }

  #bytesAt(index: number): Uint8Array {
    const value = index < 0 ? NO_BYTES : this.#values[index];
    if (typeof value !== "object") throw corrupt();
    return value;
  }
}
