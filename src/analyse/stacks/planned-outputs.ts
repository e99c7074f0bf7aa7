import { Evaluator } from "../../language/evaluate/evaluator.ts";
import { asPlanned } from "../../language/evaluate/holes.ts";
import { plannedObjects } from "../../language/evaluate/plan-objects.ts";
import { output } from "../../language/evaluate/resolve.ts";
import { isPending, ModuleTree, type ResourceInstance } from "../../language/module-tree.ts";
import { remember } from "../../model/collections.ts";
import type { Plan } from "../../model/plan.ts";
import { childOf, type Fields, hasUnknown, isFields, Unknown, type Value } from "../../model/value.ts";
import { couldBecome } from "./values.ts";

/** The state holds no output that is null. */
export function outputValues({ outputs }: Plan, side: "before" | "after"): Fields {
  return Object.fromEntries(outputs.flatMap((one) => (one[side] === null ? [] : [[one.name, one[side]]])));
}

/** As much as can be told of what a plan's objects will hold once it is applied. */
export class AppliedValues {
  private readonly evaluator: Evaluator;
  private readonly values = new Map<ResourceInstance, Value>();

  constructor(tree: ModuleTree) {
    this.evaluator = new Evaluator(
      tree,
      plannedObjects(undefined, (resource) => this.of(resource)),
    );
  }

  /** The `output` of a `terraform_data` is unknown in a plan, but always turns out to be its `input`. */
  of(resource: ResourceInstance): Value {
    const { type, after } = resource.instance;
    if (type !== "terraform_data" || !isPending(resource) || !isFields(after) || !(after.output instanceof Unknown))
      return after;
    return remember(this.values, resource, () => {
      // The stand-in ends a circle of references.
      this.values.set(resource, after);
      const input = this.worked(after.input ?? null, () => this.evaluator.argument(resource, "input")?.value);
      return { ...after, input, output: input };
    });
  }

  /** The planned outputs, with what can be worked out of the unknown ones: a field that stays as it is forecasts nothing. */
  outputs(): Fields {
    const { plan, root } = this.evaluator.tree;
    const planned = outputValues(plan, "after");
    const valueNamed = (name: string): Value =>
      this.worked(childOf(planned, name) ?? null, () => output(this.evaluator, root, name).value);
    return Object.fromEntries(Object.keys(planned).map((name) => [name, valueNamed(name)]));
  }

  private worked(planned: Value, evaluate: () => Value | undefined): Value {
    const value = hasUnknown(planned) ? evaluate() : undefined;
    return value !== undefined && couldBecome(planned, asPlanned(value)) ? asPlanned(value) : planned;
  }
}

export function plannedOutputs(plan: Plan): Fields {
  const planned = outputValues(plan, "after");
  return plan.configuration.fromSource && hasUnknown(planned)
    ? new AppliedValues(new ModuleTree(plan)).outputs()
    : planned;
}
