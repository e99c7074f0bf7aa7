import { lazy, unique } from "../../model/collections.ts";
import type { PlannedInstance, StoredFacts } from "../../model/plan.ts";
import type { Block } from "../../model/review.ts";
import { isManaged, type ModuleTree, type ResourceInstance } from "../module-tree.ts";
import type { Dependencies } from "./index.ts";

/** The states in a saved plan are several times the size of the rest. Past this many instances, less is read of them. */
const MOST_INSTANCES_READ_IN_FULL = 3000;

type Recorded = Pick<Block, "storedDependencies" | "priorDependencies" | "appliedDependencies">;
type Lookup = (instance: PlannedInstance) => StoredFacts | undefined;

/** Whether the Review says what each block depended on when it was last applied. */
export function readsPreviousState({ plan, resources }: ModuleTree): boolean {
  return plan.previouslyStored !== undefined && resources.length <= MOST_INSTANCES_READ_IN_FULL;
}

/** Destroys follow the dependencies in the state, which lag behind the configuration until the next apply. */
export function recordedDependencies(tree: ModuleTree, dependencies: Dependencies): (block: string) => Recorded {
  const { plan, resources: all } = tree;
  const recordsAny = plan.input === "saved-plan" || [...dependencies.stored.values()].some(({ length }) => length > 0);
  if (plan.input === "state" || !recordsAny) return () => ({});
  const isSmall = all.length <= MOST_INSTANCES_READ_IN_FULL;
  const has = (action: string): boolean => all.some(({ instance }) => instance.action === action);
  // Only destroys are ordered by the state. A large one is not unpacked for replacements alone.
  const needsPrior = plan.input !== "saved-plan" || has("delete") || (isSmall && has("replace"));
  const previous = readsPreviousState(tree) ? plan.previouslyStored : undefined;
  const mostPerBlock = isSmall ? all.length : 1;

  function upstreamOf(resources: ResourceInstance[], lookup: Lookup): string[] | undefined {
    const facts = resources.slice(0, mostPerBlock).flatMap(({ instance }) => lookup(instance) ?? []);
    return facts.length > 0 ? unique(facts.flatMap((fact) => fact.dependencies)).sort() : undefined;
  }

  return (block) => {
    const resources = (tree.byBlock.get(block) ?? []).filter(isManaged);
    const doing = (...actions: string[]): ResourceInstance[] =>
      resources.filter(({ instance }) => actions.includes(instance.action));
    const configured = lazy(() => String(dependencies.upstream(dependencies.direct.get(block) ?? []).sort()));
    const unlessConfigured = (upstream: string[] | undefined): string[] | undefined =>
      upstream && (!resources[0]?.declaration || String(upstream) !== configured()) ? upstream : undefined;
    return {
      storedDependencies: upstreamOf(doing("delete"), plan.stored),
      priorDependencies: needsPrior ? unlessConfigured(upstreamOf(doing("update", "replace"), plan.stored)) : undefined,
      appliedDependencies: previous && unlessConfigured(upstreamOf(resources, previous)),
    };
  };
}
