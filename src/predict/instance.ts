import { formatKey, type InstanceKey, localBlockAddress, type Mode, within } from "../model/address.ts";
import type { PlannedInstance } from "../model/plan.ts";

export type Identity = Pick<PlannedInstance, "address" | "module" | "mode" | "type" | "name" | "key" | "provider">;

export function identityOf(
  module: string,
  { mode, type, name, provider }: { mode: Mode; type: string; name: string; provider: string },
  key: InstanceKey,
): Identity {
  const address = within(module, localBlockAddress(mode, type, name) + formatKey(key));
  return { address, module, mode, type, name, key, provider: provider.replace(/\..*/s, "") };
}

/** An instance that does nothing and has no values, but for what `change` says. */
export function instanceOf(
  { address, module, mode, type, name, key, provider }: Identity,
  change: Partial<PlannedInstance> = {},
): PlannedInstance {
  const nothing = { before: null, after: null, sensitiveBefore: [], sensitiveAfter: [], replacePaths: [] };
  return { address, module, mode, type, name, key, provider, planned: true, action: "no-op", ...nothing, ...change };
}

/** The values that an object has before the plan, as the start of a change that leaves it so. */
export function unchanged({ before, sensitiveBefore, drift, deposed }: PlannedInstance): Partial<PlannedInstance> {
  return { before, after: before, sensitiveBefore, sensitiveAfter: sensitiveBefore, drift, deposed };
}

/** A reader's instance has getters, which spreading would lose. */
export function copyOf(instance: PlannedInstance, change: Partial<PlannedInstance>): PlannedInstance {
  const { action, after, sensitiveAfter, replacePaths, reason, createsFirst, movedFrom, imported, planned } = instance;
  const own = { action, after, sensitiveAfter, replacePaths, reason, createsFirst, movedFrom, imported, planned };
  const { doubt, unsure } = instance;
  return instanceOf(instance, { ...unchanged(instance), ...own, doubt, unsure, ...change });
}
