import type { Evaluator } from "../language/evaluate/evaluator.ts";
import type { ModuleTree, ResourceInstance } from "../language/module-tree.ts";
import { plannedRevision, type Revision } from "../language/revision/index.ts";
import type { InstanceKey } from "../model/address.ts";
import { remember } from "../model/collections.ts";
import type { Plan, PlannedInstance, PlannedOutput } from "../model/plan.ts";
import type { Doubt, Failure } from "../model/prediction.ts";
import type { Sources } from "../model/sources.ts";
import type { Value } from "../model/value.ts";
import type { Imports } from "./imports.ts";
import type { PriorObjects } from "./prior.ts";
import type { ProviderVersions } from "./providers.ts";

/** What to predict. */
export interface Scenario extends Sources {
  /** As `-replace` and `-target` take them. */
  replace?: string[];
  targets?: string[];
  /** Gives root variables their values, in place of `variables`. */
  assignmentOf?: Revision["assignmentOf"];
  /** Gives the files that functions read, in place of `folder`. */
  contentOf?: Revision["contentOf"];
  /** Whatever a function reads from `folder` is as it is in these sources, at hand or not. */
  readsLike?: Pick<Sources, "folder">;
  /** What some data sources will return, by address. An unknown in it stands for a value that is not known yet. */
  results?: ReadonlyMap<string, Value>;
}

/** What becomes of one block in one module instance. */
export interface Outcome {
  /** The instances that the configuration asks for. */
  current: Map<InstanceKey, ResourceInstance>;
  /** The objects that it no longer asks for, and those of which that cannot be told. */
  others: PlannedInstance[];
  /** Set when its keys are only a guess. */
  doubt?: Doubt;
  /** False when there is not even a guess at them. */
  isListed: boolean;
  failures: Failure[];
}

/** A plan in the form that a prediction starts from: the real one, or an earlier prediction. */
export interface Run {
  readonly scenario: Scenario;
  readonly tree: ModuleTree;
  readonly evaluator: Evaluator;
  readonly priors: PriorObjects;
  /** The blocks that create before they destroy, because they or their dependents ask for it. */
  readonly createsFirst: ReadonlySet<string>;
  /** By block, and then by module instance. */
  readonly outcomes: Map<string, Map<string, Outcome>>;
  readonly outputs: Map<string, PlannedOutput>;
  /** A prediction has these, to tell where it departs from the real plan. */
  readonly imports?: Imports;
  readonly providers?: ProviderVersions;
}

/** `plan` is one of the scenario's configuration. */
export function revisionOf(plan: Plan, { assignmentOf, contentOf }: Partial<Scenario>): Revision {
  const written = plannedRevision(plan);
  return {
    configurationOf: ({ configuration }) => configuration,
    assignmentOf: assignmentOf ?? ((name) => written.assignmentOf(name)),
    contentOf: contentOf ?? ((read) => written.contentOf(read)),
  };
}

export const emptyOutcome = (): Outcome => ({ current: new Map(), others: [], isListed: true, failures: [] });

interface Total {
  instances: PlannedInstance[];
  failures: Failure[];
  hasDoubt: boolean;
}

const totals = new WeakMap<Map<string, Outcome>, Total>();

/** A block's outcomes in all module instances together. Ask only once its run has ended. */
export function totalOf(modules: Map<string, Outcome>): Total {
  return remember(totals, modules, () => {
    const all = [...modules.values()];
    const hasDoubt = all.some(({ doubt }) => doubt);
    return { instances: all.flatMap(instancesIn), failures: all.flatMap(({ failures }) => failures), hasDoubt };
  });
}

export const instancesIn = ({ current, others }: Outcome): PlannedInstance[] => [
  ...Array.from(current.values(), ({ instance }) => instance),
  ...others,
];
