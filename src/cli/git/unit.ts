import { join, sep } from "node:path";
import type { Untied } from "../../model/cause.ts";
import { lazy } from "../../model/collections.ts";
import type { Plan } from "../../model/plan.ts";
import type { EarlierSources, SourceFolder } from "../../model/sources.ts";
import type { EarlierModules } from "../../open/terragrunt.ts";
import { joinPath, relativePath, splitPath } from "../../read/source/paths.ts";
import { UNIT_FILE } from "../../read/source/terragrunt.ts";
import { folderAt } from "../files.ts";
import { folderAtBase, namesIn } from "./folders.ts";
import type { Repository } from "./repository.ts";
import { rootOf, type Sides, watchedPaths } from "./root.ts";

/** A unit that a stack file generates from another repository is in no commit. */
const isGenerated = (path: string): boolean =>
  /(^|\/)\.terragrunt-stack(\/|$)/.test(path) && !path.includes(".terragrunt-cache");

/** The files around a unit that git knows, now or at the base. A file that git ignores may have been anything. */
function unitFiles(repository: Repository, unit: string, side: "now" | "base"): SourceFolder {
  const disk = folderAt(join(repository.top, unit));
  const isKnown = (path: string): boolean => repository.files().has(joinPath(unit, path));
  const known: SourceFolder =
    side === "base"
      ? folderAtBase(repository, unit, new Map())
      : {
          list: (folder) => namesIn(repository.files(), joinPath(unit, folder)),
          read: (path) => (isKnown(path) ? disk.read(path) : undefined),
        };
  const isCopy = (path: string): boolean => isGenerated(joinPath(unit, path));
  return {
    list: (folder) => (isCopy(folder) ? disk : known).list(folder),
    read: (path) => (isCopy(path) ? disk : known).read(path),
    absolutePath: join(repository.top, unit).split(sep).join("/"),
    repositoryTop: relativePath(unit, "."),
  };
}

/** Where a unit was, if the branch moves it. */
function unitAtBase(repository: Repository, unit: string): string {
  const file = joinPath(unit, UNIT_FILE);
  const from = repository.changes().find(({ to }) => to === file)?.from;
  // Units look much alike, so a rename between folders at different depths is more likely one that goes and another that comes.
  return from && from.split("/").length === file.split("/").length ? splitPath(from).folder : unit;
}

export async function sidesOfUnit(
  repository: Repository,
  plan: Plan,
  unit: string,
  modules: EarlierModules,
): Promise<Sides | Untied> {
  const { applyUnit, earlierUnit, isSourceOfPlan } = await import("../../open/terragrunt.ts");
  const paths = lazy(() => Array.from(repository.files(), (path) => relativePath(root, path)));
  const files = unitFiles(repository, unit, "now");
  const named = await applyUnit(plan, files, paths);
  const found = named?.isUnplaced && plan.configuration.fromSource ? rootOf(repository, plan, []) : undefined;
  const planned = typeof found === "string" ? await applyUnit(plan, files, paths, relativePath(unit, found)) : named;
  if (!plan.configuration.fromSource) return "no-source";
  if (!planned) return "untracked";
  const root: string = joinPath(unit, planned.root);
  if (!isSourceOfPlan(planned)) return "stale-source";
  const sourcesAt = (commit: Repository): EarlierSources =>
    commit === repository
      ? earlierUnit(plan, planned, unitFiles(commit, unitAtBase(commit, unit), "base"), modules)
      : earlierUnit(plan, planned, unitFiles(commit, unit, "base"), { installed: modules.installed });
  const read = planned.paths().map((path) => joinPath(root, path));
  return { root, oldRoot: root, watched: [...watchedPaths(plan, root), unit, ...read], sourcesAt };
}
