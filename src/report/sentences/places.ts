import type { Stack } from "../../model/review.ts";

const INSTALLED = /^\.terraform\/modules\/([^/]+)\/(.*)$/s;

function joined(folder: string, path: string): string {
  const names: string[] = [];
  for (const name of `${folder}/${path}`.split("/")) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== ".") names.push(name);
  }
  return names.join("/");
}

/**
 * Names a file that the Review has by its path from the root module's folder. With `--base`, all paths start at the
 * top of the repository. A file that is in no repository is named after what brings it: `module.vpc › main.tf`.
 */
export function shownPath({ detail: { root, unitFiles = {} } }: Stack, file: string): string {
  const [, key, inside] = INSTALLED.exec(file) ?? [];
  if (key) return `${key.replace(/^|\./g, "$&module.")} › ${inside}`;
  const home = Object.hasOwn(unitFiles, file) ? unitFiles[file] : undefined;
  if (home?.from) return `${home.from} › ${file}`;
  return root === undefined ? (home?.path ?? file) : joined(root, home?.path ?? file);
}

/** The call that installs the module which a shown path lies in. */
export const installerOf = (shown: string): string | undefined => /^(module\.[^. ]+)\S* › /.exec(shown)?.[1];
