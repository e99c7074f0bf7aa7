// Packs the facts into the shards that `src/analyse/providers/facts/index.ts` reads.
import { deflateRawSync } from "node:zlib";

/** A larger shard packs better, and takes longer to unpack for the one type that is wanted. */
const SHARD_BYTES = 48_000;

/** One line for each type, and one for each distinct set of attributes. A line names another by its number. */
class Shard {
  lines = [];
  types = {};
  bytes = 0;
  #numbers = new Map();

  #add(value) {
    const line = JSON.stringify(value);
    if (!this.#numbers.has(line)) {
      this.#numbers.set(line, this.lines.push(line));
      this.bytes += line.length;
    }
    return this.#numbers.get(line);
  }

  #addAttributes(attributes) {
    const flat = Object.entries(attributes).map(([name, facts]) => {
      const { nested } = facts;
      return [
        name,
        nested ? { ...facts, nested: { ...nested, attributes: this.#addAttributes(nested.attributes) } } : facts,
      ];
    });
    return this.#add(Object.fromEntries(flat));
  }

  addType(key, facts) {
    this.types[key] = this.#add({ ...facts, attributes: this.#addAttributes(facts.attributes) });
  }

  packed() {
    const text = [JSON.stringify(this.types), ...this.lines].join("\n");
    return [Buffer.byteLength(text), deflateRawSync(text, { level: 9, memLevel: 9 }).toString("base64")];
  }
}

/**
 * Shards hold runs of types in the order of their names, since neighbours have much in common.
 * @type {(versions: Record<string, string>, facts: Map<string, object>) => string}
 */
export function pack(versions, facts) {
  const keysByType = new Map();
  for (const key of [...facts.keys()].sort()) {
    const type = key.split(".").pop();
    keysByType.set(type, [...(keysByType.get(type) ?? []), key]);
  }
  const shards = [];
  for (const type of [...keysByType.keys()].sort()) {
    if (!shards.length || shards.at(-1).shard.bytes > SHARD_BYTES) shards.push({ first: type, shard: new Shard() });
    for (const key of keysByType.get(type)) shards.at(-1).shard.addType(key, facts.get(key));
  }
  const lines = shards.map(({ first, shard }) => {
    const [bytes, packed] = shard.packed();
    return JSON.stringify({ first, bytes, packed });
  });
  return `{\n"versions": ${JSON.stringify(versions)},\n"shards": [\n${lines.join(",\n")}\n]\n}\n`;
}
