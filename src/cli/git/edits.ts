import { type ArrayChange, diffArrays } from "diff";
import { groupBy, remember, uniqueBy } from "../../model/collections.ts";
import { startsWith } from "../../model/path.ts";
import type { Entry, Outline, Token } from "./outline.ts";

/** One changed line, or a whole file. */
export interface Edit {
  file: string;
  /** In the working tree; for a deleted line, in the merge base. */
  line: number | null;
  deleted: boolean;
  /** Of the entry that it lies in. */
  path: string[];
  /** The outermost entry around it that is wholly new, or wholly gone. */
  whole?: Entry;
}

/** Past this many differing tokens in one value, all of it counts as changed. */
const MAX_DIFFERENCES = 1000;
/** These only hold their contents, which mean the same in any other block of the kind. */
const HOLDERS = new Set(["locals", "terraform"]);

/** `aws_vpc.main`, `data.aws_region.here` or `module.db` as the path of its block. */
export function blockPath(address: string): string[] {
  const names = address.split(".");
  return names.length === 2 && names[0] !== "module" ? ["resource", ...names] : names;
}

const isHolder = ({ path }: Entry): boolean => path.length === 1 && HOLDERS.has(path[0] ?? "");

/** Gives the blocks that a `moved` block renames their new paths, so that only the header differs. */
function followMoves(before: Entry[], after: Entry[]): void {
  const byName = groupBy(before, ({ path }) => path[1]);
  const present = new Set(after.filter(({ parent }) => !parent).map(({ path }) => path.join(" ")));
  for (const {
    path: [type, from = "", to = ""],
    parent,
  } of after) {
    const [old, renamed] = [blockPath(from), blockPath(to)];
    if (parent || type !== "moved" || present.has(old.join(" ")) || !present.has(renamed.join(" "))) continue;
    for (const entry of byName.get(old[1]) ?? []) {
      if (startsWith(entry.path, old)) entry.path = [...renamed, ...entry.path.slice(old.length)];
    }
  }
}

function compared(before: Token[], after: Token[]): Pick<ArrayChange<Token>, "value" | "added" | "removed">[] {
  const comparator = (a: Token, b: Token): boolean => a.text === b.text && a.entry.path.at(-1) === b.entry.path.at(-1);
  const found =
    before.length > 0 && after.length > 0 && diffArrays(before, after, { comparator, maxEditLength: MAX_DIFFERENCES });
  return (
    found || [
      { value: before, removed: true, added: false },
      { value: after, removed: false, added: true },
    ]
  );
}

/**
 * The lines in which two versions of a module, or of one file, differ in meaning. Entries are matched by their path,
 * so comments, layout, the order of blocks and the file that a block stands in make no difference.
 */
export function editsBetween(before: Outline[], after: Outline[]): Edit[] {
  const [oldEntries = [], newEntries = []] = [before, after].map((side) => side.flatMap(({ entries }) => entries));
  followMoves(oldEntries, newEntries);
  const keys = new Map<Entry, string>();
  const keyOf = (entry: Entry): string => remember(keys, entry, () => JSON.stringify(entry.path));
  const groupOf = (entry: Entry): string =>
    entry.parent && entry.ordered && (entry.parent.ordered || entry.parent.parent || entry.parent.path.length === 1)
      ? groupOf(entry.parent)
      : keyOf(entry);
  const grouped = (side: Outline[]): Map<string, Token[]> =>
    groupBy(
      side.flatMap(({ tokens }) => tokens).filter(({ entry }) => !isHolder(entry)),
      ({ entry }) => groupOf(entry),
    );
  const [then, now] = [grouped(before), grouped(after)];

  const [added, removed]: [Token[], Token[]] = [[], []];
  const survivors = new Map<string, Token>();
  for (const group of new Set([...now.keys(), ...then.keys()])) {
    const old = then.get(group) ?? [];
    const parts = compared(old, now.get(group) ?? []);
    let at = 0;
    for (const [index, part] of parts.entries()) {
      const isReplaced = part.removed && parts[index + 1]?.added && parts[index + 1]?.value.length;
      for (const token of part.value) {
        const was = part.added ? undefined : old[at++];
        if (!was) added.push(token);
        else if (!part.removed) survivors.set(`${was.line} ${was.file}`, token);
        else if (!isReplaced) removed.push(token);
      }
    }
  }

  const [oldPaths, newPaths] = [new Set(oldEntries.map(keyOf)), new Set(newEntries.map(keyOf))];
  const wholeOf = (entry: Entry | undefined, other: Set<string>): Entry | undefined =>
    entry && !isHolder(entry) && !other.has(keyOf(entry)) ? (wholeOf(entry.parent, other) ?? entry) : undefined;
  const edits = [
    ...added.map(({ file, line, entry }) => ({
      file,
      line,
      deleted: false,
      path: entry.path,
      whole: wholeOf(entry, oldPaths),
    })),
    ...removed.map((token) => {
      // A line that lost only a part of itself is still there.
      const rest = survivors.get(`${token.line} ${token.file}`);
      const { file, line } = rest ?? token;
      return { file, line, deleted: !rest, path: token.entry.path, whole: wholeOf(token.entry, newPaths) };
    }),
  ];
  return uniqueBy(edits, (edit) => JSON.stringify([edit.file, edit.line, edit.deleted, edit.path]));
}
