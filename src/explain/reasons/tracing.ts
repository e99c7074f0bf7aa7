import type { Dependencies } from "../../language/dependencies/index.ts";
import { Evaluator } from "../../language/evaluate/evaluator.ts";
import { type IsSensitive, plannedObjects, priorObjects } from "../../language/evaluate/plan-objects.ts";
import type { ModuleTree, ResourceInstance } from "../../language/module-tree.ts";
import { Walker } from "../../language/walk.ts";
import type { Path } from "../../model/path.ts";
import type { Value } from "../../model/value.ts";
import { Proof } from "../trials/proof.ts";
import type { Reason } from "./reason.ts";

/** What the steps of tracing one plan share. */
export class Tracing {
  readonly tree: ModuleTree;
  readonly dependencies: Dependencies;
  readonly isSensitive: IsSensitive;
  readonly after: Evaluator;
  readonly before: Evaluator;
  /** Set when there is an earlier configuration to compare with. */
  readonly proof?: Proof;
  readonly everything = new Walker(false);
  readonly pending = new Walker(true);
  /** Values that whyplan worked out behind an unknown. */
  readonly workedOut = new Map<ResourceInstance, { path: Path; value: Value }[]>();
  /** Why a data source's arguments differ from last time, which its readers inherit. */
  readonly argumentChanges = new Map<ResourceInstance, Reason[]>();
  /** How many data sources are being looked behind, one through another. */
  dataDepth = 0;

  constructor(tree: ModuleTree, dependencies: Dependencies, isSensitive: IsSensitive) {
    this.tree = tree;
    this.dependencies = dependencies;
    this.isSensitive = isSensitive;
    this.after = new Evaluator(tree, plannedObjects(isSensitive));
    this.before = new Evaluator(tree, priorObjects(isSensitive), this.after.revision, this.after.constants);
    const { earlier, configuration } = tree.plan;
    if (typeof earlier === "object" && configuration.fromSource) this.proof = new Proof(tree, earlier);
  }

  /** For each reference in an argument, the changing instances that it reads. */
  sourcesOf(resource: ResourceInstance, name: string): ResourceInstance[][] {
    const term = this.after.argument(resource, name);
    return term ? this.pending.walk(term).reaches.map(({ resources }) => resources) : [];
  }
}
