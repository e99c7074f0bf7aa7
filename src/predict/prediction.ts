import { createsBeforeDestroying, Dependencies } from "../language/dependencies/index.ts";
import type { SyntaxIds } from "../language/edits/syntax-ids.ts";
import { Evaluator } from "../language/evaluate/evaluator.ts";
import { ModuleTree } from "../language/module-tree.ts";
import { parseAddress } from "../model/address.ts";
import { lazy, remember, unique, uniqueBy } from "../model/collections.ts";
import type { Plan, PlannedOutput } from "../model/plan.ts";
import type { Failure } from "../model/prediction.ts";
import type { Baseline } from "./baseline.ts";
import { predictBlock, preventedDestroys } from "./block.ts";
import { EditedSince } from "./edited.ts";
import { failureAt, variableFailures, writtenFailures } from "./failures.ts";
import { Imports } from "./imports.ts";
import { keptOutcomes } from "./kept.ts";
import { forgottenIn, leaving, leftOut, reasonToLeave, undecided } from "./leaving.ts";
import { Modules } from "./modules.ts";
import { predictedObjects } from "./objects.ts";
import { predictOutputs } from "./outputs.ts";
import { emptyPlan, planOf } from "./plan.ts";
import { type PriorObject, PriorObjects } from "./prior.ts";
import { ProviderVersions } from "./providers.ts";
import { emptyOutcome, instancesIn, type Outcome, type Run, revisionOf, type Scenario, totalOf } from "./run.ts";
import { Scope } from "./scope.ts";
import { Waits } from "./waits.ts";

/** One prediction. It goes through the blocks in Terraform's order, and works out only those that an edit reaches. */
export class Prediction implements Run {
  readonly baseline: Baseline;
  readonly scenario: Scenario;
  readonly tree: ModuleTree;
  readonly dependencies: Dependencies;
  readonly evaluator: Evaluator;
  /** Set with `-target`. */
  readonly scope?: Scope;
  readonly priors: PriorObjects;
  readonly createsFirst: ReadonlySet<string>;
  readonly forgotten: ReadonlySet<string>;
  /** The blocks that have objects and are not declared. */
  readonly removed: string[];
  readonly outcomes = new Map<string, Map<string, Outcome>>();
  readonly outputs: Map<string, PlannedOutput>;
  readonly failures: Failure[] = [];
  /** The arguments that differ from the real plan's where no plan shows it: write-only ones, and behind an unknown. */
  readonly unprinted: { address: string; argument: string }[] = [];
  readonly modules = new Modules(this);
  readonly waits = new Waits(this);
  readonly imports: Imports;
  readonly providers: ProviderVersions;
  readonly sinceBaseline: EditedSince;
  /**
   * The runs whose outcomes are kept where no edit reaches, with the real plan first: Terraform's word beats a
   * prediction. They are let go at the end, so that runs form no chain.
   */
  keptFrom: EditedSince[] = [];
  /** As an ordinary plan. Making it takes time for every instance, changed or not. */
  readonly plan: () => Plan = lazy(() => planOf(this));

  constructor(baseline: Baseline, scenario: Scenario, ids: SyntaxIds, last?: Run) {
    this.baseline = baseline;
    this.scenario = scenario;
    this.tree = new ModuleTree(emptyPlan(baseline.plan, scenario));
    this.dependencies = new Dependencies(this.tree);
    const objects = predictedObjects(this.outcomes, (call) => this.modules.expansionOf(call));
    this.evaluator = new Evaluator(this.tree, objects, revisionOf(this.tree.plan, scenario));
    this.scope = scenario.targets?.length ? new Scope(scenario.targets, this.dependencies) : undefined;
    this.priors = new PriorObjects(baseline.stored, this.tree);
    this.createsFirst = createsBeforeDestroying(
      this.tree,
      () => this.dependencies.direct,
      (block) => this.scope?.hasBlock(block) ?? true,
    );
    this.forgotten = forgottenIn(this.tree);
    this.removed = [...this.priors.blocks()].filter((block) => !this.dependencies.direct.has(block));
    this.imports = new Imports(this.evaluator, baseline.evaluator);
    this.providers = new ProviderVersions(baseline.scenario, scenario);
    this.sinceBaseline = new EditedSince(baseline, this, ids);
    if (baseline.isWhole && !this.scope) this.keptFrom.push(this.sinceBaseline);
    if (last && !last.scenario.targets?.length && !this.scope) this.keptFrom.push(new EditedSince(last, this, ids));

    for (const block of this.dependencies.inOrder()) this.addBlock(block);
    for (const block of this.removed) this.outcomesOf(block);
    this.outputs = this.scope ? new Map() : predictOutputs(this);
    this.checkModules();
    this.keptFrom = [];
  }

