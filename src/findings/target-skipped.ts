import { isManaged, isPending, type ModuleInstance, type ResourceInstance } from "../language/module-tree.ts";
import { within } from "../model/address.ts";
import { skippedAtApply, skipsPulledIn } from "../model/apply/skipped.ts";
import type { Inspection, Raised } from "./inspection.ts";

/** Every address that `-target` could name it by. */
function targetNames({ instance, localBlock, module }: ResourceInstance): string[] {
  const names = [instance.address, within(instance.module, localBlock)];
  for (let inner: ModuleInstance = module; inner.parent; inner = inner.parent)
    names.push(inner.address, within(inner.parent.address, `module.${inner.name}`));
  return names;
}

export function targetSkipped({ tree, targeting, tracing }: Inspection): Raised[] {
  const { plan, resources } = tree;
  if (!targeting || targeting.targets.length === 0 || !skipsPulledIn(plan)) return [];
  const targets = new Set(targeting.targets);
  const changes = resources.filter(isPending).map((resource) => ({
    address: resource.instance.address,
    action: resource.instance.action,
    block: resource.block,
    isManaged: isManaged(resource),
    isTarget: targetNames(resource).some((name) => targets.has(name)),
  }));
  const before = (block: string): string[] => tracing.dependencies.direct.get(block) ?? [];
  return skippedAtApply(plan, changes, before, !targeting.detail.inferred);
}
