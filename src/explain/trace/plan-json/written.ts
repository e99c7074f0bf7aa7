// Finds the parts of a variable or a constant that stand in a planned value.

import type { FoundOrigin } from "../../../language/walk.ts";
import { append, remember, unique } from "../../../model/collections.ts";
import type { Path } from "../../../model/path.ts";
import { PrefixTree } from "../../../model/prefix-tree.ts";
import { eachLeaf, scalarText, type Value } from "../../../model/value.ts";

interface Leaf {
  value: Value;
  text: string;
  path: Path;
  position: number;
}

/** Many instances can read one large variable, so none of them may have to go through all of it. */
class LeafIndex {
  private readonly spellings = new PrefixTree();
  private readonly bySpelling = new Map<string, Leaf[]>();

  constructor(whole: Value) {
    let position = 0;
    eachLeaf(whole, (value, path) => {
      const text = scalarText(value);
      if (!text) return;
      const leaf = { value, text, path: [...path], position: position++ };
      for (const spelling of unique([text, JSON.stringify(text).slice(1, -1)]))
        append(this.bySpelling, spelling.toLowerCase(), leaf);
    });
    for (const spelling of this.bySpelling.keys()) this.spellings.add(spelling);
  }

  /** Those that stand in a text, in any case or quoted in JSON. */
  within(holder: string): Leaf[] {
    const text = holder.toLowerCase();
    const found = new Set<string>();
    for (let at = 0; at < text.length; at++)
      for (const end of this.spellings.endsFrom(text, at)) found.add(text.slice(at, end));
    const leaves = [...found].flatMap((spelling) => this.bySpelling.get(spelling) ?? []);
    return unique(leaves).sort((a, b) => a.position - b.position);
  }
}

const indexes = new WeakMap<object, LeafIndex>();

function candidatesIn(value: Value, holder: string): Omit<Leaf, "position">[] {
  const text = scalarText(value);
  if (value && typeof value === "object" && !text)
    return remember(indexes, value, () => new LeafIndex(value)).within(holder);
  return text ? [{ value, text, path: [] }] : [];
}

/** The leaves of variables and constants whose text fits. `fits` must refuse any that does not stand in `holder`. */
export function writtenIn(origins: FoundOrigin[], holder: string, fits: (text: string) => boolean): FoundOrigin[] {
  return origins.flatMap((found) => {
    const leaves = found.origin.kind === "written" ? candidatesIn(found.value, holder) : [];
    return leaves
      .filter(({ text }) => fits(text))
      .map(({ value, path }) => {
        const origin = { ...found.origin, path: [...(found.origin.path ?? []), ...path] };
        return { ...found, origin, value, isCollection: false };
      });
  });
}