  isRequested(address: string): boolean {
    return !!this.scenario.replace?.includes(address);
  }

  /** The blocks and module calls whose instances cannot be listed. */
  undecided(): string[] {
    const blocks = [...this.outcomes].filter(([, modules]) => totalOf(modules).hasDoubt);
    return unique([...this.modules.undecided, ...blocks.map(([block]) => block)]).sort();
  }

  allFailures(): Failure[] {
    const inBlocks = [...this.outcomes.values()].flatMap((modules) => totalOf(modules).failures);
    return uniqueBy([...this.failures, ...this.modules.failures, ...inBlocks]);
  }

  /** Whether an unsure block could have unknown values where the prediction has known ones. */
  mayBeUnknown(block: string | undefined): boolean {
    const instances = [...(this.outcomes.get(block ?? "")?.values() ?? [])].flatMap(instancesIn);
    return block === undefined || instances.some(({ mode, doubt }) => mode === "managed" || doubt);
  }

  /** The outcomes of a block, with those of the objects in module instances that are gone. */
  outcomesOf(block: string): Map<string, Outcome> {
    const modules = remember(this.outcomes, block, () => new Map<string, Outcome>());
    for (const [module, priors] of this.priors.of(block))
      if (!modules.has(module)) modules.set(module, this.orphans(block, module, priors));
    return modules;
  }

  private orphans(block: string, address: string, priors: PriorObject[]): Outcome {
    const { module, doubt, isListed } = this.modules.find(parseAddress(address)?.modules ?? []);
    const node = this.tree.nodeOfBlock(block);
    const declaration = node?.configuration.resources.get(node.address ? block.slice(node.address.length + 1) : block);
    const others = priors.map((prior) =>
      this.scope?.has(prior.address) === false
        ? leftOut(prior)
        : isListed
          ? leaving(prior, this.forgotten, reasonToLeave(prior, !!module, declaration), doubt)
          : undecided(prior, doubt),
    );
    const outcome = { ...emptyOutcome(), others };
    return { ...outcome, failures: preventedDestroys(outcome, declaration, block) };
  }

  private addBlock(address: string): void {
    const node = this.tree.nodeOfBlock(address);
    const block = node?.address ? address.slice(node.address.length + 1) : address;
    const declaration = node?.configuration.resources.get(block);
    if (!node || !declaration || this.scope?.hasBlock(address) === false) return void this.outcomesOf(address);
    if (this.dependencies.direct.get(address)?.some((other) => !this.outcomes.has(other)))
      this.failures.push(failureAt("cycle", address, declaration.place));
    const [modules, keptIn] = [this.modules.instancesOf(node), keptOutcomes(this, node, block, declaration)];
    const outcomes = modules.map((module) => keptIn(module) ?? predictBlock(this, { declaration, block, module }));
    const same = this.keptFrom
      .map(({ earlier }) => earlier.outcomes.get(address))
      .find((all) => all?.size === modules.length && modules.every((one, at) => all.get(one.address) === outcomes[at]));
    // The very same map tells the blocks that read this one that they need not look into it.
    if (same && modules.length > 0) return void this.outcomes.set(address, same);
    this.outcomes.set(address, new Map(outcomes.map((outcome, at) => [modules[at]?.address ?? "", outcome])));
    this.outcomesOf(address);
  }

  /** What the real plan has passed needs no second look. */
  private checkModules(): void {
    const since = this.baseline.isWhole ? this.sinceBaseline : undefined;
    for (const node of this.tree.nodes.values()) {
      const modules = this.scope ? [] : this.modules.instancesOf(node);
      this.failures.push(...writtenFailures(node));
      for (const module of modules)
        for (const name of node.configuration.variables.keys())
          if (!since || since.variable(module, name))
            this.failures.push(...variableFailures(this.evaluator, module, name));
    }
  }
}
