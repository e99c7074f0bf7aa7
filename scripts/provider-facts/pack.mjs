// Packs the facts into the shards that `src/providers/facts/shard.ts` reads, which describes their lines.
import { deflateRawSync } from "node:zlib";

/** A larger shard packs better, and takes longer to unpack for the one type that is wanted. */
const SHARD_BYTES = 48_000;

class Shard {
  bytes = 0;
  #types = [];
  /** The number of each distinct line. */
  #objects = new Map();
  #records = new Map();

  #number(lines, line) {
    if (!lines.has(line)) {
      lines.set(line, lines.size);
      this.bytes += line.length;
    }
    return lines.get(line);
  }

  #entry({ attributes, ...facts }) {
    const { attributes: inner = attributes, ...nested } = facts.nested ?? {};
    const record = this.#number(this.#records, JSON.stringify(facts.nested ? { ...facts, nested } : facts));
    if (!inner) return record;
    const entries = Object.values(inner).map((it) => this.#entry(it));
    return `${record}:${this.#number(this.#objects, `${Object.keys(inner).join(" ")}\n${entries.join(" ")}`)}`;
  }

  add(key, facts) {
    this.#types.push([key, this.#entry(facts)]);
  }

  packed() {
    const types = [0, 1].map((column) => this.#types.map((type) => type[column]).join(" "));
    const objects = [...[...this.#objects.keys()].map((lines) => lines.split("\n")), types];
    const sections = [
      objects.map(([names]) => names),
      objects.map(([, entries]) => entries),
      [...this.#records.keys()],
    ];
    const text = sections.map((lines) => lines.join("\n")).join("\t");
    return {
      bytes: Buffer.byteLength(text),
      packed: deflateRawSync(text, { level: 9, memLevel: 9 }).toString("base64"),
    };
  }
}

const hasSecrets = (attributes) =>
  Object.values(attributes).some(
    (it) => it.sensitive || it.writeOnly || (it.nested && hasSecrets(it.nested.attributes)),
  );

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
    for (const key of keysByType.get(type)) shards.at(-1).shard.add(key, facts.get(key));
  }
  const withSecrets = [...facts.keys()].filter((key) => hasSecrets(facts.get(key).attributes)).sort();
  const generated = {
    versions,
    withSecrets: ` ${withSecrets.join(" ")} `,
    shards: shards.map(({ first, shard }) => ({ first, ...shard.packed() })),
  };
  return `${JSON.stringify(generated, null, 1)}\n`;
}
