import { within } from "../../model/address.ts";
import { skippedAtApply, skipsPulledIn } from "../../model/apply/skipped.ts";
import { isManaged, isPending, type ModuleInstance, type Subject } from "../estate.ts";
import type { Inspection, Raised } from "./inspection.ts";

/** Every address that `-target` could name it by. */
function targetNames({ instance, localBlock, module }: Subject): string[] {
  const names = [instance.address, within(instance.module, localBlock)];
  for (let inner: ModuleInstance = module; inner.parent; inner = inner.parent)
    names.push(inner.address, within(inner.parent.address, `module.${inner.name}`));
  return names;
}

export function targetSkipped({ estate, targeting, tracing }: Inspection): Raised[] {
  const { plan, subjects } = estate;
  if (!targeting || targeting.targets.length === 0 || !skipsPulledIn(plan)) return [];
  const targets = new Set(targeting.targets);
  const changes = subjects.filter(isPending).map((subject) => ({
    address: subject.instance.address,
    action: subject.instance.action,
    block: subject.block,
    isManaged: isManaged(subject),
    isTarget: targetNames(subject).some((name) => targets.has(name)),
  }));
  const before = (block: string): string[] => tracing.dependencies.direct.get(block) ?? [];
  return skippedAtApply(plan, changes, before, !targeting.detail.inferred);
}
