import { isRelativePath } from "../../read/source/paths.ts";
import { type Disk, resolvePath } from "./disk.ts";

/** The folder that a `source` names, unless it has to be downloaded. A `//` in it only marks how much is copied. */
export function localFolder(disk: Disk, from: string, source: string | undefined): string | undefined {
  if (source === undefined || /::|:\/\/|^[^/]*@/.test(source)) return undefined;
  const folder = resolvePath(from, source.replace(/\?.*/s, ""));
  return source.startsWith(".") || !isRelativePath(source) || disk.list(folder).length > 0 ? folder : undefined;
}
