import type { Untied } from "./cause.ts";
import type { ModuleConfiguration } from "./configuration.ts";
import type { Value } from "./value.ts";

/** Paths start at the root module's folder, which is `.`, and may begin with `../`. */
export interface SourceFolder {
  /** The names of the files directly in a folder. */
  list(folder: string): string[];
  read(path: string): Uint8Array | undefined;
  /** The files that the user gave with the root module, such as the tracked files of its repository. */
  paths?(): string[];
  /** Where it lies, with forward slashes. Dropped files start at `/`. */
  absolutePath?: string;
  /** The way from it to the top of its repository, where git has told. */
  repositoryTop?: string;
  /** The `terragrunt.hcl` that gives the root module its inputs, if it is in another folder. */
  terragruntFile?: string;
}

/** A line that an edit changes. `line` is null for a whole file, and a deleted line has the number that it had. */
export interface ChangedLine {
  file: string;
  line: number | null;
  deleted: boolean;
}

/** What a plan is made from, apart from the state. */
export interface Sources {
  /** A module whose source is not available has `fromSource` false. */
  configuration: ModuleConfiguration;
  /** The files beside the modules: `.tfvars`, templates, YAML. */
  folder?: SourceFolder;
  /** Root variables as a plan records them, before type conversion. A saved plan lacks those that take their default. */
  variables?: Map<string, Value>;
  /** The text of `.terraform.lock.hcl`. */
  lockFile?(): string | undefined;
}

/** A commit of the base branch that touches the configuration. */
export interface Commit {
  id: string;
  subject: string;
  /** As `2026-12-31`. */
  date: string;
  /** The configuration as its first parent had it, and as it leaves it. */
  before(): EarlierSources;
  after(): EarlierSources;
}

export interface History {
  /** What the base has gained since the branch left it, the oldest first. */
  ahead(): Commit[];
  /** The latest commits before that, the newest first. */
  merged(): Commit[];
}

export interface EarlierSources extends Sources {
  history?: History;
  /** No file at all differs from the base, as after the branch is merged. */
  hasNoChanges?(): boolean;
  /** Source files that are taken from the current configuration, because the earlier one has no record of them. */
  assumedFiles?: ReadonlySet<string>;
  /** The files that differ from the current ones, where git can tell without reading them. */
  changedPaths?(): string[];
  /** Gives a changed line its path from the repository's root, and its address on the forge. */
  locate?(line: ChangedLine): { file: string; url?: string };
}

/** The earlier configuration, or why there is none although the user asked for it. */
export type Earlier = EarlierSources | Untied;
