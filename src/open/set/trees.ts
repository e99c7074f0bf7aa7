// The versions of a configuration among a set's items. Each may hold several root modules.

import { groupBy, lazy, unique } from "../../model/collections.ts";
import type { Role } from "../../model/input-set.ts";
import type { InputFile } from "../../model/plan.ts";
import { isSourceFile, joinPath, splitPath } from "../../read/source/paths.ts";
import { decodeText } from "../../read/text.ts";
import { isSkipped } from "../search.ts";

/** Files that belong to one version of a configuration. */
export interface Tree {
  /** The items that they came in, the main one first. */
  items: string[];
  files: InputFile[];
  role?: Role;
  /** What its name suggests: -1 for the earlier configuration, 1 for the current one. */
  hint: number;
  /** What to put before its paths, if they start inside an archive. */
  archive?: string;
}

/** Inside another folder, only these names set a folder apart: `base` and `old` may be stacks or modules. */
export const EARLIER_PART = /^(?:[^/]+\/)?(?:before|earlier)\//;
const wordIn = (words: string): RegExp => new RegExp(`(^|[-_. ])(${words})([-_. ]|$)`, "i");
const [EARLIER, LATER] = [wordIn("before|earlier|old|previous|base|main|master"), wordIn("after|new|current|head|pr")];

export const hintIn = (name: string): number => (LATER.test(name) ? 1 : EARLIER.test(name) ? -1 : 0);

export const ownSource = (files: InputFile[]): InputFile[] =>
  files.filter(({ name }) => isSourceFile(name) && !isSkipped(name));

/** The folders that hold source, each with those files. */
export const rootsIn = ({ files }: Tree): Map<string, InputFile[]> =>
  groupBy(ownSource(files), ({ name }) => splitPath(joinPath(name)).folder);

/**
 * Someone may select all that a root module's folder holds, or a root module and the modules beside it. So a folder joins
 * the tree whose source names it. Without source of its own, it joins the loose files.
 */
export function joinTrees(loose: Tree, folders: Tree[]): Tree[] {
  const all = [loose, ...folders];
  const texts = new Map(
    all.map((tree) => [
      tree,
      lazy(() =>
        ownSource(tree.files)
          .map(({ bytes }) => decodeText(bytes))
          .join(),
      ),
    ]),
  );
  const isNamedIn = (folder: Tree, tree: Tree): boolean => {
    const top = folder.files[0]?.name.split("/")[0] ?? "";
    const mayJoin = folder !== tree && !folder.archive && !folder.role && folder.hint === 0;
    return mayJoin && [`./${top}/`, `./${top}"`, `}/${top}/`].some((text) => texts.get(tree)?.().includes(text));
  };
  const isBare = (folder: Tree): boolean =>
    ownSource(folder.files).length === 0 && !folder.role && folder.hint === 0 && !folder.archive;
  const partsOf = (tree: Tree): Tree[] =>
    folders.filter((folder) => isNamedIn(folder, tree) || (tree === loose && isBare(folder)));
  const joined = new Set(all.flatMap((tree) => (tree === loose || !isBare(tree) ? partsOf(tree) : [])));
  return all
    .filter((tree) => !joined.has(tree) || partsOf(tree).some((part) => isNamedIn(tree, part)))
    .map((tree) => {
      const parts = [tree, ...partsOf(tree)];
      return {
        ...tree,
        items: unique(parts.flatMap(({ items }) => items)),
        files: parts.flatMap(({ files }) => files),
      };
    })
    .filter(({ files }) => files.length > 0);
}
