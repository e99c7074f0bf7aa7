import { within } from "../../model/address.ts";
import { reachable } from "../../model/collections.ts";
import type { Plan } from "../../model/plan.ts";
import { isOlder } from "../../model/version.ts";
import { isManaged, isPending, type ModuleInstance, type Subject } from "../estate.ts";
import type { Inspection, Raised } from "./inspection.ts";

export function skipsPulledIn({ tool, version, mode }: Plan): boolean {
  return mode === "normal" && (tool === "opentofu" || isOlder(version, "1.10.3"));
}

/** Every address that `-target` could name it by. */
function targetNames({ instance, localBlock, module }: Subject): string[] {
  const names = [instance.address, within(instance.module, localBlock)];
  for (let inner: ModuleInstance = module; inner.parent; inner = inner.parent)
    names.push(inner.address, within(inner.parent.address, `module.${inner.name}`));
  return names;
}

/** Apply finds the pulled-in changes by walking up from the targets that change. An unchanged one starts no walk. */
export function targetSkipped({ estate, targeting, tracing }: Inspection): Raised[] {
  const { plan, subjects, pendingBlocks } = estate;
  if (!targeting || targeting.targets.length === 0 || !skipsPulledIn(plan)) return [];
  const targets = new Set(targeting.targets);
  const isTarget = (subject: Subject): boolean => targetNames(subject).some((name) => targets.has(name));
  const pending = subjects.filter(isPending);
  const starts = pending.filter(isTarget).map(({ block }) => block);
  const reached = new Set(tracing.dependencies.upstream(starts));
  const changingBefore = (block: string): string[] =>
    (tracing.dependencies.direct.get(block) ?? []).filter((other) => pendingBlocks.has(other));
  const isOld = plan.tool === "terraform" && isOlder(plan.version, "1.6");
  const unbroken = isOld ? new Set(reachable(starts, changingBefore).keys()) : reached;
  const isSure = !targeting.detail.inferred && (plan.tool === "opentofu" || isOlder(plan.version, "1.10"));
  return pending.flatMap((subject): Raised[] => {
    const { block, instance } = subject;
    const isBehindUnchanged = reached.has(block);
    if (!isManaged(subject) || unbroken.has(block)) return [];
    if (isBehindUnchanged && instance.action !== "create" && instance.action !== "update") return [];
    return [
      {
        address: instance.address,
        severity: isSure ? "danger" : "warning",
        detail: { evidence: isSure ? "traced" : "inferred", variant: isBehindUnchanged ? "behind" : "unchanged" },
      },
    ];
  });
}
