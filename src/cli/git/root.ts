// Finds a plan's root module in a repository, now and at other commits.
import { join } from "node:path";
import type { Untied } from "../../model/cause.ts";
import { lazy, unique } from "../../model/collections.ts";
import type { Plan } from "../../model/plan.ts";
import type { EarlierSources } from "../../model/sources.ts";
import { sourceFilesOf } from "../../open/stale.ts";
import type { EarlierModules } from "../../open/terragrunt.ts";
import { earlierSources } from "../../read/source/earlier.ts";
import { isSourceFile, joinPath, relativePath, splitPath } from "../../read/source/paths.ts";
import { servedFiles } from "../../read/source/served.ts";
import { folderAt } from "../files.ts";
import { folderAtBase, namesIn } from "./folders.ts";
import { isSourceIn } from "./planned.ts";
import type { Repository } from "./repository.ts";

/** Paths start at the top of the repository. */
export interface Sides {
  root: string;
  /** Where the paths of deleted lines start. */
  oldRoot: string;
  /** The paths whose commits can change the plan. */
  watched: string[];
  sourcesAt(commit: Repository): EarlierSources;
}

/**
 * The root module's path in the repository. A plan that was saved elsewhere is placed
 * by its source, if only one folder holds that.
 */
export function rootOf(repository: Repository, plan: Plan, near: string[]): string | { untied: Untied } {
  const holdsSource = (path: string): boolean => isSourceIn(join(repository.top, path), plan);
  const tracked = near.filter(
    (path) => sourceFilesOf(plan).length === 0 || namesIn(repository.files(), path).some(isSourceFile),
  );
  if (tracked.length > 0) return tracked.find(holdsSource) ?? { untied: "stale-source" };
  const folders = unique([...repository.files()].filter(isSourceFile).map((path) => splitPath(path).folder));
  const [only, another] = folders.filter(holdsSource);
  return only !== undefined && another === undefined ? only : { untied: "untracked" };
}

/** Where the root module was, if the branch moves it. */
function rootAtBase(repository: Repository, root: string): string {
  if (namesIn(repository.atBase(), root).some(isSourceFile)) return root;
  const move = repository
    .changes()
    .find(({ from, to = "" }) => from && isSourceFile(to) && splitPath(to).folder === root);
  const folder = move?.from && splitPath(move.from).folder;
  return folder && !namesIn(repository.files(), folder).some(isSourceFile) ? folder : root;
}

/** The folders of the root module and of the modules that it calls in the repository. */
export function watchedPaths(plan: Plan, root: string): string[] {
  const folders = sourceFilesOf(plan).map(({ file }) => joinPath(root, splitPath(file.path).folder));
  return unique([root, ...folders]).filter((folder) => !folder.startsWith(".."));
}

/** Also gives the plan the repository's other files, so that both sides can read the same ones. */
export function sidesOfModule(
  repository: Repository,
  plan: Plan,
  near: string[],
  { installed, find }: EarlierModules,
): Sides | Untied {
  if (!plan.configuration.fromSource) return "no-source";
  const root = rootOf(repository, plan, near);
  if (typeof root !== "string") return root.untied;
  const paths = lazy(() => Array.from(repository.files(), (path) => relativePath(root, path)));
  plan.folder = servedFiles(plan.configuration, { ...folderAt(join(repository.top, root)), paths });
  const oldRoot = rootAtBase(repository, root);
  const unknown = sourceFilesOf(plan).filter(({ file: { path } }) => !repository.files().has(joinPath(root, path)));
  const untracked = new Map(unknown.map(({ file: { path, text } }) => [path, Buffer.from(text)]));
  const sourcesAt = (commit: Repository): EarlierSources => ({
    ...earlierSources(
      plan,
      folderAtBase(commit, oldRoot, untracked),
      installed,
      commit === repository ? find : undefined,
    ),
    assumedFiles: new Set(untracked.keys()),
  });
  return { root, oldRoot, watched: watchedPaths(plan, oldRoot), sourcesAt };
}
