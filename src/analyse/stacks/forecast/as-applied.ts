import { isLeaving, isManaged, isPending, ModuleTree, type ResourceInstance } from "../../../language/module-tree.ts";
import type { Plan, PlannedInstance, PlannedOutput } from "../../../model/plan.ts";
import { childOf, type Fields, hasUnknown } from "../../../model/value.ts";
import { instanceOf } from "../../../predict/instance.ts";
import { AppliedValues } from "../planned-outputs.ts";

/** What is unknown in the plan is settled by then. Terraform will know it, and whyplan does not. */
function settled(resource: ResourceInstance, applied: AppliedValues): PlannedInstance {
  const { instance } = resource;
  if (!isPending(resource) && !instance.drift && !instance.movedFrom && !instance.imported) return instance;
  const [values, marked] = [applied.of(resource), instance.sensitiveAfter];
  const open = Object.keys(values ?? {}).filter((name) => hasUnknown(childOf(values, name)));
  const sides = { before: values, after: values, sensitiveBefore: marked, sensitiveAfter: marked };
  return instanceOf(instance, {
    ...sides,
    planned: isManaged(resource),
    unsure: open.length > 0 ? new Set(open) : undefined,
  });
}

/** The plan that would follow this one if nothing else changed. `outputs` are those that it leaves. */
export function asApplied(plan: Plan, outputs: Fields): Plan {
  const tree = new ModuleTree(plan);
  const applied = new AppliedValues(tree);
  const remaining = tree.resources.filter((resource) => !resource.instance.deposed && !isLeaving(resource));
  const instances = remaining.map((resource) => settled(resource, applied));
  const reads = new Map(instances.filter(({ mode }) => mode === "data").map((one) => [one.address, one]));
  const stored = plan.outputs.map(({ name, sensitiveAfter }): PlannedOutput => {
    const value = childOf(outputs, name) ?? null;
    return { name, action: "no-op", before: value, after: value, sensitiveBefore: sensitiveAfter, sensitiveAfter };
  });
  return {
    ...plan,
    isApplied: true,
    instances,
    outputs: stored,
    stored: () => undefined,
    previouslyStored: undefined,
    previousResult: (address) => reads.get(address)?.after,
  };
}
