/** Joins paths and resolves `.` and `..` in them. The folder that they start from is `.`. */
export function joinPath(...paths: string[]): string {
  const names: string[] = [];
  for (const name of paths.join("/").split(/[/\\]/)) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names.join("/") || ".";
}

export function splitPath(path: string): { folder: string; name: string } {
  const cut = path.lastIndexOf("/");
  return { folder: cut < 0 ? "." : path.slice(0, cut), name: path.slice(cut + 1) };
}

/** The way from a folder to a path. Both start at the same folder. */
export function relativePath(folder: string, path: string): string {
  const [from, to] = [folder === "." ? [] : folder.split("/"), path.split("/")];
  const shared = from.findIndex((name, at) => name !== to[at]);
  const kept = shared < 0 ? from.length : shared;
  return joinPath(...from.slice(kept).map(() => ".."), ...to.slice(kept));
}

export function isRelativePath(path: string): boolean {
  return !/^(?:[/\\~]|[A-Za-z]:)|\p{Cc}/u.test(path);
}

export function isLocalSource(source: string): boolean {
  return /^\.\.?(?:[/\\]|$)/.test(source);
}

/** Terraform skips hidden files, which editors leave behind. */
export function isSourceFile(name: string): boolean {
  return /(?:^|\/)[^./][^/]*\.(?:tf|tofu)(?:\.json)?$/.test(name);
}
