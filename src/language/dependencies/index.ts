import { within } from "../../model/address.ts";
import { reachable, remember, unique } from "../../model/collections.ts";
import { sameValue } from "../../model/value.ts";
import type { ModuleTree, ResourceInstance } from "../module-tree.ts";
import { DeclaredDependencies } from "./declared.ts";

/** The blocks before each block: from the configuration, and from the state where the configuration hides them. */
export class Dependencies {
  readonly declared: DeclaredDependencies;
  readonly direct: Map<string, string[]>;
  /** The part of `direct` that only the state shows. */
  readonly recovered = new Map<string, string[]>();
  /** All upstream blocks that the state records, for the blocks that it was asked about. */
  readonly stored = new Map<string, string[]>();
  /** Whether the state records dependencies at all; one that was cut down may not. */
  readonly isRecorded: boolean;
  readonly tree: ModuleTree;

  constructor(tree: ModuleTree) {
    this.tree = tree;
    this.declared = new DeclaredDependencies(tree);
    this.direct = this.declared.all();
    for (const [block, resources] of tree.byBlock) this.readStored(block, resources);
    this.isRecorded = tree.hasConfiguration || [...this.stored.values()].some((upstream) => upstream.length > 0);
    for (const [block, upstream] of this.stored) {
      const [resource] = tree.byBlock.get(block) ?? [];
      if (!resource?.declaration || !resource.module.node.configuration.fromSource) this.recover(block, upstream);
    }
    for (const block of tree.byBlock.keys()) {
      this.direct.set(block, [...(this.direct.get(block) ?? []), ...(this.recovered.get(block) ?? [])].sort());
    }
  }

  /** These blocks and all that is before them. */
  upstream(blocks: Iterable<string>): string[] {
    return [...reachable(blocks, (block) => this.direct.get(block) ?? []).keys()];
  }

  /** Every block after those that it depends on. */
  inOrder(): string[] {
    const ordered = new Set<string>();
    const entered = new Set<string>();
    const stack = [...this.direct.keys()];
    for (let block = stack.at(-1); block !== undefined; block = stack.at(-1)) {
      if (entered.has(block)) ordered.add(stack.pop() ?? block);
      else for (const other of this.direct.get(block) ?? []) if (!entered.has(other)) stack.push(other);
      entered.add(block);
    }
    return [...ordered];
  }

  private readStored(block: string, resources: ResourceInstance[]): void {
    const { plan } = this.tree;
    // A saved plan has the source, and unpacking its state costs more than all the rest.
    const asked =
      plan.input === "saved-plan" ? resources.filter(({ instance }) => instance.action === "delete") : resources;
    // The instances of a block nearly always have one and the same list.
    const lists = asked
      .flatMap(({ instance }) => plan.stored(instance) ?? [])
      .map(({ dependencies }) => dependencies)
      .filter((list, at, all) => !sameValue(list, all[at - 1]));
    if (lists.length > 0) this.stored.set(block, unique(lists.flat()).sort());
  }

  /** The state lists all that is upstream, so an edge is direct when no other accounts for it. */
  private recover(block: string, upstream: string[]): void {
    const accounted = new Set([block]);
    const account = (start: string): void => {
      const fresh = (other: string): boolean => !accounted.has(other);
      const before = (other: string): string[] => (other === start ? (this.stored.get(other) ?? []) : []);
      const found = reachable([start], (other) => [...(this.direct.get(other) ?? []), ...before(other)].filter(fresh));
      for (const other of found.keys()) accounted.add(other);
    };
    for (const visible of this.direct.get(block) ?? []) account(visible);
    const weight = (other: string): number => this.stored.get(other)?.length ?? upstream.length;
    const exists = (other: string): boolean => this.direct.has(other) || this.tree.byBlock.has(other);
    for (const other of upstream.filter(exists).sort((a, b) => weight(b) - weight(a))) {
      if (accounted.has(other)) continue;
      remember(this.recovered, block, () => []).push(other);
      account(other);
    }
  }
}

/** The blocks that ask for `create_before_destroy`, and all that they depend on. `direct` is asked for only if any does. */
export function createsBeforeDestroying(
  tree: ModuleTree,
  direct: () => Map<string, string[]>,
  isPlanned = (_: string): boolean => true,
): Set<string> {
  const asking = [...tree.nodes.values()].flatMap(({ address, configuration }) =>
    [...configuration.resources].flatMap(([name, block]) => (block.createBeforeDestroy ? within(address, name) : [])),
  );
  const before = asking.length > 0 ? direct() : undefined;
  return new Set(reachable(asking.filter(isPlanned), (block) => before?.get(block) ?? []).keys());
}
