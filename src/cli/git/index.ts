import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { lazy, remember, unique } from "../../model/collections.ts";
import type { Plan } from "../../model/plan.ts";
import type { Earlier } from "../../model/sources.ts";
import type { InstalledModules } from "../../read/source/earlier.ts";
import { isSourceFile, joinPath, relativePath } from "../../read/source/paths.ts";
import { loadParser } from "../../read/source/syntax.ts";
import { UNIT_FILE } from "../../read/source/terragrunt.ts";
import { ModuleSearch } from "../modules/index.ts";
import { historyOf } from "./history.ts";
import { linkerFor } from "./links.ts";
import { isSourceIn, outsideCache } from "./planned.ts";
import { mergeBaseOf, Repository, topOf } from "./repository.ts";
import { sidesOfModule } from "./root.ts";
import { sidesOfUnit } from "./unit.ts";

/** Where a plan was found. */
export interface PlanLocation {
  file: string;
  /** Where its root module may be, the likeliest first. */
  folders: string[];
  /** Hears where the root module is, and where it was. */
  onRoots?(folders: string[]): void;
}

const isNewSource = (repository: Repository, path: string): boolean =>
  !repository.atBase().has(path) && (isSourceFile(path) || /\.tfvars|\.hcl$/.test(path));

/** Reads earlier configurations from the commit at which the branch left `ref`. */
export class MergeBase {
  private readonly ref: string;
  private readonly repositories = new Map<string, Repository | "shallow">();
  private readonly modules: ModuleSearch;

  constructor(ref: string, mayFetchModules = false) {
    this.modules = new ModuleSearch(mayFetchModules);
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
    const unitFolder = [dirname(file), ...folders]
      .map(outsideCache)
      .find((folder) => existsSync(join(folder, UNIT_FILE)));
    const repository = this.repositoryAt(
      unitFolder ?? folders.find((folder) => isSourceIn(folder, plan)) ?? folders[0] ?? ".",
    );
    if (repository === "shallow") return repository;
    const near = [dirname(file), ...folders].map((folder) => repository.pathOf(outsideCache(folder)));
    const unit = unitFolder && repository.pathOf(unitFolder);
    const places = [dirname(file), ...folders, ...near.map((folder) => join(repository.top, folder))];
    const modules = { ...this.modules.for(plan, unique(places), repository.top), installed };
    await loadParser();
    const sides =
      unit === undefined
        ? sidesOfModule(
            repository,
            plan,
            [...folders.map((folder) => repository.pathOf(folder)), ...near.slice(0, 1)],
            modules,
          )
        : await sidesOfUnit(repository, plan, unit, modules);
    if (typeof sides === "string") return sides;
    const { root, oldRoot, watched, sourcesAt } = sides;
    onRoots?.(unique([root, oldRoot, unit ?? root]).map((path) => join(repository.top, path)));
    const linkTo = lazy(() => linkerFor(repository, process.env));
    return {
      ...sourcesAt(repository),
      root,
      history: historyOf(repository, this.ref, watched, sourcesAt),
      hasNoChanges: () =>
        repository.changes().length === 0 && ![...repository.files()].some((path) => isNewSource(repository, path)),
      changedPaths: () => Array.from(repository.changed(), (path) => relativePath(root, path)),
      locate(line) {
        const path = joinPath(line.deleted ? oldRoot : root, line.file);
        return { file: path, url: linkTo()({ ...line, file: path }) };
      },
    };
  }
}
