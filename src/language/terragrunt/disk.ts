import type { Body } from "../../model/body.ts";
import { lazy, remember } from "../../model/collections.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { isRelativePath, joinPath, relativePath, splitPath } from "../../read/source/paths.ts";
import { readTerragruntFile } from "../../read/source/terragrunt.ts";

/** Terragrunt works with absolute paths. Here all of them start with `/`, also on Windows. */
export const resolvePath = (folder: string, path = "."): string =>
  `/${joinPath(isRelativePath(path) ? folder : "", path)}`.replace(/^\/\.$/, "/");

export const parentOf = (path: string): string => resolvePath(splitPath(path).folder || "/");

export const wayTo = (folder: string, path: string): string => relativePath(joinPath(folder), joinPath(path));

export function ancestorsOf(path: string): string[] {
  return path === "/" ? [] : [parentOf(path), ...ancestorsOf(parentOf(path))];
}

/** The files around a unit, by absolute path. */
export class Disk {
  readonly unit: string;
  /** The root module's folder, at which the paths of places start. */
  readonly root: string;
  /** The top of the repository. Where none is found, the top of the files that are at hand. */
  readonly top: () => string;
  /** For each folder that a stack file generates, the one that it is copied from. */
  readonly copies = new Map<string, string>();
  private readonly found = new Set<string>();
  private readonly files: SourceFolder;
  private readonly bodies = new Map<string, { body?: Body }>();

  /** `files` start at the unit's folder, and so does `root`. */
  constructor(files: SourceFolder, root = ".") {
    this.files = files;
    this.unit = resolvePath("/", files.absolutePath);
    this.root = resolvePath(this.unit, root);
    this.top = lazy(() => {
      if (files.repositoryTop) return resolvePath(this.unit, files.repositoryTop);
      const folders = [this.unit, ...ancestorsOf(this.unit)];
      const has = (path: string): boolean => !!files.read(wayTo(this.unit, path));
      const isTop = (folder: string): boolean => has(`${folder}/.git/HEAD`) || has(`${folder}/.git`);
      const holdsFiles = (folder: string): boolean =>
        files.list(wayTo(this.unit, folder)).some((name) => name.endsWith(".hcl"));
      return folders.find(isTop) ?? folders.findLast(holdsFiles) ?? this.unit;
    });
  }

  /** A configuration can name any path, so nothing outside the repository is read. */
  read(path: string): Uint8Array | undefined {
    const bytes = this.isServed(path) ? this.files.read(wayTo(this.unit, this.real(path))) : undefined;
    if (bytes) this.found.add(path);
    return bytes;
  }

  list(folder: string): string[] {
    return this.isServed(folder) ? this.files.list(wayTo(this.unit, this.real(folder))) : [];
  }

  /** Where a file is written, if a stack file only has it copied. */
  real(path: string): string {
    const [copy, original] = [...this.copies].findLast(([folder]) => `${path}/`.startsWith(`${folder}/`)) ?? [];
    return copy && original ? resolvePath(original, wayTo(copy, path)) : path;
  }

  pathsRead(): string[] {
    return Array.from(this.found, (path) => this.fromRoot(path));
  }

  exists(path: string): boolean {
    return this.list(parentOf(path)).includes(splitPath(path).name) || this.list(path).length > 0;
  }

  fromRoot(path: string): string {
    return wayTo(this.root, this.real(path));
  }

  /** The same files, by their paths from a folder. */
  at(start: string): SourceFolder {
    return {
      list: (folder) => this.list(resolvePath(start, folder)),
      read: (path) => this.read(resolvePath(start, path)),
    };
  }

  atRoot(): SourceFolder {
    return this.at(this.root);
  }

  bodyOf(path: string): Body | undefined {
    const read = (): Body | undefined => readTerragruntFile(this.fromRoot(path), this.read(path));
    return remember(this.bodies, path, () => ({ body: read() })).body;
  }

  private isServed(path: string): boolean {
    return !/(^|\/)(\.\.|\.git)(\/|$)/.test(wayTo(this.top(), this.real(path)));
  }
}
