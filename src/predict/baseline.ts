import { DeclaredDependencies } from "../language/dependencies/declared.ts";
import { createsBeforeDestroying } from "../language/dependencies/index.ts";
import { Evaluator } from "../language/evaluate/evaluator.ts";
import { plannedObjects } from "../language/evaluate/plan-objects.ts";
import { isLeaving, isManaged, ModuleTree, type ResourceInstance } from "../language/module-tree.ts";
import { blockOf, formatModules, parseAddress } from "../model/address.ts";
import { groupBy, lazy, remember } from "../model/collections.ts";
import { emptyModule } from "../model/configuration.ts";
import { formatPath, type Path, withoutPositions } from "../model/path.ts";
import type { Plan, PlannedInstance, PlannedOutput } from "../model/plan.ts";
import { hasUnknown, type Value } from "../model/value.ts";
import { objectKey } from "../read/identity.ts";
import { predictedValue } from "./objects.ts";
import { type PriorIndex, PriorObjects, storedObjects } from "./prior.ts";
import { emptyOutcome, type Outcome, type Run, revisionOf, type Scenario } from "./run.ts";

/** The plan or state that gives a prediction its prior objects, and shows what the providers made of one configuration. */
export class Baseline implements Run {
  readonly plan: Plan;
  readonly scenario: Scenario;
  readonly tree: ModuleTree;
  readonly evaluator: Evaluator;
  readonly stored: PriorIndex;
  readonly priors: PriorObjects;
  readonly createsFirst: ReadonlySet<string>;
  readonly outcomes = new Map<string, Map<string, Outcome>>();
  readonly outputs: Map<string, PlannedOutput>;
  /** Terraform planned all of its configuration, so what no edit reaches stays as it says. */
  readonly isWhole: boolean;
  private readonly forcing = lazy(() => {
    const found = new Set<string>();
    for (const { type, replacePaths } of this.plan.instances)
      for (const path of replacePaths) found.add(forcingKey(type, path));
    return found;
  });

  /** The data sources that have a result, by type. */
  readonly readsByType = lazy(() =>
    groupBy(
      this.tree.resources.filter(({ instance }) => instance.mode === "data" && instance.action === "no-op"),
      ({ instance }) => instance.type,
    ),
  );

  /** Where each object stands among the plan's instances. */
  readonly positions = lazy(() => new Map(this.plan.instances.map((one, at) => [objectKey(one), at])));

  /** Each object by the key that the state has it under. */
  readonly byStoredKey = lazy(() => {
    const keyOf = ({ movedFrom, address, deposed }: PlannedInstance): string =>
      objectKey({ address: movedFrom ?? address, deposed });
    return new Map(this.plan.instances.map((one) => [keyOf(one), one]));
  });

  /** For a state, `applied` is the configuration that it was probably made with. */
  constructor(base: Plan, applied?: Scenario) {
    const isState = base.input === "state";
    const sources = isState
      ? { configuration: emptyModule(), ...applied, variables: applied?.variables ?? new Map() }
      : {};
    const plan = isState ? { ...base, ...sources } : base;
    this.plan = plan;
    this.tree = new ModuleTree(plan);
    this.evaluator = new Evaluator(
      this.tree,
      { ...plannedObjects(), valueOf: predictedValue },
      revisionOf(plan, (isState && applied) || {}),
    );
    this.stored = storedObjects(this.tree);
    this.priors = new PriorObjects(this.stored, this.tree);
    this.createsFirst = createsBeforeDestroying(this.tree, () => new DeclaredDependencies(this.tree).all());
    this.outputs = new Map(plan.outputs.map((output) => [output.name, output]));
    const replace = plan.instances
      .filter(({ reason }) => reason === "replace_by_request")
      .map(({ address }) => address);
    const { configuration, folder, variables, lockFile } = plan;
    this.scenario = { configuration, folder, variables, lockFile, replace };
    const isPartial =
      plan.errored || plan.complete === false || !!plan.gap || !!plan.targets?.length || !!plan.excludes?.length;
    this.isWhole = !!plan.isApplied || (!isState && configuration.fromSource && plan.mode === "normal" && !isPartial);
    for (const resource of this.tree.resources) this.add(resource);
  }

  /** Whether this instance shows what its provider makes of its arguments. */
  isEvidence(resource: ResourceInstance | undefined): resource is ResourceInstance {
    if (!resource?.declaration || isLeaving(resource)) return false;
    if (this.plan.isApplied) return true;
    if (!resource.module.node.configuration.fromSource) return false;
    if (this.plan.input === "state") return true;
    return this.plan.mode === "normal" && (isManaged(resource) ? resource.instance.planned : this.isWhole);
  }

  at(block: string, { module, key }: Pick<PlannedInstance, "module" | "key">): ResourceInstance | undefined {
    return this.outcomes.get(block)?.get(module)?.current.get(key);
  }

  /** What a data source gave most recently. */
  lastResult(address: string): Value | undefined {
    const { modules = [], resource } = parseAddress(address) ?? {};
    const own = this.at(blockOf(address), { module: formatModules(modules), key: resource?.key })?.instance;
    return own && !hasUnknown(own.after) ? own.after : this.plan.previousResult(address);
  }

  isTainted({ instance }: ResourceInstance): boolean {
    // A plan replaces every tainted object that it keeps, and its state is slow to unpack.
    const isKept = instance.planned && /^(no-op|update|replace)$/.test(instance.action);
    return isKept ? instance.reason === "replace_because_tainted" : !!this.plan.stored(instance)?.tainted;
  }

  /** Whether the real plan has shown that this argument can force a replacement. */
  hasForced(type: string, path: Path): boolean {
    return this.forcing().has(forcingKey(type, path));
  }

  private add(resource: ResourceInstance): void {
    const { instance, block } = resource;
    const modules = remember(this.outcomes, block, () => new Map<string, Outcome>());
    const outcome = remember(modules, instance.module, emptyOutcome);
    if (isLeaving(resource) || instance.deposed) outcome.others.push(instance);
    else outcome.current.set(instance.key, resource);
  }
}

const forcingKey = (type: string, path: Path): string => `${type} ${formatPath(withoutPositions(path))}`;
