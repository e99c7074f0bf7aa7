// The modules that Terraform and Terragrunt have downloaded into a checkout.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { unique } from "../../model/collections.ts";
import { INSTALLED_MODULES, type InstalledModule, readManifest } from "../../read/source/manifest.ts";
import { isLocalSource } from "../../read/source/paths.ts";
import { folderAt } from "../files.ts";
import { gitLine } from "../git/repository.ts";

const CACHE = ".terragrunt-cache";

export interface Download {
  /** The folder of the whole package. */
  top: string;
  /** As `init` recorded it. Terragrunt records nothing. */
  record?: InstalledModule;
}

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? join(folder, entry.name) : [],
    );
  } catch {
    return [];
  }
}

/** For a root module's or a unit's folder. */
export function downloadsIn(folder: string): Download[] {
  const manifest = readManifest(folderAt(folder).read(`${INSTALLED_MODULES}/modules.json`));
  const records = [...manifest].filter(([, { source }]) => source && !isLocalSource(source));
  return [
    ...records.map(([key, record]) => ({ top: join(folder, INSTALLED_MODULES, key), record })),
    ...foldersIn(join(folder, CACHE))
      .flatMap(foldersIn)
      .map((top) => ({ top })),
  ];
}

/** Those of all the stacks in a repository. Git lists a folder without tracked files by its name alone, which is quick. */
export function downloadsInRepository(folder: string): Download[] {
  const top = gitLine(folder, "rev-parse", "--show-toplevel");
  const untracked = (top && gitLine(top, "ls-files", "-z", "--others", "--directory"))?.split("\0") ?? [];
  const homes = untracked
    .filter((path) => [".terraform", CACHE].includes(basename(path)))
    .map((path) => join(top ?? "", path, ".."));
  return unique(homes).flatMap(downloadsIn);
}
