// What becomes of the objects that the configuration no longer asks for.

import type { ModuleTree } from "../language/module-tree.ts";
import { blockOf, within } from "../model/address.ts";
import type { ResourceBlock } from "../model/configuration.ts";
import type { PlannedInstance } from "../model/plan.ts";
import type { Doubt } from "../model/prediction.ts";
import { instanceOf, unchanged } from "./instance.ts";
import { enclosing } from "./moves.ts";
import type { PriorObject } from "./prior.ts";

/** The blocks and module calls that `removed` blocks take out of the state without destroying them. */
export function forgottenIn({ nodes, plan }: ModuleTree): Set<string> {
  const addresses = [...nodes.values()].flatMap(({ address, configuration }) =>
    configuration.refactorings.flatMap(({ kind, from = "", destroy = plan.tool === "terraform" }) =>
      kind === "removed" && !destroy ? within(address, blockOf(from)) : [],
    ),
  );
  return new Set(addresses);
}

/** `declaration` is missing if the block is gone, and `hasModule` false if its module instance is. */
export function reasonToLeave(
  { key, address, storedAt }: PriorObject,
  hasModule: boolean,
  declaration?: ResourceBlock,
): string {
  if (!declaration) return address === storedAt ? "delete_because_no_resource_config" : "delete_because_no_move_target";
  if (!hasModule) return "delete_because_no_module";
  if (declaration.count && typeof key === "number") return "delete_because_count_index";
  if (declaration.forEach && typeof key === "string") return "delete_because_each_key";
  return declaration.enabled && key === undefined ? "delete_because_enabled_false" : "delete_because_wrong_repetition";
}

const movedFromOf = ({ address, storedAt }: PriorObject): string | undefined =>
  address === storedAt ? undefined : storedAt;

export function leaving(
  prior: PriorObject,
  forgotten: ReadonlySet<string>,
  reason: string,
  doubt?: Doubt,
): PlannedInstance {
  const real = prior.source.instance;
  const isForgotten = forgotten.size > 0 && enclosing(blockOf(prior.address)).some((name) => forgotten.has(name));
  const action = isForgotten ? "forget" : "delete";
  if (real.action === action && real.address === prior.address && !doubt) return real;
  const change = { action, after: null, sensitiveAfter: [], reason: real.deposed ? undefined : reason };
  return instanceOf(prior, { ...unchanged(real), ...change, movedFrom: movedFromOf(prior), doubt });
}

/** An object that `-target` leaves as it is. */
export const leftOut = (prior: PriorObject): PlannedInstance =>
  instanceOf(prior, { ...unchanged(prior.source.instance), planned: false });

/** An object of which whyplan cannot tell whether it is still asked for. */
export function undecided(prior: PriorObject, doubt: Doubt | undefined): PlannedInstance {
  return instanceOf(prior, { ...unchanged(prior.source.instance), movedFrom: movedFromOf(prior), doubt });
}
