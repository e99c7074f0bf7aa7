import { fromBase64 } from "@exodus/bytes/base64.js";
import type { Mode } from "../../../model/address.ts";
import { portableInflate } from "../../../read/inflate.ts";
import generated from "./facts.generated.json" with { type: "json" };
import type { Attributes, TypeFacts } from "./types.ts";

/** A run of types. Each line is JSON, and has a line's number in place of `attributes`, so that they are shared. */
class Shard {
  private readonly lines: string[];
  private readonly lineByType: Record<string, number>;
  private readonly parsed = new Map<number, Attributes>();

  constructor({ packed, bytes }: { packed: string; bytes: number }) {
    this.lines = new TextDecoder().decode(portableInflate(fromBase64(packed), "raw", bytes)).split("\n");
    this.lineByType = this.parse(0);
  }

  facts(key: string): TypeFacts | undefined {
    if (!Object.hasOwn(this.lineByType, key)) return undefined;
    const facts = this.parse<TypeFacts>(Number(this.lineByType[key]));
    return { ...facts, attributes: this.attributes(Number(facts.attributes)) };
  }

  private attributes(line: number): Attributes {
    let attributes = this.parsed.get(line);
    if (attributes) return attributes;
    attributes = this.parse<Attributes>(line);
    for (const { nested } of Object.values(attributes)) {
      if (nested) nested.attributes = this.attributes(Number(nested.attributes));
    }
    // A name from a configuration, such as `constructor`, must find nothing.
    this.parsed.set(line, Object.setPrototypeOf(attributes, null));
    return attributes;
  }

  private parse<T>(line: number): T {
    return JSON.parse(this.lines[line] ?? "");
  }
}

const unpacked = new Map<object, Shard>();
const factsByKey = new Map<string, TypeFacts | undefined>();

function shardOf(type: string): Shard | undefined {
  const packed = generated.shards.findLast(({ first }) => first <= type);
  if (packed && !unpacked.has(packed)) unpacked.set(packed, new Shard(packed));
  return packed && unpacked.get(packed);
}

/** What a type's provider says of it. The result is shared: do not change it. */
export function factsOf(mode: Mode, type: string): TypeFacts | undefined {
  const key = mode === "managed" ? type : `${mode}.${type}`;
  if (!factsByKey.has(key)) factsByKey.set(key, shardOf(type)?.facts(key));
  return factsByKey.get(key);
}

/** The version that was asked, by the provider's short name, such as `aws`. */
export function factsVersion(provider: string): string | undefined {
  return Object.entries(generated.versions).find(([name]) => name === provider)?.[1];
}
