import { remember } from "../../model/collections.ts";
import type { Expression, Place } from "../../model/expression.ts";
import type { SourceFolder } from "../../model/sources.ts";

/** One way of reading one file: as text, as a template, as YAML, as a digest. */
export interface FileRead {
  /** From the root module's folder. */
  path: string;
  form: string;
  /** The call that reads it. */
  call?: Place;
  load(folder: SourceFolder): Expression | undefined;
  /** For a digest: the same file as text, which has lines. */
  asText?: FileRead;
}

/** The form of a file whose digest alone is used, so that its text is in no plan. */
export const HASHED_TEXT = "hashed text";

export interface ReadFile {
  read: FileRead;
  content?: Expression;
  calls: Set<Place | undefined>;
}

/** The files that a configuration has read so far, each parsed once. */
export class Files {
  readonly byKey = new Map<string, ReadFile>();
  private readonly folder: SourceFolder | undefined;

  constructor(folder: SourceFolder | undefined) {
    this.folder = folder;
  }

  contentOf(read: FileRead): Expression | undefined {
    const file = remember(this.byKey, keyOf(read), () => {
      return { read, content: this.folder && read.load(this.folder), calls: new Set<Place | undefined>() };
    });
    file.calls.add(read.call);
    return file.content;
  }
}

export const keyOf = ({ form, path }: FileRead): string => `${form} ${path}`;
