import { formatAddress, formatModules } from "../../model/address.ts";
import { append, groupBy, unique } from "../../model/collections.ts";
import type { Instance, Stack } from "../../model/review.ts";
import { isChange } from "../actions.ts";
import { indexOf } from "../stack-index.ts";
import { beyond, planningGraph, storedGraph } from "./blocks.ts";
import { changesOf, isInScope, NO_WHAT_IF, type Scope, scopeOf, uncoveredMoves } from "./scope.ts";
import { Targets } from "./targets.ts";

interface CauseTargets {
  addresses: string[];
  /** The changes of other causes that come along. */
  dragged: number[];
}

/** The instance's own address, then each wider one that names it: its resource, its module instance, that call… */
function widenings(stack: Stack, instance: number): string[] {
  const { modules, resource } = indexOf(stack).addressOf(instance);
  const outer = modules.flatMap(({ name }, depth) => [
    formatModules([...modules.slice(0, depth), { name, key: undefined }]),
    formatModules(modules.slice(0, depth + 1)),
  ]);
  const whole = resource ? [formatAddress({ modules, resource: { ...resource, key: undefined } })] : [];
  return unique([stack.instances[instance]?.address ?? "", ...whole, ...outer.reverse()]);
}

/** Names the instances by as few addresses as can be without naming a change in `others`. */
function fewestAddresses(stack: Stack, instances: number[], others: number[]): string[] {
  const choices = instances.map((instance) => widenings(stack, instance));
  const candidates = new Targets(choices.flat());
  const barred = new Set(others.flatMap((other) => candidates.naming(stack.instances[other]?.address ?? "")));
  const groups = new Map<string, string[][]>();
  for (const chain of choices) append(groups, chain.findLast((address) => !barred.has(address)) ?? chain[0], chain);
  // Of the addresses that name a whole group, the narrowest.
  return [...groups].map(([widest, chains]) => {
    const counts = groupBy(chains.flat(), (address) => address);
    return chains[0]?.find((address) => counts.get(address)?.length === chains.length) ?? widest;
  });
}

/** The fewest targets that apply all changes of one cause, and name no change that they would not pull in anyway. */
export function targetsForCause(stack: Stack, cause: string): CauseTargets {
  const index = indexOf(stack);
  const wanted = index.ofCause(cause).filter((at) => isChange(stack.instances[at] as Instance));
  const scopeWith = (addresses: string[]): Scope => scopeOf(stack, { ...NO_WHAT_IF, addresses });
  const next = stack.detail.mode === "destroy" ? storedGraph(stack).after : planningGraph(stack).before;
  const pulled = beyond(unique(wanted.map(index.blockOf)), next);
  const ends = wanted.filter((at) => !pulled.has(index.blockOf(at)));

  const { later } = changesOf(stack, scopeWith(ends.map((at) => stack.instances[at]?.address ?? "")));
  const named = fewestAddresses(stack, ends, later);
  const moves = uncoveredMoves(stack, { ...NO_WHAT_IF, addresses: named });
  // Targeting one instance of a block leaves out its other instances, so those must be targeted too.
  const { roles } = scopeWith([...named, ...moves]);
  const cutOff = wanted.filter((at) => !isInScope(roles[at]));
  const addresses = unique([...named, ...fewestAddresses(stack, cutOff, later), ...moves]);
  const { included } = changesOf(stack, scopeWith(addresses));
  return { addresses, dragged: included.filter((at) => !stack.instances[at]?.causes.includes(cause)) };
}
