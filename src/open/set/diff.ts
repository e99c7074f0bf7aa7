// Takes a pull request's diff back out of a plan's source, which gives the earlier configuration.

import { applyPatch, reversePatch } from "diff";
import { lazy, unique } from "../../model/collections.ts";
import type { InputFile, Plan } from "../../model/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Earlier, SourceFolder } from "../../model/sources.ts";
import { type FileDiff, fileDiffs, withUnixLines } from "../../read/diff.ts";
import { readEarlierFolder } from "../../read/source/earlier.ts";
import { sourceFolderOf } from "../../read/source/index.ts";
import { isSourceFile, joinPath, relativePath, splitPath } from "../../read/source/paths.ts";
import { decodeText } from "../../read/text.ts";
import { sourceFilesOf } from "../stale.ts";
import { vocabularyOf, wordsOf } from "./fit.ts";

export interface Current {
  /** The root module's folder, if it is at hand. A saved plan has its .tf files without it. */
  sources?: SourceFolder;
  /** The path of that folder, as far as it is known. */
  path?: string;
}

const ADVICE = "Use the diff that ends at the commit which was planned.";
const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

/** The folders of the diff in which the root module may be. One that the diff does not touch has steps without a name. */
function rootsFor(diffs: FileDiff[], known: string[], path: string | undefined): string[][] {
  const steps = path?.split("/") ?? [];
  const byPath = path ? [...steps.map((_, at) => steps.slice(at).join("/")), "."] : [];
  const byContent = diffs.flatMap(({ from, to = from ?? "" }) =>
    known.flatMap((file) => {
      const rest = file.replace(/^(\.\.\/)+/, "");
      const unnamed = Array((file.length - rest.length) / 3).fill("?");
      if (`/${to}`.endsWith(`/${rest}`)) return joinPath(to.slice(0, -rest.length), ...unnamed);
      return isSourceFile(to) && !file.includes("/") ? splitPath(to).folder : [];
    }),
  );
  // A folder beside the root module is another stack, however well its diff fits.
  const isSibling = (root: string): boolean =>
    root.includes("/") &&
    splitPath(root).name !== "?" &&
    `/${path && splitPath(path).folder}`.endsWith(`/${splitPath(root).folder}`);
  return [byPath, unique(byContent).filter((root) => !isSibling(root))];
}

interface Undone {
  /** By path from the root module. Undefined for a file that did not exist. */
  files: Map<string, string | undefined>;
  misfits: string[];
  /** The lines that the diff adds and removes in those files. */
  changed: string[];
  /** Edited in or below the root module's folder, but not at hand. */
  lacking: string[];
}

