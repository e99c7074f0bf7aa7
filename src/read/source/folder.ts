import { append, compareText, remember } from "../../model/collections.ts";
import type { InputFile } from "../../model/plan.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { decodeText } from "../text.ts";
import { isSourceFile, joinPath, relativePath, splitPath } from "./paths.ts";

export type { SourceFolder };

const LOCAL_CALL = /\bsource"?\s*[=:]\s*"(\.\.?(?:\/[^"\n]*)?)"/g;

interface Index {
  contents: Map<string, InputFile>;
  names: Map<string, string[]>;
}

/** One dropped folder may hold hundreds of root modules. */
const indexes = new WeakMap<InputFile[], Index>();

function indexed(files: InputFile[]): Index {
  const contents = new Map(files.map((file) => [joinPath(file.name), file]));
  const names = new Map<string, string[]>();
  for (const { folder, name } of [...contents.keys()].map(splitPath)) append(names, folder, name);
  return { contents, names };
}

/** Serves a dropped folder from a root module inside it, which is found if it is not named. */
export function sourceFolderOf(files: InputFile[], rootFolder?: string): SourceFolder {
  const { contents, names } = remember(indexes, files, () => indexed(files));
  const root = rootFolder ?? findRoot(contents);
  return {
    list: (folder) => names.get(joinPath(root, folder)) ?? [],
    read: (path) => contents.get(joinPath(root, path))?.bytes,
    paths: () => Array.from(contents.keys(), (path) => relativePath(root, path)),
    absolutePath: `/${joinPath(root)}`,
  };
}

/** The shallowest folder with source that no other calls. */
function findRoot(contents: Map<string, InputFile>): string {
  const folders = new Set<string>();
  const called = new Set<string>();
  for (const [path, file] of contents) {
    if (!isSourceFile(path) || path.split("/").includes(".terraform")) continue;
    const { folder } = splitPath(path);
    folders.add(folder);
    for (const [, source = ""] of decodeText(file.bytes).matchAll(LOCAL_CALL)) called.add(joinPath(folder, source));
  }
  const depthOf = (folder: string): number => (folder === "." ? 0 : folder.split("/").length);
  const ranked = [...folders].sort((a, b) => depthOf(a) - depthOf(b) || compareText(a, b));
  return ranked.find((folder) => !called.has(folder)) ?? ranked[0] ?? ".";
}

/** The files of a module that the given CLI would read: OpenTofu prefers `x.tofu` to `x.tf`, and Terraform ignores it. */
export function moduleFiles(sources: SourceFolder, folder: string, readsTofu: boolean): InputFile[] {
  const names = new Set(sources.list(folder).filter(isSourceFile));
  const isRead = (name: string): boolean => {
    const asTofu = name.replace(/\.tf(\.json)?$/, ".tofu$1");
    return asTofu === name ? readsTofu : !(readsTofu && names.has(asTofu));
  };
  return [...names].filter(isRead).flatMap((name) => {
    const bytes = sources.read(joinPath(folder, name));
    return bytes ? [{ name, bytes }] : [];
  });
}
