import { lazy } from "../../model/collections.ts";
import { allModules, type ModuleConfiguration } from "../../model/configuration.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { isRelativePath, isSourceFile, joinPath } from "./paths.ts";

function isInside(path: string, folder: string): boolean {
  const prefix = folder === "." ? "" : `${folder}/`;
  return path.startsWith(prefix) && !path.slice(prefix.length).split("/").includes("..");
}

/** A configuration can name any path, so it may read only its modules' files and the files that the user gave. */
export function servedFiles(root: ModuleConfiguration, sources: SourceFolder): SourceFolder {
  const folders = new Set(allModules(root).flatMap(({ fromSource, folder }) => (fromSource ? [folder] : [])));
  const paths = lazy(() => sources.paths?.() ?? []);
  const given = lazy(() => new Set(paths()));
  const isServed = (path: string): boolean =>
    isRelativePath(path) &&
    ([...folders].some((folder) => isInside(joinPath(path), folder) && sources.list(folder).some(isSourceFile)) ||
      given().has(joinPath(path)));
  return {
    list: (folder) => sources.list(folder).filter((name) => isServed(`${folder}/${name}`)),
    read: (path) => (isServed(path) ? sources.read(joinPath(path)) : undefined),
    paths,
    unit: sources.unit,
  };
}
