import type { Untied } from "./cause.ts";
import type { ModuleConfiguration } from "./configuration.ts";
import type { Arguments, Expression, Place } from "./expression.ts";
import type { PlannedInstance } from "./plan.ts";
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
  /** Set where Terragrunt puts the root module together. */
  unit?: UnitLayer;
}

/** A file that sets root variables. */
export interface VariableFile {
  path: string;
  /** Terraform or Terragrunt loads it without being told to. Any other needs `-var-file`. */
  isAutomatic: boolean;
  assignments: Arguments;
  /** For assignments that are not constant: the values of those that can be worked out. */
  values?: Map<string, Value>;
}

/** What a Terragrunt unit adds to its root module. Its expressions have all that they refer to put in place. */
export interface UnitLayer {
  /** These lose to every variable file. The path is that of the unit's `terragrunt.hcl`. */
  inputs: VariableFile;
  /** The `-var` and `-var-file` of `extra_arguments`, which win over every other, and the files among them. */
  options: VariableFile;
  optionFiles: string[];
  /** The variables with a part that is not worked out, or that the plan stands in for. */
  assumed: ReadonlySet<string>;
  /** It may set variables beside these. */
  isOpen: boolean;
  /** `terraform.source`. It may hold credentials: never copy it into a Review. */
  source?: { expression: Expression; text?: string };
  /** The `source` of the block in a stack file that generates it. */
  template?: Expression;
  /** All else that decides how Terraform is run: the backend, hooks and options. */
  run: Expression;
  isDownloaded: boolean;
  lacksModule: boolean;
  /** A file that it generates cannot be worked out. */
  lacksFiles: boolean;
  /** The files as they lie, by their paths from the root module's folder. */
  files: SourceFolder;
  /** Whether a file of the root module is generated, or copied from the unit's folder. */
  isUnits(path: string): boolean;
  /** Where a copied file comes from. */
  homeOf(path: string): string;
  /** For a generated file: the places that one of its lines may come from, the likeliest first. */
  placesBehind(path: string, line: number): Place[] | undefined;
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
  /** The root module's folder as it is now, from the top of the repository. */
  root?: string;
  history?: History;
  /** Where Terraform has planned this configuration: whether it planned this very change. */
  hasPlanned?(instance: PlannedInstance): boolean;
  /** The Terragrunt unit did not exist. */
  isNewUnit?: true;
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
