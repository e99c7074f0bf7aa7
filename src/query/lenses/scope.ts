import type { Instance, Stack } from "../../model/review.ts";
import { isChange } from "../actions.ts";
import { indexOf } from "../stack-index.ts";
import { beyond, instancesWhere, isData, isRemoved, perStack, planningGraph } from "./blocks.ts";
import { takenAlongByDestroy } from "./destroy-scope.ts";
import { Targets } from "./targets.ts";

/** The options of a plan: `-target` or `-exclude` for each address, with or without `-destroy`. */
export interface WhatIf {
  addresses: string[];
  exclude: boolean;
  destroy: boolean;
  /** The id of the cause that the addresses were picked for. */
  cause?: string;
}

export const NO_WHAT_IF: WhatIf = { addresses: [], exclude: false, destroy: false };

/**
 * With `-target`: `asked`, `pulled` or `left-out`. With `-exclude`: `excluded`, `left-out` along with something
 * excluded, or `kept`. `absent` is what a destroy cannot touch: data sources, and objects not created yet.
 */
export type Role = "asked" | "pulled" | "kept" | "excluded" | "left-out" | "absent";

export interface Scope {
  options: WhatIf;
  /** By instance. */
  roles: Role[];
  /** The addresses that name no instance. */
  unmatched: string[];
  /** The blocks from a named one to this block, which it takes along. */
  wayTo(block: string): string[];
}

export function isInScope(role: Role | undefined): boolean {
  return role === "asked" || role === "pulled" || role === "kept";
}

function exists({ action, detail }: Instance): boolean {
  return action !== "create" && detail.drift?.action !== "delete";
}

function wayBack(block: string, previous: Map<string, string>, starts: Set<string>): string[] {
  const way = new Set([block]);
  for (let at = previous.get(block); at !== undefined && !way.has(at); at = previous.get(at)) {
    way.add(at);
    if (starts.has(at)) break;
  }
  return [...way].reverse();
}

const latest = perStack((): { key?: string; scope?: Scope } => ({}));

/** What Terraform or OpenTofu would plan with these options. The answer, its picture and each selection share it. */
export function scopeOf(stack: Stack, asked: WhatIf): Scope {
  const [kept, key] = [latest(stack), JSON.stringify(asked)];
  const scope = (kept.key === key && kept.scope) || simulate(stack, asked);
  Object.assign(kept, { key, scope });
  return scope;
}

/** What the options take along: for each instance, and for each block the one that takes it. */
interface Reach {
  takes(instance: number): boolean;
  takenBy: Map<string, string>;
}

/** A plan is cut down by whole blocks. */
function planReach(stack: Stack, { exclude }: WhatIf, namedBlocks: Set<string>): Reach {
  const { blockOf } = indexOf(stack);
  const graph = planningGraph(stack);
  const takenBy = beyond([...namedBlocks], exclude ? graph.after : graph.before);
  function takes(at: number): boolean {
    const block = blockOf(at);
    if (exclude) return takenBy.has(block);
    // A block that a target names is cut down to the instances named, even where another target needs more of it.
    // Its objects in a module instance that is gone escape that cut.
    if (!namedBlocks.has(block)) return takenBy.has(block);
    return stack.instances[at]?.detail.reason === "delete_because_no_module" && !isRemoved(stack, block);
  }
  return { takes, takenBy };
}

function destroyReach(stack: Stack, options: WhatIf, namedBlocks: Set<string>, named: number[]): Reach {
  const { takenBy: planned } = planReach(stack, options, namedBlocks);
  const isRefreshed = (block: string): boolean => (namedBlocks.has(block) || planned.has(block)) !== options.exclude;
  const { instances, takenBy } = takenAlongByDestroy(stack, named, options.exclude, isRefreshed, (at) =>
    exists(stack.instances[at] as Instance),
  );
  return { takes: (at) => instances.has(at), takenBy };
}

/** docs/targeting.md has the rules. */
function simulate(stack: Stack, asked: WhatIf): Scope {
  const options = { ...asked, destroy: asked.destroy || stack.detail.mode === "destroy" };
  const { addresses, exclude, destroy } = options;
  const index = indexOf(stack);
  const targets = new Targets(addresses);
  const blockTargets = targets.withoutKeys();
  const namedBlocks = new Set(planningGraph(stack).blocks.filter((block) => blockTargets.name(block)));
  const naming = new Map(
    [...namedBlocks].flatMap(index.ofBlock).map((at) => [at, targets.naming(stack.instances[at]?.address ?? "")]),
  );
  const named = new Set([...naming.keys()].filter((at) => naming.get(at)?.length));
  const { takes, takenBy } = destroy
    ? destroyReach(stack, options, namedBlocks, [...named])
    : planReach(stack, options, namedBlocks);

  function roleOf(instance: Instance, at: number): Role {
    if (destroy && (!exists(instance) || isData(index.blockOf(at)))) return "absent";
    if (named.has(at)) return exclude ? "excluded" : "asked";
    if (exclude) return takes(at) ? "left-out" : "kept";
    return takes(at) ? "pulled" : "left-out";
  }

  const moves = stack.instances.flatMap(({ movedFrom }) => (movedFrom === undefined ? [] : targets.naming(movedFrom)));
  const matched = new Set([...naming.values(), moves].flat());
  return {
    options,
    roles: stack.instances.map(roleOf),
    unmatched: addresses.filter((address) => !matched.has(address)),
    wayTo: (block) => wayBack(block, takenBy, namedBlocks),
  };
}

/** The changes that the plan would hold, and those that it would leave for later. */
export function changesOf(stack: Stack, { roles, options }: Scope): { included: number[]; later: number[] } {
  const counts = (instance: Instance, at: number): boolean =>
    options.destroy ? roles[at] !== "absent" : isChange(instance);
  return {
    included: instancesWhere(stack, (instance, at) => counts(instance, at) && isInScope(roles[at])),
    later: instancesWhere(stack, (instance, at) => counts(instance, at) && !isInScope(roles[at])),
  };
}

/** The ends of pending moves that the options pass over. Terraform refuses to plan until both ends are in. */
export function uncoveredMoves(stack: Stack, { addresses, exclude }: WhatIf): string[] {
  const targets = new Targets(addresses);
  return stack.instances
    .flatMap(({ address, movedFrom }) => (movedFrom === undefined ? [] : [movedFrom, address]))
    .filter((address) => targets.name(address) === exclude);
}
