import { formatKey, type InstanceKey, within } from "../../../model/address.ts";
import { append, lazy, remember } from "../../../model/collections.ts";
import type { Traversal } from "../../../model/expression.ts";
import type { Path } from "../../../model/path.ts";
import type { Plan, PlannedInstance } from "../../../model/plan.ts";
import { hasUnknown, isFields, Unknown, type Value } from "../../../model/value.ts";
import { select } from "../../evaluate/access.ts";
import type { DeclaredBlock } from "../../evaluate/declared-block.ts";
import { Evaluator } from "../../evaluate/evaluator.ts";
import { type IsSensitive, plannedObjects } from "../../evaluate/plan-objects.ts";
import type { Term } from "../../evaluate/term.ts";
import { type ModuleInstance, ModuleTree, type ResourceInstance } from "../../module-tree.ts";
import { joinRoutes, type Reach, Walker } from "../../trace/walk.ts";
import type { Join } from "../join/join.ts";
import { type Difference, Differences, type Influence } from "./differences.ts";

type Mutable<Type> = { -readonly [Key in keyof Type]: Type[Key] };

/** A variable that Terragrunt fills from another stack has the value that it will have. */
class NextEvaluator extends Evaluator {
  readonly inputs = new Map<string, Term>();

  override resolve(traversal: Traversal, module: ModuleInstance): Term {
    const [name, ...steps] = traversal.steps;
    const input = traversal.root === "var" && !module.parent ? this.inputs.get(String(name)) : undefined;
    return input ? steps.reduce(select, input) : super.resolve(traversal, module);
  }
}

/** The `output` of a `terraform_data` is unknown in a plan, but always turns out to be its `input`. */
function valuesApplied({ type, after }: PlannedInstance): Value {
  const repeats = type === "terraform_data" && isFields(after) && after.output instanceof Unknown;
  return repeats ? { ...after, output: after.input ?? null } : after;
}

/** An instance as a plan leaves it. A data source counts as managed, so that its result is taken as it stands. */
function applied(instance: PlannedInstance): PlannedInstance {
  const { address, module, mode, type, name, key, provider, action } = instance;
  const isUnknown = action !== "no-op" && hasUnknown(instance.after);
  const values = { get: lazy(() => valuesApplied(instance)), configurable: true };
  const facts = {
    address,
    module,
    mode,
    type,
    name,
    key,
    provider,
    planned: true,
    action: isUnknown ? "update" : "no-op",
  };
  const lists = { sensitiveBefore: [], sensitiveAfter: [], replacePaths: [] };
  return Object.defineProperties({ ...facts, ...lists, before: null, after: null }, { before: values, after: values });
}

/** The plan that a stack will make next. It starts where the real plan ends, and the forecast fills in its changes. */
export class NextPlan {
  readonly tree: ModuleTree;
  readonly evaluator: NextEvaluator;
  /** For each resource that reads another stack: how, and the paths of its result that the configuration uses. */
  readonly reads = new Map<ResourceInstance, { join: Join; used: Path[] }>();
  private readonly differences = new Map<ResourceInstance, Differences>();
  private readonly influences = new WeakMap<Term, Influence[]>();
  private readonly walker = new Walker(true);
  private readonly dataResources = new Set<ResourceInstance>();

  constructor(plan: Plan, isSensitive: IsSensitive) {
    const remaining = plan.instances.filter(
      ({ action, deposed }) => !deposed && action !== "delete" && action !== "forget",
    );
    this.tree = new ModuleTree(Object.create(plan, { instances: { value: remaining.map(applied) } }));
    for (const resource of this.tree.resources) if (resource.instance.mode === "data") this.takeAsData(resource);
    this.evaluator = new NextEvaluator(this.tree, plannedObjects(isSensitive));
  }

  isData(resource: ResourceInstance): boolean {
    return this.dataResources.has(resource);
  }

  /** Adds an instance that the next plan creates, or one that stands for a Terragrunt dependency. */
  add(
    { module, block }: Pick<DeclaredBlock, "module" | "block">,
    key: InstanceKey,
    values: Value = null,
  ): ResourceInstance {
    const [name = "", type = ""] = block.split(".").reverse();
    const address = within(module.address, block) + formatKey(key);
    const facts = { address, module: module.address, mode: "managed", type, name, key, provider: type.split("_")[0] };
    const instance = applied({ ...facts, action: "no-op", after: values } as PlannedInstance);
    const declaration = module.node.configuration.resources.get(block);
    const resource = {
      index: -1,
      instance,
      module,
      block: within(module.node.address, block),
      localBlock: block,
      declaration,
    };
    append(module.blocks, block, resource);
    if (block.startsWith("data.")) this.dataResources.add(resource);
    return resource;
  }

  differencesOf(resource: ResourceInstance): Difference[] {
    return this.differences.get(resource)?.all ?? [];
  }

  /** Call it before anything that reads the instance is evaluated. */
  change(resource: ResourceInstance, action: string, after: Value, differences: Difference[]): void {
    Object.defineProperties(resource.instance, {
      action: { value: action },
      after: { value: after, configurable: true },
    });
    this.differences.set(resource, new Differences(differences));
  }

  /** What makes a value differ from that of the real plan. What is sure comes first. */
  influencesOn(term: Term): Influence[] {
    return remember(this.influences, term, () => {
      const { reaches } = this.walker.walk(term);
      for (const { resources, path } of reaches.filter(({ resources: [first] }) => first && this.isRead(first)))
        for (const resource of resources) this.reads.get(resource)?.used.push(path);
      const found = reaches.flatMap((reach) =>
        reach.effect === "same" ? [] : this.influencesThrough(reach, reach.path),
      );
      return found.sort((a, b) => Number(a.isSpeculative) - Number(b.isSpeculative));
    });
  }

  /** For a value that differs although nothing in it does, as when a list that it is picked from gets longer. */
  nearbyInfluences(term: Term): Influence[] {
    return this.walker.walk(term).reaches.flatMap((reach) => {
      const position = reach.path.findIndex((step) => typeof step === "number");
      return position < 0 ? [] : this.influencesThrough(reach, reach.path.slice(0, position));
    });
  }

  private influencesThrough({ resources, route }: Reach, path: Path): Influence[] {
    for (const resource of resources) {
      const near = this.differences.get(resource)?.near(path) ?? [];
      if (near.length > 0)
        return near.map(({ influence }) => ({ ...influence, route: joinRoutes(influence.route, route) }));
    }
    return [];
  }

  private isRead(resource: ResourceInstance): boolean {
    return this.reads.has(resource) || this.isData(resource);
  }

  private takeAsData(resource: ResourceInstance): void {
    this.dataResources.add(resource);
    (resource.instance as Mutable<PlannedInstance>).mode = "managed";
  }
}
