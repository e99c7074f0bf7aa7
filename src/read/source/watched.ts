import { unique } from "../../model/collections.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { sameBytes } from "../bytes.ts";
import { isSourceFile, splitPath } from "./paths.ts";

const isInput = (name: string): boolean => isSourceFile(name) || /\.tfvars(\.json)?$/.test(name);

/** Remembers what was read from a folder, to tell later whether any of it has changed. */
export class WatchedFolder implements SourceFolder {
  private readonly folder: SourceFolder;
  private readonly files = new Map<string, Uint8Array | undefined>();
  private readonly listings = new Map<string, string>();
  readonly absolutePath?: string;

  constructor(folder: SourceFolder) {
    this.absolutePath = folder.absolutePath;
    this.folder = folder;
  }

  list = (path: string): string[] => {
    const names = this.folder.list(path);
    this.listings.set(path, String(names.filter(isInput)));
    return names;
  };

  read = (path: string): Uint8Array | undefined => {
    const bytes = this.folder.read(path);
    this.files.set(path, bytes);
    return bytes;
  };

  paths = (): string[] => this.folder.paths?.() ?? [];

  folders(): string[] {
    return unique([...this.listings.keys(), ...Array.from(this.files.keys(), (path) => splitPath(path).folder)]);
  }

  hasChanged(): boolean {
    return (
      [...this.listings].some(([path, names]) => String(this.folder.list(path).filter(isInput)) !== names) ||
      [...this.files].some(([path, bytes]) => !sameBytes(bytes, this.folder.read(path)))
    );
  }
}
