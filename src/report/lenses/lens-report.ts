import type { Stack } from "../../model/review.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase, Section, Span } from "../answers.ts";
import { code, formatCount, listOf, plural, say } from "../phrase.ts";
import { countsOf, rowsOf } from "../rows.ts";

export type Item = Section["items"][number];

/** The answer of one lens, for any front end. */
export interface LensReport {
  headline: string;
  /** The one thing to know. When there is nothing to show, the sentence that says so. */
  gist: Phrase;
  /** The few lines that a terminal prints under the gist. */
  brief: Phrase[];
  sections: Section[];
  /** The gist says all, and the headline adds nothing to it. */
  isEmpty?: boolean;
}

/** Past this many, a section counts its remaining entries in place of wording them. */
const MOST_TOLD = 30;

export function nothingToShow(headline: string, gist: Phrase): LensReport {
  return { headline, gist, brief: [], sections: [], isEmpty: true };
}

export function section(title: string, items: Item[]): Section[] {
  return items.length > 0 ? [{ title, items }] : [];
}

export function listed(stack: Stack, text: Phrase, instances: number[]): Item[] {
  return instances.length > 0 ? [{ text, rows: rowsOf(stack, instances) }] : [];
}

/** Words the first entries, and lists the instances of the rest. */
export function told<Entry extends { instances: number[] }>(
  stack: Stack,
  entries: Entry[],
  tell: (entry: Entry) => Item | Item[],
): Item[] {
  const rest = entries.slice(MOST_TOLD);
  const others = rest.flatMap(({ instances }) => instances);
  return [...entries.slice(0, MOST_TOLD).flatMap(tell), ...listed(stack, say`And ${rest.length} more:`, others)];
}

/** One instance by its address, or several by their block and number. */
export function groupName(stack: Stack, instances: readonly number[]): Phrase {
  const [first = 0] = instances;
  if (instances.length === 1) return [code(stack.instances[first]?.address ?? "", first)];
  return say`${code(indexOf(stack).blockOf(first), first)} ×${instances.length}`;
}

export function blockName(stack: Stack, block: string): Span {
  return code(block, indexOf(stack).ofBlock(block)[0]);
}

/** "a → b → c", without the middle of a long way. */
export function wayText(stack: Stack, blocks: string[]): Phrase {
  const names = blocks.map((block) => blockName(stack, block));
  const shown =
    names.length > 5 ? [...names.slice(0, 2), `${formatCount(names.length - 4)} more`, ...names.slice(-2)] : names;
  return shown.flatMap((name, at) => (at === 0 ? [name] : [" → ", name]));
}

const NOUNS = new Map([
  ["delete", "deletion"],
  ["replace", "replacement"],
  ["create", "creation"],
  ["update", "update"],
  ["read", "read"],
  ["move", "move"],
  ["import", "import"],
]);

/** "2 replacements and 1 update". */
export function changesText(stack: Stack, instances: number[]): Phrase {
  return listOf(
    countsOf(stack, instances).map(({ action, count }) => plural(count, NOUNS.get(action) ?? "other change")),
    8,
  );
}

/** The verb's form for this many. */
export function agree(count: number, one: string, many: string): string {
  return count === 1 ? one : many;
}

/** Keeps the rows of the instances that pass a filter, and drops the entries that are left with none. */
export function narrowed(stack: Stack, sections: Section[], only: ReadonlySet<number>): Section[] {
  const narrow = (item: Item): Item[] => {
    const named = item.text.flatMap((span) =>
      typeof span === "object" && "code" in span ? (span.instance ?? []) : [],
    );
    const kept = (item.rows ?? []).flatMap((row) => row.instances).filter((instance) => only.has(instance));
    const staysWhole = item.rows ? false : named.length === 0;
    return staysWhole || kept.length > 0 || named.some((instance) => only.has(instance))
      ? [{ ...item, rows: rowsOf(stack, kept) }]
      : [];
  };
  return sections.flatMap(({ title, items }) => section(title, items.flatMap(narrow)));
}
