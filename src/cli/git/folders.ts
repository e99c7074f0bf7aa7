import { groupBy, lazy, remember } from "../../model/collections.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { joinPath, relativePath, splitPath } from "../../read/source/paths.ts";
import { decodeText } from "../../read/text.ts";
import type { Repository } from "./repository.ts";

const MAX_LINKS = 8;

const listings = new WeakMap<object, Map<string, string[]>>();

export function namesIn(paths: ReadonlySet<string> | ReadonlyMap<string, unknown>, folder: string): string[] {
  const byFolder = remember(listings, paths, () => groupBy(paths.keys(), (path) => splitPath(path).folder));
  return (byFolder.get(folder) ?? []).map((path) => splitPath(path).name);
}

function bytesAtBase(repository: Repository, path: string, links = 0): Uint8Array | undefined {
  const entry = repository.atBase().get(path);
  if (!entry || links > MAX_LINKS) return undefined;
  // A file that has not changed is read from the working tree, which spares a run of git.
  if (!entry.isLink)
    return (repository.changed().has(path) ? undefined : repository.bytesNow(path)) ?? repository.bytesThen(path);
  return bytesAtBase(repository, joinPath(splitPath(path).folder, decodeText(repository.bytesThen(path))), links + 1);
}

/** A root module's folder at the merge base. `untracked` holds the source that git does not know, such as generated files. */
export function folderAtBase(repository: Repository, root: string, untracked: Map<string, Uint8Array>): SourceFolder {
  return {
    list: (folder) => [
      ...namesIn(repository.atBase(), joinPath(root, folder)),
      ...namesIn(untracked, joinPath(folder)),
    ],
    read: (path) => untracked.get(joinPath(path)) ?? bytesAtBase(repository, joinPath(root, path)),
    paths: lazy(() => Array.from(repository.atBase().keys(), (path) => relativePath(root, path))),
  };
}
