import { unique } from "../../model/collections.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { sameValue } from "../../model/value.ts";
import { sameBytes } from "../bytes.ts";
import { isSourceFile, splitPath } from "./paths.ts";

const isInput = (name: string): boolean => isSourceFile(name) || /\.tfvars(\.json)?$/.test(name);

/** Remembers what was read from a folder, to tell later whether any of it has changed. */
export class WatchedFolder implements SourceFolder {
  private readonly folder: SourceFolder;
  private readonly files = new Map<string, Uint8Array | undefined>();
  private readonly listings = new Map<string, string[]>();
  private allPaths?: string[];
  readonly absolutePath?: string;
  readonly unit?: SourceFolder["unit"];

  constructor(folder: SourceFolder) {
    this.absolutePath = folder.absolutePath;
    this.unit = folder.unit;
    this.folder = folder;
  }

  list = (path: string): string[] => {
    const names = this.folder.list(path);
    this.listings.set(path, names);
    return names;
  };

  read = (path: string): Uint8Array | undefined => {
    const bytes = this.folder.read(path);
    this.files.set(path, bytes);
    return bytes;
  };

  paths = (): string[] => {
    this.allPaths = this.folder.paths?.() ?? [];
    return this.allPaths;
  };

  /** Reads here what was read from an earlier state of the folder, and tells whether all of it is the same. */
  repeats({ files, listings, allPaths }: WatchedFolder): boolean {
    return (
      (!allPaths || sameValue(allPaths, this.paths())) &&
      [...listings].every(([path, names]) => sameValue(names, this.list(path))) &&
      [...files].every(([path, bytes]) => sameBytes(bytes, this.read(path)))
    );
  }

  folders(): string[] {
    return unique([...this.listings.keys(), ...Array.from(this.files.keys(), (path) => splitPath(path).folder)]);
  }

  /** A file that only comes to lie beside the source, such as an editor's swap file, is no change. */
  hasChanged(): boolean {
    const inputsOf = (names: string[]): string => String(names.filter(isInput));
    return (
      [...this.listings].some(([path, names]) => inputsOf(this.folder.list(path)) !== inputsOf(names)) ||
      [...this.files].some(([path, bytes]) => !sameBytes(bytes, this.folder.read(path)))
    );
  }
}
