import { unique } from "../../model/collections.ts";
import { VARIABLES_FILE } from "../../model/editing.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { joinPath, splitPath } from "../../read/source/paths.ts";
import { UNIT_FILE } from "../../read/source/terragrunt.ts";

/**
 * A folder with these texts in place of its own files. It lists neither the file that stands for `-var`, nor that of a
 * Terragrunt unit, which has put this folder together already.
 */
export function withTexts(folder: SourceFolder | undefined, texts: Iterable<[string, string]>): SourceFolder {
  const files = new Map(Array.from(texts, ([path, text]) => [path, new TextEncoder().encode(text)]));
  const paths = [...files.keys()].filter((path) => path !== VARIABLES_FILE);
  const places = paths.map(splitPath);
  return {
    ...folder,
    list: (path) =>
      unique([
        ...(folder?.list(path) ?? []).filter((name) => name !== UNIT_FILE),
        ...places.flatMap(({ folder: home, name }) => (home === joinPath(path) ? name : [])),
      ]),
    read: (path) => files.get(joinPath(path)) ?? folder?.read(path),
    paths: () => unique([...(folder?.paths?.() ?? []), ...paths]),
  };
}
