// Reads a Terragrunt unit's files as one more layer of a plan's configuration.

import { type Download, WorkingFolder } from "../language/terragrunt/index.ts";
import { emptyModule } from "../model/configuration.ts";
import type { Plan } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import type { EarlierSources, SourceFolder } from "../model/sources.ts";
import { applySources } from "../read/source/apply.ts";
import { earlierSources, type InstalledModules } from "../read/source/earlier.ts";
import { sourceTextOf } from "../read/source/module.ts";
import { servedFiles } from "../read/source/served.ts";
import { loadParser } from "../read/source/syntax.ts";
import type { ModuleFinder } from "../read/source/tree.ts";

export type { Download };

const workingFolders = new WeakMap<Plan, { folder: WorkingFolder; files: SourceFolder }>();

export const workingFolderOf = (plan: Plan): WorkingFolder | undefined => workingFolders.get(plan)?.folder;
/** They start at the unit's folder. */
export const unitFilesOf = (plan: Plan): SourceFolder | undefined => workingFolders.get(plan)?.files;

/** Files that a function reads may also lie beside the plan, in Terragrunt's cache. */
function servedWith(folder: WorkingFolder, paths: () => string[], cache?: SourceFolder): SourceFolder {
  return {
    ...folder,
    read: (path) => folder.read(path) ?? (path.startsWith("..") ? undefined : cache?.read(path)),
    paths: () => [...folder.paths(), ...paths()],
  };
}

/**
 * Gives a plan the unit whose folder `files` start at, if there is one. `paths` gives the other files that its
 * functions may read, by their paths from the root module's folder.
 */
export async function applyUnit(
  plan: Plan,
  files: SourceFolder,
  paths: () => string[] = () => [],
  module?: string,
): Promise<WorkingFolder | undefined> {
  await loadParser();
  if (plan.input === "state") return undefined;
  const bare = plan.configuration.fromSource ? undefined : WorkingFolder.of(files);
  if (bare && !bare.unit.lacksModule && !bare.unit.lacksFiles) await applySources(plan, bare);
  const folder = WorkingFolder.of(files, { plan, module });
  if (!folder) return undefined;
  const cache = plan.folder;
  plan.folder = servedFiles(plan.configuration, servedWith(folder, paths, cache));
  workingFolders.set(plan, { folder, files });
  return folder;
}

export const isSourceOfPlan = (folder: WorkingFolder): boolean => folder.isAsPlanned(sourceTextOf);

export interface EarlierModules {
  installed?: InstalledModules;
  find?: ModuleFinder;
  download?: Download;
}

/** `files` start at the unit's folder as it was. The parser must be loaded. */
export function earlierUnit(
  plan: Plan,
  planned: WorkingFolder,
  files: SourceFolder,
  { installed, find, download }: EarlierModules = {},
): EarlierSources {
  const folder = WorkingFolder.of(files, { plan, planned, download });
  if (!folder) return { configuration: { ...emptyModule(), fromSource: true, folder: "." }, isNewUnit: true };
  const paths = (): string[] => plan.folder?.paths?.() ?? [];
  const sources = earlierSources(plan, servedWith(folder, paths), installed, find);
  const saved =
    folder.unit.lacksModule && installed && "configuration" in installed ? installed.configuration : undefined;
  if (saved) folder.unit.lacksModule = false;
  return { ...sources, ...(saved && { configuration: saved }), assumedFiles: folder.assumedFiles };
}

/** The root module that a unit's files make now, to predict its plan. The parser must be loaded. */
export function editedUnit(base: Plan, files: SourceFolder, download?: Download): SourceFolder {
  const folder = WorkingFolder.of(files, { plan: base, isEdited: true, download });
  if (!folder?.unit.lacksModule) return folder ?? files;
  throw new Refusal(
    "The module that this unit names as its source is not at hand.",
    "Pass --fetch-modules, to let terraform or tofu download it.",
  );
}
