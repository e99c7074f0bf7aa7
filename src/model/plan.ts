import type { InstanceKey, Mode } from "./address.ts";
import type { ApplyLog } from "./applied.ts";
import type { ModuleConfiguration } from "./configuration.ts";
import type { Path } from "./path.ts";
import type { Doubt, PredictionDetail } from "./prediction.ts";
import type { Earlier, Sources } from "./sources.ts";
import type { Value } from "./value.ts";

/** A file as the user gave it. */
export interface InputFile {
  name: string;
  bytes: Uint8Array;
  /** Its first bytes, where reading all of them costs more. */
  head?(): Uint8Array;
}

export type InputKind = "saved-plan" | "plan-json" | "printed-plan" | "state";

/** One of the contract's words, or else the CLI's own, joined with commas. */
export type Action = "no-op" | "create" | "update" | "replace" | "delete" | "read" | "forget" | (string & {});

/** Readers may define any of these as getters that decode on first use, so do not spread or clone them. */
export interface Change {
  readonly action: Action;
  /** Null when there is no object on that side. For a no-op, both sides are one and the same object. */
  readonly before: Value;
  /** Holds `Unknown` wherever the plan says "known after apply". */
  readonly after: Value;
  /** The paths that the file marks as sensitive, on each side. */
  readonly sensitiveBefore: Path[];
  readonly sensitiveAfter: Path[];
  /** For a no-op, its values as the file holds them, if each ASCII word of a key or string can be found in that text. */
  undecoded?(): string | undefined;
}

export interface PlannedInstance extends Change {
  readonly address: string;
  /** The module instance: `module.a["x"].module.b`, or empty in the root. */
  readonly module: string;
  readonly mode: Mode;
  readonly type: string;
  readonly name: string;
  readonly key: InstanceKey;
  readonly deposed?: string;
  /** The provider's type alone: `aws`. */
  readonly provider: string;
  /** False for what only the state holds: a read done while planning, what targeting left out, all of a state file. */
  readonly planned: boolean;
  /** A replacement that creates before it destroys. */
  readonly createsFirst?: boolean;
  /** `action_reason`, as plan JSON spells it. */
  readonly reason?: string;
  readonly replacePaths: Path[];
  readonly movedFrom?: string;
  readonly imported?: boolean;
  /** How the refresh found it changed: `update` or `delete`, from the last saved values to the refreshed ones. */
  readonly drift?: Change;
  /** The values as a printed plan shows them, where `before` and `after` have hidden parts filled in from the source. */
  readonly printed?: Pick<Change, "before" | "after">;
  /** Names of fields from a newer CLI. */
  readonly unknownFields?: string[];
  /** In a prediction: why its action is only a guess. */
  readonly doubt?: Doubt;
  /** In a prediction: the attributes whose value in `after` is only a guess, or is not known to whyplan. */
  readonly unsure?: ReadonlySet<string> | "all";
}

/** What the state records beside an instance's values. */
export interface StoredFacts {
  /** Blocks, by absolute address. All upstream ones, not only the direct ones, from Terraform 0.12.14 on. */
  dependencies: string[];
  createBeforeDestroy: boolean;
  tainted: boolean;
}

export interface PlannedOutput extends Change {
  readonly name: string;
  /** In a prediction: why its value is only a guess. */
  readonly doubt?: Doubt;
}

export interface Check {
  address: string;
  status: string;
  messages: string[];
}

/** Something that lowered the precision of reading. `message` is a whole sentence and quotes no value or source. */
export interface ReadingProblem {
  kind: "unparsed" | "source-mismatch" | "source-missing" | "newer-format" | "incomplete-input";
  message: string;
  /** The first line that could not be parsed. */
  at?: { file: string; line: number };
}

/** A plan or state with its raw values. It never leaves the worker or the CLI's process. */
export interface Plan extends Sources {
  name: string;
  input: InputKind;
  tool: "terraform" | "opentofu";
  /** Empty when the file does not say. */
  version: string;
  /** A saved plan states its mode. For plan JSON it is worked out. */
  mode: "normal" | "destroy" | "refresh-only";
  /** When the plan was made, in RFC 3339. Files say so from Terraform 1.5 on. */
  plannedAt?: string;
  errored: boolean;
  /** Undefined where the CLI does not say. */
  complete?: boolean;
  /** A sentence on how a printed plan falls short of the whole plan, if it does. */
  gap?: string;
  /** A printed plan lists the objects that do not change only if it starts with the lines of the refresh. */
  listsRefreshed?: boolean;
  /** What followed a printed plan in its log, if it was applied there. */
  applyLog?: ApplyLog;
  /** The root module's folder in its repository, where a comment names it. */
  workingDirectory?: string;
  /** Undefined where the file does not record them. */
  targets?: string[];
  excludes?: string[];
  /** Sorted by `addressSortKey`, then by deposed key. The deletes of data sources that plan JSON hides are left out. */
  instances: PlannedInstance[];
  outputs: PlannedOutput[];
  checks: Check[];
  /** `deferred_changes`: resources that the CLI put off to a later plan. */
  postponed: { address: string; reason: string }[];
  invocations: { address: string; trigger?: string; event?: string }[];
  variables: Map<string, Value>;
  /** An empty module when the file has none. */
  configuration: ModuleConfiguration;
  relevantAttributes?: { address: string; path: Path }[];
  problems: ReadingProblem[];
  /** May have to unpack the state, so ask only when it matters. Undefined for what the state lacks. */
  stored(instance: PlannedInstance): StoredFacts | undefined;
  /** The same before the refresh, as last applied. Only a saved plan knows. May have to unpack the previous state. */
  previouslyStored?(instance: PlannedInstance): StoredFacts | undefined;
  /** What a data source returned in the run before. Only a saved plan knows. May have to unpack the previous state. */
  previousResult(address: string): Value | undefined;
  /** Names its state for all of that state's life. Only a saved plan records it. Unpacks the state. */
  lineage?(): string | undefined;
  /** `terraform.workspace`. Only a saved plan records it. */
  workspace?: string;
  /** Where its state is kept. Only a saved plan records it. It may hold credentials: never copy it into a Review. */
  backend?: { type: string; config: Value };
  /** The parts of data sources' results that hold another stack's secrets, whose marks Terraform drops on the way. */
  sensitiveResults?: { address: string; path: Path }[];
  earlier?: Earlier;
  /** It stands for what a plan leaves behind, and is only ever planned again with its own configuration. */
  isApplied?: true;
  /** Set when whyplan made this plan. `undecided` are the blocks and module calls whose instances cannot be listed. */
  prediction?: PredictionDetail & { undecided: string[] };
}
