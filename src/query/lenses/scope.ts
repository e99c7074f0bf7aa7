import type { Instance, Stack } from "../../model/review.ts";
import { isChange } from "../actions.ts";
import { indexOf } from "../stack-index.ts";
import { beyond, configuredGraph, instancesWhere, isData, perStack, storedGraph } from "./blocks.ts";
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

/** docs/targeting.md has the rules. */
function simulate(stack: Stack, asked: WhatIf): Scope {
  const options = { ...asked, destroy: asked.destroy || stack.detail.mode === "destroy" };
  const { addresses, exclude, destroy } = options;
  const index = indexOf(stack);
  const targets = new Targets(addresses);
  const blockTargets = targets.withoutKeys();
  const graph = destroy ? storedGraph(stack) : configuredGraph(stack);
  const canTouch = (at: number): boolean =>
    !destroy || (exists(stack.instances[at] as Instance) && !isData(index.blockOf(at)));

  const blocks = graph.blocks.filter((block) => blockTargets.name(block));
  const naming = new Map(
    blocks.flatMap(index.ofBlock).map((at) => [at, targets.naming(stack.instances[at]?.address ?? "")]),
  );
  const isNamed = (at: number): boolean => Boolean(naming.get(at)?.length);
  // A destroy is planned object by object, so a block counts only if one of its objects is named.
  const starts = destroy
    ? blocks.filter((block) => index.ofBlock(block).some((at) => isNamed(at) && canTouch(at)))
    : blocks;
  const taken = beyond(starts, exclude === destroy ? graph.before : graph.after);
  const startSet = new Set(starts);

  function roleOf(at: number): Role {
    const block = index.blockOf(at);
    if (!canTouch(at)) return "absent";
    if (isNamed(at)) return exclude ? "excluded" : "asked";
    if (exclude) return taken.has(block) ? "left-out" : "kept";
    // A block that a target names is cut down to the instances named, even where another target needs more of it.
    return taken.has(block) && (destroy || !startSet.has(block)) ? "pulled" : "left-out";
  }

  const moves = stack.instances.flatMap(({ movedFrom }) => (movedFrom === undefined ? [] : targets.naming(movedFrom)));
  const matched = new Set([...naming.values(), moves].flat());
  return {
    options,
    roles: stack.instances.map((_, at) => roleOf(at)),
    unmatched: addresses.filter((address) => !matched.has(address)),
    wayTo: (block) => wayBack(block, taken, startSet),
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
