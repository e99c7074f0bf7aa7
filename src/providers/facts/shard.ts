import { fromBase64 } from "@exodus/bytes/base64.js";
import { inflate } from "#zlib";
import type { AttributeFacts, Attributes, TypeFacts } from "./types.ts";

/**
 * The facts of a run of types, as three sections of lines. The first has the names in each distinct set of attributes,
 * and the second has an entry for each name: `RECORD`, or `RECORD:SET` if it has attributes of its own. The last set
 * is the types. The third section has the records, which are facts without their attributes, as JSON.
 */
export class Shard {
  private readonly names: string[];
  private readonly entries: string[];
  private readonly records: string[];
  private readonly sets = new Map<number, Attributes>();

  constructor({ packed, bytes }: { packed: string; bytes: number }) {
    const text = new TextDecoder().decode(inflate(fromBase64(packed), "raw", bytes));
    [this.names = [], this.entries = [], this.records = []] = text.split("\t").map((section) => section.split("\n"));
  }

  facts(key: string): TypeFacts | undefined {
    const entry = this.entriesOf(this.names.length - 1).get(key);
    if (!entry) return undefined;
    const [facts, attributes = {}] = this.read<TypeFacts>(entry);
    return { ...facts, attributes };
  }

  private entriesOf(set: number): Map<string, string> {
    const entries = this.entries[set]?.split(" ") ?? [];
    return new Map(this.names[set]?.match(/\S+/g)?.map((name, at) => [name, entries[at] ?? ""]));
  }

  private read<Facts>(entry: string): [Facts, Attributes?] {
    const [record = 0, set] = entry.split(":").map(Number);
    return [JSON.parse(this.records[record] ?? ""), set === undefined ? undefined : this.attributes(set)];
  }

  private attributes(set: number): Attributes {
    const known = this.sets.get(set);
    if (known) return known;
    // A name from a configuration, such as `constructor`, must find nothing.
    const attributes: Attributes = Object.create(null);
    for (const [name, entry] of this.entriesOf(set)) {
      const [facts, inner] = this.read<AttributeFacts>(entry);
      if (facts.nested && inner) facts.nested.attributes = inner;
      attributes[name] = facts;
    }
    this.sets.set(set, attributes);
    return attributes;
  }
}
