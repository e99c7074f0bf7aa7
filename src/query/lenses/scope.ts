import { remember } from "../../model/collections.ts";
import type { Instance, Stack } from "../../model/review.ts";
import { isChange } from "../actions.ts";
import { indexOf } from "../stack-index.ts";
import { beyond, isData, isRemoved, perStack, planningGraph } from "./blocks.ts";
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
  /** Deletes in a module instance that is gone, which the plan holds although the addresses leave them out. */
  escaped: number[];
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

const movesOf = perStack(({ instances }) =>
  instances
    .filter(({ movedFrom }) => movedFrom !== undefined)
    .map(({ movedFrom = "", address }) => ({ from: movedFrom, to: address })),
);

const latest = perStack((): { key?: string; scope?: Scope } => ({}));

/** What Terraform or OpenTofu would plan with these options. The answer, its picture and each selection share it. */
export function scopeOf(stack: Stack, asked: WhatIf): Scope {
  const [kept, key] = [latest(stack), JSON.stringify(asked)];
  const scope = (kept.key === key && kept.scope) || simulate(stack, asked);
  Object.assign(kept, { key, scope });
  return scope;
}

/** What the options take along: for each instance, and for each block the one that takes it. */
interface ScopeExtent {
  takes(instance: number): boolean;
  takenBy: Map<string, string>;
  /** It is planned although an address with a key leaves it out. */
  escapes?(instance: number): boolean;
}

/** A plan is first cut down by whole blocks. Keys then narrow a named block, even where something else needs more of it. */
function planReach(stack: Stack, { exclude, addresses }: WhatIf, namedBlocks: Set<string>): ScopeExtent {
  const { blockOf } = indexOf(stack);
  const graph = planningGraph(stack);
  const targets = new Targets(addresses);
  const takenBy = beyond([...namedBlocks], exclude ? graph.after : graph.before);
  function takes(at: number): boolean {
    const block = blockOf(at);
    return takenBy.has(block) && (exclude || !namedBlocks.has(block) || isRemoved(stack, block));
  }
  // Keys do not narrow the deletes in a module instance that is gone.
  function escapes(at: number): boolean {
    if (stack.instances[at]?.detail.reason !== "delete_because_no_module") return false;
    const block = blockOf(at);
    return (
      namedBlocks.has(block) && !(exclude && (takenBy.has(block) || targets.name(block))) && !isRemoved(stack, block)
    );
  }
  return { takes, takenBy, escapes };
}

function destroyReach(stack: Stack, options: WhatIf, namedBlocks: Set<string>, named: number[]): ScopeExtent {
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
  const { takes, takenBy, escapes } = destroy
    ? destroyReach(stack, options, namedBlocks, [...named])
    : planReach(stack, options, namedBlocks);

  const dataBlocks = new Set(destroy ? planningGraph(stack).blocks.filter(isData) : []);

  function roleOf(instance: Instance, at: number): Role {
    if (destroy && (!exists(instance) || dataBlocks.has(index.blockOf(at)))) return "absent";
    if (!exclude) return named.has(at) ? "asked" : takes(at) || escapes?.(at) ? "pulled" : "left-out";
    if (escapes?.(at)) return "kept";
    return named.has(at) ? "excluded" : takes(at) ? "left-out" : "kept";
  }

  const moves = movesOf(stack).flatMap(({ from }) => targets.naming(from));
  const matched = new Set([...naming.values(), moves].flat());
  return {
    options,
    roles: stack.instances.map(roleOf),
    escaped: [...naming.keys()].filter((at) => named.has(at) === exclude && escapes?.(at)),
    unmatched: addresses.filter((address) => !matched.has(address)),
    wayTo: (block) => wayBack(block, takenBy, namedBlocks),
  };
}

interface Changes {
  included: number[];
  later: number[];
}

const changesByScope = new WeakMap<Scope, Changes>();

/** The changes that the plan would hold, and those that it would leave for later. */
export function changesOf(stack: Stack, scope: Scope): Changes {
  return remember(changesByScope, scope, () => {
    const changes: Changes = { included: [], later: [] };
    stack.instances.forEach((instance, at) => {
      const role = scope.roles[at];
      if (scope.options.destroy ? role !== "absent" : isChange(instance))
        changes[isInScope(role) ? "included" : "later"].push(at);
    });
    return changes;
  });
}

/** The ends of pending moves that the options pass over. Terraform refuses to plan until both ends are in. */
export function uncoveredMoves(stack: Stack, { addresses, exclude }: WhatIf): string[] {
  const targets = new Targets(addresses);
  return movesOf(stack)
    .flatMap(({ from, to }) => [from, to])
    .filter((address) => targets.name(address) === exclude);
}
