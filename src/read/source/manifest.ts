import * as v from "valibot";
import type { ModuleCall } from "../../model/configuration.ts";
import { meetsConstraint } from "../../model/version.ts";
import { decodeText } from "../text.ts";
import { isRelativePath, joinPath } from "./paths.ts";

export const INSTALLED_MODULES = ".terraform/modules";

const Records = v.array(
  v.object({ Key: v.string(), Dir: v.string(), Source: v.optional(v.string()), Version: v.optional(v.string()) }),
);
/** A saved plan holds the bare list, and `init` writes it inside an object. */
const Manifest = v.pipe(v.string(), v.parseJson(), v.union([Records, v.object({ Modules: Records })]));

export interface InstalledModule {
  folder: string;
  /** May hold credentials: never copy it into a Review. */
  source?: string;
  version?: string;
}

/** Reads a `modules.json`: each module by its key, which is empty for the root and `a.b` for a nested call. */
export function readManifest(bytes: Uint8Array | undefined): Map<string, InstalledModule> {
  const result = v.safeParse(Manifest, bytes && decodeText(bytes));
  if (!result.success) return new Map();
  const records = Array.isArray(result.output) ? result.output : result.output.Modules;
  const root = joinPath(records.find((record) => record.Key === "")?.Dir ?? ".");
  return new Map(
    records.map(({ Key, Dir, Source, Version }) => [
      Key,
      { folder: folderFrom(root, Dir, Key), source: Source, version: Version },
    ]),
  );
}

function folderFrom(root: string, dir: string, key: string): string {
  const folder = joinPath(dir);
  if (folder === root || folder.startsWith(`${root}/`)) return joinPath(folder.slice(root.length));
  // An absolute path belongs to the machine that ran `init`, and may name its user.
  return isRelativePath(dir) ? folder : joinPath(INSTALLED_MODULES, key);
}

/** What is left of a module's address without the parts that `init` adds to it: a scheme, a registry's host, `.git`. */
export const essenceOf = (source: string): string =>
  source
    .toLowerCase()
    .replace(/^(\w+::)?(\w+:\/\/)?([^/@]+@)?(registry\.\w+\.\w+\/)?|\.git\b/g, "")
    .replace(/[/:]+/g, "/");

/** False once the call's source or version has been edited, and `init` has not run again. */
export function isInstalledFor(
  installed: InstalledModule | undefined,
  { source, version }: Pick<ModuleCall, "source" | "version">,
): installed is InstalledModule {
  if (!installed || (installed.source && source && essenceOf(installed.source) !== essenceOf(source))) return false;
  return !version || !installed.version || meetsConstraint(installed.version, version);
}
