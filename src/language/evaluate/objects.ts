import type { InstanceKey } from "../../model/address.ts";
import type { Path } from "../../model/path.ts";
import type { ModuleInstance, ResourceInstance } from "../module-tree.ts";
import type { DeclaredBlock } from "./declared-block.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Term } from "./term.ts";

/** The instances of a block or module call, and what decides which there are. */
export interface Members<Member> {
  /** Missing if they cannot be listed. */
  byKey?: Map<InstanceKey, Member>;
  from: Term[];
}

/** All that the evaluator knows of resources. They may be as they were, as a plan leaves them, or as predicted. */
export interface Objects {
  /** An instance that should be there and has no object is undefined. */
  instancesOf(evaluator: Evaluator, block: DeclaredBlock): Members<ResourceInstance | undefined>;
  modulesOf(evaluator: Evaluator, call: DeclaredBlock): Members<ModuleInstance>;
  valueOf(evaluator: Evaluator, resource: ResourceInstance, path: Path): Term;
}
