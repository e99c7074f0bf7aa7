import { agrees } from "../language/agreement.ts";
import { inSamePlace } from "../language/attributes.ts";
import { Evaluator } from "../language/evaluate/evaluator.ts";
import { plannedObjects } from "../language/evaluate/plan-objects.ts";
import { hasMark, Mark } from "../language/evaluate/term.ts";
import { isManaged, type ModuleTree, type ResourceInstance } from "../language/module-tree.ts";
import { policyDocument } from "../language/policies/document.ts";
import { sameValueOrPolicy } from "../language/policies/policy.ts";
import { lazy, remember } from "../model/collections.ts";
import type { PlannedInstance } from "../model/plan.ts";
import { childOf, hasUnknown, isFields, UNKNOWN, type Value } from "../model/value.ts";
import { unchangedAttributesOf } from "../providers/local-reads.ts";

const POLICY_DOCUMENT = "aws_iam_policy_document";

function canBeWorkedOut({ mode, action, type }: PlannedInstance): boolean {
  return mode === "data" && action === "read" && (type === POLICY_DOCUMENT || unchangedAttributesOf(type).length > 0);
}

/** Looks behind unknown values, by working out the deferred reads that ask nothing of the cloud. */
export class Foresight {
  private readonly tree: ModuleTree;
  private readonly plannedOf?: (resource: ResourceInstance) => Value;
  private readonly results = new Map<ResourceInstance, Value>();
  /** Evaluates as if those reads were done now. */
  private readonly evaluator = lazy(
    () =>
      new Evaluator(
        this.tree,
        plannedObjects(undefined, (resource) =>
          isManaged(resource) && this.plannedOf ? this.plannedOf(resource) : this.resultOf(resource),
        ),
      ),
  );
  /** The providers that seem to point at another account or region than last time. */
  private readonly movedProviders = lazy(() => {
    const hasMoved = ({ drift, action, before, after }: PlannedInstance): boolean =>
      drift?.action === "delete" || (action === "replace" && !inSamePlace(before, after));
    const moved = this.tree.resources.filter((resource) => isManaged(resource) && hasMoved(resource.instance));
    return new Set(moved.map(({ instance }) => instance.provider));
  });

  /** `plannedOf` may fill in what the plan leaves unknown in a managed object. */
  constructor(tree: ModuleTree, plannedOf?: (resource: ResourceInstance) => Value) {
    this.tree = tree;
    this.plannedOf = plannedOf;
  }

  /** The planned value of an attribute or, where that is not known, as much as its expression gives. */
  valueOf(resource: ResourceInstance, name: string): Value {
    const planned = childOf(resource.instance.after, name) ?? null;
    if (!hasUnknown(planned) || !resource.declaration?.arguments.has(name)) return planned;
    const term = this.evaluator().argument(resource, name);
    return term && !hasMark(term, Mark.loose) && term.value !== UNKNOWN ? term.value : planned;
  }

  /** What a deferred read will give. An attribute that cannot be worked out stays unknown. */
  resultOf(read: ResourceInstance): Value {
    const { after, type, address } = read.instance;
    if (!canBeWorkedOut(read.instance) || !isFields(after)) return after;
    return remember(this.results, read, () => {
      const previous = this.tree.plan.previousResult(address);
      if (type !== POLICY_DOCUMENT) return { ...after, ...this.unchangedPart(read, previous) };
      const result = policyDocument((name) => this.valueOf(read, name));
      const isSame = previous && sameValueOrPolicy(result.json, childOf(previous, "json"));
      return isSame ? previous : { ...after, ...result };
    });
  }

  private unchangedPart(read: ResourceInstance, previous: Value | undefined): Record<string, Value> {
    const { declaration, instance } = read;
    if (!previous || !declaration || this.movedProviders().has(instance.provider)) return {};
    const unchanged = unchangedAttributesOf(instance.type);
    // An argument that was taken away is null now, where a result is unknown.
    const given = Object.keys(instance.after ?? {}).filter(
      (name) => declaration.arguments.has(name) || childOf(instance.after, name) === null,
    );
    if (!given.every((name) => agrees(this.valueOf(read, name), childOf(previous, name)) === "yes")) return {};
    return Object.fromEntries(unchanged.map((name) => [name, childOf(previous, name) ?? null]));
  }
}
