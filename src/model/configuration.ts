import type { Mode } from "./address.ts";
import type { Block } from "./body.ts";
import { reachable } from "./collections.ts";
import type { Arguments, Expression, Place, Traversal } from "./expression.ts";
import { type Path, startsWith } from "./path.ts";

/** What resources and module calls share. */
export interface Repeatable {
  name: string;
  arguments: Arguments;
  count?: Expression;
  forEach?: Expression;
  /** OpenTofu's `lifecycle.enabled`. */
  enabled?: Expression;
  dependsOn: Traversal[];
  /** The whole block. */
  place?: Place;
}

export interface ResourceBlock extends Repeatable {
  mode: Mode;
  type: string;
  /** The provider configuration as this module names it: `aws`, `aws.west`. */
  provider: string;
  /** A data source inside a `check` block, which is read again at apply. */
  isInCheck?: boolean;
  /** The names of the arguments in its `lifecycle` block, if it has one. */
  lifecycle?: string[];
  ignoreChanges: "all" | Path[];
  replaceTriggeredBy: Expression[];
  createBeforeDestroy: boolean;
  preventDestroy: boolean;
  /** The expressions of preconditions and postconditions. Plan JSON gives one empty bag if `checks` lists the block. */
  conditions: Expression[];
  /** The expressions of provisioners, connections and action triggers, which only add dependencies. */
  provisioning: Expression[];
}

export interface ModuleCall extends Repeatable {
  /** May hold credentials: never copy it into a Review. */
  source: string;
  version?: string;
  /** The version that `init` chose, for a module from a registry. */
  installedVersion?: string;
  /** The child's name for a provider configuration → the caller's. */
  providers: Map<string, string>;
  module: ModuleConfiguration;
}

export interface VariableBlock {
  default?: Expression;
  /** As written: `map(object({ size = optional(number, 1) }))` is a call. */
  type?: Expression;
  /** Marked sensitive or ephemeral. */
  sensitive: boolean;
  /** No plan or state records its value. */
  ephemeral?: boolean;
  nullable: boolean;
  /** The expressions of validation blocks. */
  validations: Expression[];
  place?: Place;
}

export interface OutputBlock {
  value: Expression;
  sensitive: boolean;
  dependsOn: Traversal[];
  conditions: Expression[];
  place?: Place;
}

/** A `moved`, `import` or `removed` block. Addresses are relative to the module; a computed key is left off. */
export interface Refactoring {
  kind: "moved" | "import" | "removed";
  from?: string;
  to?: string;
  /** The expressions that tell an `import` block what to import. */
  reads?: Expression[];
  /** `lifecycle.destroy` of a `removed` block, if it says. */
  destroy?: boolean;
  place: Place;
}

export interface ModuleConfiguration {
  /** False when it comes from plan JSON, which has no locals, dynamic blocks or lifecycle. */
  fromSource: boolean;
  /** From the root module's folder: `.`, `modules/zones`, `.terraform/modules/vpc`. Empty when not known. */
  folder: string;
  /** By address inside the module: `aws_vpc.main`, `data.aws_region.here`. Data sources of `check` blocks too. */
  resources: Map<string, ResourceBlock>;
  calls: Map<string, ModuleCall>;
  variables: Map<string, VariableBlock>;
  locals: Map<string, Expression>;
  outputs: Map<string, OutputBlock>;
  /** Provider blocks by name and alias: `aws`, `aws.west`. Their settings never enter a Review. */
  providers: Map<string, Arguments>;
  refactorings: Refactoring[];
  /** The expressions of each `action` block, by type and name. */
  actions?: Map<string, Expression[]>;
  /** The top-level blocks as they are written, to compare with another configuration. Empty without source. */
  blocks: Block[];
}

export function emptyModule(): ModuleConfiguration {
  return {
    fromSource: false,
    folder: "",
    resources: new Map(),
    calls: new Map(),
    variables: new Map(),
    locals: new Map(),
    outputs: new Map(),
    providers: new Map(),
    refactorings: [],
    blocks: [],
  };
}

/** How much of the value at a path `ignore_changes` covers. */
export function ignoredPart(block: ResourceBlock | undefined, path: Path): "all" | "some" | "none" {
  const ignored = block?.ignoreChanges ?? [];
  if (ignored === "all" || ignored.some((prefix) => startsWith(path, prefix))) return "all";
  return ignored.some((inner) => startsWith(inner, path)) ? "some" : "none";
}

/** The expressions that give values in a module, without those of the modules that it calls. */
export function expressionsOf({ resources, calls, locals, outputs }: ModuleConfiguration): Expression[] {
  const blocks = [...resources.values(), ...calls.values()];
  return [
    ...blocks.flatMap(({ arguments: values, count, forEach }) => [...values.values(), count, forEach]),
    ...locals.values(),
    ...Array.from(outputs.values(), ({ value }) => value),
  ].filter((expression) => !!expression);
}

/** The module and all that it calls, directly or not. One that is called twice is listed once. */
export function allModules(root: ModuleConfiguration): ModuleConfiguration[] {
  return [...reachable([root], ({ calls }) => Array.from(calls.values(), ({ module }) => module)).keys()];
}
