// Applies `moved` blocks to addresses, as Terraform does before it plans.

import type { ModuleTree } from "../language/module-tree.ts";
import {
  type Address,
  blockOf,
  enclosingModules,
  formatAddress,
  type InstanceKey,
  parseAddress,
  within,
} from "../model/address.ts";
import { append } from "../model/collections.ts";

interface Move {
  /** How many module calls lie above the module that holds the block. */
  depth: number;
  from: Address;
  to: Address;
  /** Neither end has a key, so every instance moves and keeps its own. */
  isWhole: boolean;
}

const lastKey = ({ modules, resource }: Address): InstanceKey => (resource ?? modules.at(-1))?.key;

function moved({ depth, from, to, isWhole }: Move, address: Address): Address | undefined {
  const [above, below] = [address.modules.slice(0, depth), address.modules.slice(depth)];
  const isLast = (at: number): boolean => !from.resource && at === from.modules.length - 1;
  if (!from.modules.every(({ key }, at) => (isWhole && isLast(at)) || key === below[at]?.key)) return undefined;
  if (from.resource) {
    if (!to.resource || (!isWhole && from.resource.key !== address.resource?.key)) return undefined;
    const key = isWhole ? address.resource?.key : to.resource.key;
    return { modules: [...above, ...to.modules], resource: { ...to.resource, key } };
  }
  const key = below[from.modules.length - 1]?.key;
  const calls = to.modules.map((step, at) => (isWhole && at === to.modules.length - 1 ? { ...step, key } : step));
  return { modules: [...above, ...calls, ...below.slice(from.modules.length)], resource: address.resource };
}

/** `module.a`, `module.a.module.b` and the block itself. */
export const enclosing = (block: string): string[] => [...enclosingModules(block), block];

export class Moves {
  /** The blocks that some `moved` block names. Terraform then does not move them between no key and index 0 itself. */
  readonly named = new Set<string>();
  /** By the block or call that they start at, and then by key. */
  private readonly byStart = new Map<string, Map<InstanceKey | null, Move[]>>();
  private count = 0;

  constructor({ nodes }: ModuleTree) {
    for (const { address: module, depth, configuration } of nodes.values()) {
      for (const statement of configuration.refactorings.filter(({ kind }) => kind === "moved")) {
        const [from, to] = [parseAddress(statement.from ?? ""), parseAddress(statement.to ?? "")];
        if (!from || !to) continue;
        const [start = "", end = ""] = [from, to].map((side) => within(module, blockOf(formatAddress(side))));
        const isWhole = lastKey(from) === undefined && lastKey(to) === undefined;
        const byKey = this.byStart.get(start) ?? new Map();
        append(byKey, isWhole ? null : lastKey(from), { depth, from, to, isWhole });
        this.byStart.set(start, byKey);
        this.named.add(start).add(end);
        this.count++;
      }
    }
  }

  mayMove(block: string): boolean {
    return this.count > 0 && enclosing(block).some((start) => this.byStart.has(start));
  }

  /** Where an object ends up, through any chain of moves. A move onto an address that is taken does not happen. */
  destinationOf(start: Address, isTaken: (address: string) => boolean): Address {
    let address = start;
    for (let step = 0; step < this.count; step++) {
      const at = address;
      const keys = [...at.modules.map(({ key }) => key), at.resource?.key];
      const next = enclosing(blockOf(formatAddress(at)))
        .flatMap((name, level) => [keys[level], null].flatMap((key) => this.byStart.get(name)?.get(key) ?? []))
        .toSorted((a, b) => b.depth - a.depth)
        .map((move) => moved(move, at))
        .find((found) => found && !isTaken(formatAddress(found)));
      if (!next) break;
      address = next;
    }
    return address;
  }
}
