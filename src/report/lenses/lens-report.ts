import type { Stack } from "../../model/review.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase, Row, Section, Span } from "../answers.ts";
import { code, formatCount, listOf, plural, say } from "../phrase.ts";
import { countsOf, rowOf, rowsOf } from "../rows.ts";
import type { Absence } from "../sentences/absence.ts";
import { fateOf, nameOf } from "../sentences/names.ts";

export type Item = Section["items"][number] & {
  /** What the entry is about, which its text then need not name. */
  subject?: Row;
  /** What a picture shows at a glance, in words, for whoever opens it. */
  more?: { title: string; lines?: Phrase[]; rows?: Row[] };
};

interface LensSection {
  title: string;
  items: Item[];
}

/** The answer of one lens, for any front end. */
export interface LensReport {
  headline: string;
  /** The one thing to know. When there is nothing to show, the sentence that says so. */
  gist: Phrase;
  /** The first few entries, a line each, for a terminal. */
  brief: Phrase[];
  sections: LensSection[];
  /** The gist says all, and the headline adds nothing to it. */
  isEmpty?: boolean;
}

/** Past this many, a section only counts its remaining entries. */
const MOST_TOLD = 30;
/** One more than a terminal prints, so that it can tell when there are more. */
export const MOST_BRIEF = 7;

export function nothingToShow(headline: string, { isSure, text }: Absence): LensReport {
  return { headline: isSure ? headline : "Cannot tell", gist: text, brief: [], sections: [], isEmpty: true };
}

export function section(title: string, items: Item[]): LensSection[] {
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
  most: number = MOST_TOLD,
): Item[] {
  const rest = entries.slice(most);
  const others = rest.flatMap(({ instances }) => instances);
  return [...entries.slice(0, most).flatMap(tell), ...listed(stack, say`And ${rest.length} more:`, others)];
}

/** The head of a card: these instances of one block, under their most destructive action. */
export function subjectOf(stack: Stack, instances: number[]): Row {
  return rowOf(stack, rowsOf(stack, instances)[0]?.action ?? "no-op", instances);
}

/**
 * "`aws_vpc.main` (which is replaced)". A long name wraps as a block, so a comma after it would end up alone on a line.
 */
export function withFate(stack: Stack, instance: number): Phrase {
  return say`${nameOf(stack, instance)} (which ${fateOf(stack.instances[instance])})`;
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
export function narrowed(sections: LensSection[], only: ReadonlySet<number>): LensSection[] {
  const passes = (instance: number): boolean => only.has(instance);
  const narrow = (item: Item): Item[] => {
    if (item.subject) return item.subject.instances.some(passes) ? [item] : [];
    if (!item.rows) return [item];
    // A row of a wave or a what-if has an action of its own, which must stay.
    const rows = item.rows
      .map((row) => ({ ...row, instances: row.instances.filter(passes) }))
      .filter(({ instances }) => instances.length > 0);
    return rows.length > 0 ? [{ ...item, rows }] : [];
  };
  return sections.flatMap(({ title, items }) => section(title, items.flatMap(narrow)));
}
