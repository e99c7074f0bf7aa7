import type { Stack } from "../../model/review.ts";
import { indexOf } from "../stack-index.ts";
import { isData, perStack } from "./blocks.ts";
import { isInScope, type Role, type Scope, scopeOf } from "./scope.ts";

/** The scope of a plan that was really made with `-target` or `-exclude`. */
export interface Targeted extends Scope {
  /** Left-out instances, each with a link along which it reads something that changes. */
  stale: Map<number, number>;
  /** What the configuration may add, and neither the plan nor the state has. */
  missing: string[];
}

function staleReaders(stack: Stack, roles: Role[]): Map<number, number> {
  const stale = new Map<number, number>();
  stack.detail.links.forEach(({ kind, to }, link) => {
    const readsChange = kind === "value" || kind === "unknown" || kind === "keys" || kind === "trigger";
    if (readsChange && !isInScope(roles[to]) && !stale.has(to)) stale.set(to, link);
  });
  return stale;
}

function targeted(stack: Stack): Targeted | null {
  if (!stack.targeting) return null;
  const { targets, excludes, leftOut } = stack.targeting;
  const index = indexOf(stack);
  const exclude = excludes.length > 0;
  const scope = scopeOf(stack, { addresses: exclude ? excludes : targets, exclude, destroy: false });
  // The plan itself says what is in. The rules only say why, and stand in for data sources, which leave no trace.
  const roles = scope.roles.map((role, at): Role => {
    const isPlanned = !stack.instances[at]?.detail.unplanned;
    if (role === "absent" || isPlanned === isInScope(role)) return role;
    if (isPlanned) return exclude ? "kept" : "pulled";
    return isData(index.blockOf(at)) ? role : "left-out";
  });
  const missing = leftOut.filter((address) => index.atAddress(address).length + index.ofBlock(address).length === 0);
  return { ...scope, roles, stale: staleReaders(stack, roles), missing };
}

/** Null for a plan that is not targeted. */
export const targetedOf = perStack(targeted);
