import type { Plan } from "../../model/plan.ts";
import type { SourceFolder, Sources } from "../../model/sources.ts";
import { lockFileIn } from "./lock-file.ts";
import { INSTALLED_MODULES } from "./manifest.ts";
import { servedFiles } from "./served.ts";
import { loadParser } from "./syntax.ts";
import { type ModuleFinder, readModuleTree } from "./tree.ts";

/** Where the earlier configuration's modules that are not local can be found, beside the folder's own `.terraform`. */
export type InstalledModules = Pick<Sources, "configuration"> | SourceFolder;

/** Reads the root module's folder as it was before the change that a plan was made for. */
export async function readEarlierFolder(plan: Plan, folder: SourceFolder): Promise<Sources> {
  await loadParser();
  return earlierSources(plan, folder);
}

/** The same, once the parser is loaded. */
export function earlierSources(
  plan: Plan,
  folder: SourceFolder,
  others?: InstalledModules,
  find?: ModuleFinder,
): Sources {
  const { configuration, installed } = readModuleTree(folder, {
    readsTofu: plan.tool === "opentofu",
    installedIn: others && "read" in others ? others : folder,
    saved: others && "configuration" in others ? others.configuration : undefined,
    similar: plan.configuration,
    find,
  });
  const sideOf = (path: string): SourceFolder => (path.startsWith(INSTALLED_MODULES) ? installed : folder);
  const files = {
    ...folder,
    list: (path: string) => sideOf(path).list(path),
    read: (path: string) => sideOf(path).read(path),
  };
  return { configuration, folder: servedFiles(configuration, files), lockFile: () => lockFileIn(folder) };
}
