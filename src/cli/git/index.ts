import { dirname, join } from "node:path";
import type { Untied } from "../../model/cause.ts";
import { lazy, remember, unique } from "../../model/collections.ts";
import type { Plan } from "../../model/plan.ts";
import type { Earlier } from "../../model/sources.ts";
import { sourceFilesOf } from "../../open/stale.ts";
import { earlierSources, type InstalledModules, readEarlierFolder } from "../../read/source/earlier.ts";
import { isSourceFile, joinPath, relativePath, splitPath } from "../../read/source/paths.ts";
import { servedFiles } from "../../read/source/served.ts";
import { folderAt } from "../files.ts";
import { folderAtBase, namesIn } from "./folders.ts";
import { historyOf } from "./history.ts";
import { linkerFor } from "./links.ts";
import { isSourceIn, outsideCache } from "./planned.ts";
import { mergeBaseOf, Repository, topOf } from "./repository.ts";

/** Where a plan was found. */
export interface PlanLocation {
  file: string;
  /** Where its root module may be, the likeliest first. */
  folders: string[];
  /** Hears where the root module is, and where it was. */
  onRoots?(folders: string[]): void;
}

/**
 * The root module's path in the repository. A plan that was saved elsewhere, or made in a copy as Terragrunt does, is
 * placed by its source, if only one folder holds that.
 */
function rootOf(repository: Repository, plan: Plan, near: string[]): string | { untied: Untied } {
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

const isNewSource = (repository: Repository, path: string): boolean =>
  !repository.atBase().has(path) && (isSourceFile(path) || path.includes(".tfvars"));

/** The folders of the root module and of the modules that it calls in the repository. */
function watchedPaths(plan: Plan, root: string): string[] {
  const folders = sourceFilesOf(plan).map(({ file }) => joinPath(root, splitPath(file.path).folder));
  return unique([root, ...folders]).filter((folder) => !folder.startsWith(".."));
}

/** Reads earlier configurations from the commit at which the branch left `ref`. */
export class MergeBase {
  private readonly ref: string;
  private readonly repositories = new Map<string, Repository | "shallow">();

  constructor(ref: string) {
    this.ref = ref;
  }

  repositoryAt(folder: string): Repository | "shallow" {
    const top = topOf(outsideCache(folder));
    return remember(this.repositories, top, () => {
      const base = mergeBaseOf(top, this.ref);
      return base === undefined ? "shallow" : new Repository(top, base);
    });
  }

  /** Also gives the plan the repository's other files, so that both sides can read the same ones. */
  async earlierOf(
    plan: Plan,
    { file, folders, onRoots }: PlanLocation,
    installed?: InstalledModules,
  ): Promise<Earlier> {
    const repository = this.repositoryAt(folders.find((folder) => isSourceIn(folder, plan)) ?? folders[0] ?? ".");
    if (repository === "shallow") return repository;
    if (!plan.configuration.fromSource) return "no-source";
    const home = repository.pathOf(outsideCache(dirname(file)));
    const root = rootOf(repository, plan, [...folders.map((folder) => repository.pathOf(folder)), home]);
    if (typeof root !== "string") return root.untied;

    const unit = joinPath(home, "terragrunt.hcl");
    const terragruntFile = repository.files().has(unit) ? relativePath(root, unit) : undefined;
    const fromRoot = (paths: Iterable<string>): string[] => Array.from(paths, (path) => relativePath(root, path));
    const paths = lazy(() => fromRoot(repository.files()));
    plan.folder = servedFiles(plan.configuration, { ...folderAt(join(repository.top, root)), paths, terragruntFile });

    const oldRoot = rootAtBase(repository, root);
    onRoots?.([root, oldRoot].map((path) => join(repository.top, path)));
    const unknown = sourceFilesOf(plan).filter(({ file: { path } }) => !repository.files().has(joinPath(root, path)));
    const untracked = new Map(unknown.map(({ file: { path, text } }) => [path, Buffer.from(text)]));
    const folder = { ...folderAtBase(repository, oldRoot, untracked), terragruntFile };
    const linkTo = lazy(() => linkerFor(repository, process.env));
    return {
      ...(await readEarlierFolder(plan, folder, installed)),
      history: historyOf(repository, this.ref, watchedPaths(plan, oldRoot), (then) =>
        earlierSources(plan, { ...folderAtBase(then, oldRoot, untracked), terragruntFile }, installed),
      ),
      hasNoChanges: () =>
        repository.changes().length === 0 && ![...repository.files()].some((path) => isNewSource(repository, path)),
      assumedFiles: new Set(untracked.keys()),
      changedPaths: () => fromRoot(repository.changed()),
      locate(line) {
        const path = joinPath(line.deleted ? oldRoot : root, line.file);
        return { file: path, url: linkTo()({ ...line, file: path }) };
      },
    };
  }
}