function undo(diffs: FileDiff[], root: string, now: SourceFolder, folders: Set<string>, hasFolder: boolean): Undone {
  const undone: Undone = { files: new Map(), misfits: [], changed: [], lacking: [] };
  for (const { from, to, patch } of diffs) {
    const [before, after] = [from && relativePath(root, from), to && relativePath(root, to)];
    const path = after ?? before ?? "";
    const bytes = after === undefined ? undefined : now.read(after);
    const isModule = isSourceFile(path) && folders.has(splitPath(path).folder);
    if (isSourceFile(path) && !isModule && after !== undefined) continue;
    if (bytes || !path.startsWith("..")) undone.changed.push(...patch.hunks.flatMap((hunk) => hunk.lines));
    if (!bytes && !isModule && (after !== undefined || isSourceFile(path))) {
      if (!hasFolder && !path.startsWith("..") && !isSourceFile(path) && !/\.md$|(^|\/)\./.test(path))
        undone.lacking.push(path);
      if (after !== undefined) continue;
    }
    const text = withUnixLines(bytes ? decodeText(bytes) : "");
    // A saved plan records no file without a block, such as one that only has a comment.
    const isUnrecorded =
      !bytes &&
      after !== undefined &&
      !hasFolder &&
      !patch.hunks.some((hunk) => hunk.lines.some((line) => /^[+ ]\w.*\{/.test(line)));
    const earlier = patch.hunks.length === 0 ? text : applyPatch(text, reversePatch(patch));
    const isStillThere = after === undefined && !!now.read(path);
    if (isUnrecorded) continue;
    if (earlier === false || isStillThere || (before === undefined && earlier !== ""))
      undone.misfits.push(to ?? from ?? "");
    else {
      if (after !== undefined && after !== before) undone.files.set(after, undefined);
      // Of a binary file, the diff says only that it changed.
      if (before !== undefined)
        undone.files.set(before, patch.hunks.length === 0 && after === before && patch.isBinary ? "\0" : earlier);
    }
  }
  return undone;
}

function overlaid(now: SourceFolder, files: Undone["files"]): SourceFolder {
  const exists = (path: string): boolean => !files.has(path) || files.get(path) !== undefined;
  return {
    ...now,
    list: (folder) => {
      const added = [...files.keys()].map(splitPath).filter((one) => one.folder === joinPath(folder));
      return unique([...now.list(folder), ...added.map(({ name }) => name)]).filter((name) =>
        exists(joinPath(folder, name)),
      );
    },
    read(path) {
      const text = files.get(joinPath(path));
      return text === undefined ? (exists(joinPath(path)) ? now.read(path) : undefined) : encode(text);
    },
    paths: () => unique([...(now.paths?.() ?? []), ...files.keys()]).filter(exists),
  };
}

/** A Terragrunt unit's files lie all around it, so the diff is taken out of every file that is at hand. */
async function unitByDiff(plan: Plan, diff: InputFile): Promise<Earlier | undefined> {
  const { earlierUnit, unitFilesOf, workingFolderOf } = await import("../terragrunt.ts");
  const [planned, now, diffs] = [workingFolderOf(plan), unitFilesOf(plan), fileDiffs(diff)];
  if (!planned || !now) return "untracked";
  const [roots = []] = rootsFor([], [], joinPath(now.absolutePath ?? "."));
  const tried = roots.map((root) => {
    const folders = diffs.map(({ from, to = from ?? "" }) => splitPath(relativePath(root, to)).folder);
    return undo(diffs, root, now, new Set(folders), true);
  });
  const best = tried.find(
    ({ files, misfits }) => misfits.length === 0 && [...files.keys()].some((file) => now.read(file)),
  );
  return best ? earlierUnit(plan, planned, overlaid(now, best.files)) : "untracked";
}

/** Undefined if the diff touches none of this plan's files. Throws a `Refusal` if it does not fit them. */
export async function earlierByDiff(
  plan: Plan,
  diff: InputFile,
  { sources, path }: Current,
): Promise<Earlier | undefined> {
  if (!plan.configuration.fromSource) return "no-source";
  if (plan.folder?.unit) return unitByDiff(plan, diff);
  const planned = sourceFilesOf(plan).map(({ file }) => ({ name: file.path, bytes: encode(file.text) }));
  const snapshot = sourceFolderOf(planned, ".");
  const now: SourceFolder = {
    list: (folder) => unique([...snapshot.list(folder), ...(sources?.list(folder) ?? [])]),
    read: (file) => snapshot.read(file) ?? sources?.read(file),
    paths: sources?.paths,
  };
  const diffs = fileDiffs(diff);
  const known = [...planned.map(({ name }) => name), ...(sources?.list(".") ?? ["terraform.tfvars"])];
  const folders = new Set(planned.map(({ name }) => splitPath(name).folder));
  const isTouched = ({ files, misfits, lacking }: Undone): boolean =>
    [...files.keys()].some((file) => now.read(file) ?? folders.has(splitPath(file).folder)) ||
    misfits.length + lacking.length > 0;
  const tried = rootsFor(diffs, known, path)
    .map((roots) => roots.map((root) => undo(diffs, root, now, folders, !!sources)).filter(isTouched))
    .find(({ length }) => length > 0);
  const vocabulary = lazy(() => vocabularyOf(plan));
  /** An edit to one environment often fits another too, so the one that spells this plan's changes is taken. */
  const score = ({ files, misfits, changed }: Undone): number => {
    const [added, removed] = ["+", "-"].map((sign) => wordsOf(...changed.filter((line) => line.startsWith(sign)))) as [
      Set<string>,
      Set<string>,
    ];
    const spells = (own: Set<string>, other: Set<string>, words: Set<string>): number =>
      Number([...own].some((word) => words.has(word) && !other.has(word)));
    const fitting = [...files.keys()].filter((file) => now.read(file)).length - misfits.length / 2;
    return 100 * (spells(added, removed, vocabulary().brought) + spells(removed, added, vocabulary().taken)) + fitting;
  };
  const [best, second] = tried?.sort((a, b) => score(b) - score(a)) ?? [];
  if (!best) return undefined;
  if (best.misfits.length > 0)
    throw new Refusal(
      `${diff.name} does not fit the plan's source: ${best.misfits[0]} lacks the lines that it leaves there.`,
      ADVICE,
    );
  if (second && score(second) === score(best) && `${[...second.files]}` !== `${[...best.files]}`)
    throw new Refusal(
      `${diff.name} fits this plan in two of its folders.`,
      "Give the repository's folder as the source too.",
    );
  if (best.lacking.length > 0) {
    const message = `The diff also edits ${best.lacking.slice(0, 3).join(", ")}, which a saved plan does not hold. Add the root module's folder to prove those edits.`;
    plan.problems.push({ kind: "source-missing", message });
  }
  const earlier = await readEarlierFolder(plan, overlaid(now, best.files));
  return {
    ...earlier,
    changedPaths: () => [...best.files.keys(), ...best.lacking],
  };
}

export const touchesNothing = ({ name }: InputFile): Refusal =>
  new Refusal(`${name} edits none of the files that this plan was made from.`, ADVICE);
