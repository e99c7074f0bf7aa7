import { remember } from "../../model/collections.ts";
import type { Expression, Traversal } from "../../model/expression.ts";
import type { Link } from "../../model/link.ts";
import { formatPath } from "../../model/path.ts";
import { isOlder } from "../../model/version.ts";
import { resourceNamed, traversalsIn } from "../evaluate/names.ts";
import type { Hop } from "../evaluate/term.ts";
import {
  isArriving,
  isManaged,
  isPending,
  type ModuleInstance,
  type ModuleNode,
  type ResourceInstance,
} from "../module-tree.ts";
import { named, type Reason, statedRoot } from "./reason.ts";
import type { Tracing } from "./tracing.ts";
import { traceUnknowns } from "./unknowns.ts";

/** A part of the configuration that makes a read wait while any of `blocks` has a change. */
interface Gate {
  wait: NonNullable<Link["wait"]>;
  waiter?: string;
  hop: Hop;
  blocks: string[];
}

const hopOf = ({ root, steps, place }: Traversal): Hop => ({ name: formatPath([root, ...steps]), place });

/** Finds what defers each read. The rules differ by CLI version; docs/deferred-reads.md has the table. */
export class Waits {
  private readonly tracing: Tracing;
  private readonly gates = new Map<string, Gate[]>();
  private readonly wasAnyRead = new Map<ResourceInstance[], boolean>();
  private readonly pending = new Map<string, ResourceInstance[]>();

  constructor(tracing: Tracing) {
    this.tracing = tracing;
  }

  explain(resource: ResourceInstance): Reason[] {
    const { instance, declaration } = resource;
    if (instance.reason === "read_because_check_nested")
      return [statedRoot(resource, named("check", resource.block, declaration?.place))];
    const waits = remember(this.gates, resource.block, () => this.gatesOf(resource)).flatMap(
      ({ blocks, hop, ...gate }) =>
        blocks.flatMap((block): Reason[] => {
          const resources = this.pendingIn(block, resource);
          const source = { resources, path: [] };
          return resources.length > 0
            ? [{ ...gate, kind: "wait", to: resource, into: [], source, route: [hop], evidence: "traced" }]
            : [];
        }),
    );
    const reasons = this.ofNewcomer(resource, [...traceUnknowns(this.tracing, resource), ...waits]);
    const [entry] = declaration?.dependsOn ?? [];
    if (entry && this.isOlder("0.13"))
      reasons.push(statedRoot(resource, named("always-deferred", resource.block, entry.place)));
    return reasons;
  }

  /** A read that comes with a new key or module instance owes its place in the plan to that, whatever else it waits for. */
  private ofNewcomer(reader: ResourceInstance, reasons: Reason[]): Reason[] {
    const comesAlong = this.fellowNewcomers(reader);
    const fellows = (comesAlong ? reasons : []).flatMap((reason) => {
      const resources = reason.source?.resources.filter((other) => isArriving(other) && comesAlong?.(other)) ?? [];
      return reason.source && resources.length > 0
        ? [[reason, { ...reason, source: { ...reason.source, resources } }] as const]
        : [];
    });
    const narrowed = new Map<Reason, Reason>(fellows);
    return narrowed.size > 0 ? reasons.map((reason) => narrowed.get(reason) ?? { ...reason, aside: true }) : reasons;
  }

  private fellowNewcomers({
    module,
    instance,
    localBlock,
  }: ResourceInstance): ((other: ResourceInstance) => boolean) | undefined {
    let outermost: ModuleInstance | undefined;
    for (let outer = module; outer.parent; outer = outer.parent)
      if (outer.remains && !outer.existed && outer.key !== undefined) outermost = outer;
    const prefix = outermost && `${outermost.address}.`;
    if (prefix) return (other) => other.instance.address.startsWith(prefix);
    const wasRead = (data: ResourceInstance): boolean => !!this.tracing.tree.plan.previousResult(data.instance.address);
    const siblings = module.blocks.get(localBlock) ?? [];
    const isNewKey =
      instance.key !== undefined &&
      !this.tracing.tree.plan.previousResult(instance.address) &&
      remember(this.wasAnyRead, siblings, () => siblings.some(wasRead));
    return isNewKey ? (other) => [other.instance.key, other.module.key].includes(instance.key) : undefined;
  }

  private isOlder(version: string): boolean {
    return isOlder(this.tracing.tree.plan.version, version);
  }

  private gatesOf({ declaration, module, block }: ResourceInstance): Gate[] {
    if (!declaration) return [];
    const { dependencies, tree } = this.tracing;
    const { node } = module;
    const namesBlock = (entry: Traversal): boolean => node.configuration.resources.has(resourceNamed(entry).localBlock);
    const behind = (from: ModuleNode, entry: Expression): string[] => dependencies.declared.behind(from, [entry]);
    const gates = declaration.dependsOn.map((entry): Gate => {
      const looksFurther = !namesBlock(entry) || this.isOlder("1.1");
      return {
        wait: "depends_on",
        hop: hopOf(entry),
        blocks: looksFurther ? this.allBehind(node, entry) : behind(node, entry),
      };
    });
    const referencesWait = this.isOlder("0.13") || !this.isOlder("0.14");
    const references = traversalsIn([...declaration.arguments.values(), declaration.count, declaration.forEach]);
    for (const entry of referencesWait ? references.filter(namesBlock) : []) {
      gates.push({ wait: "reference", hop: hopOf(entry), blocks: behind(node, entry) });
    }
    // Terraform also applies the `depends_on` of a module that the read refers to as a whole, as `module.m[each.key].out` does.
    const calls = new Set([
      node,
      ...references.flatMap((entry) => dependencies.declared.wholeModule(node, entry) ?? []),
    ]);
    for (const { parent, call, address } of calls) {
      if (!parent) continue;
      calls.add(parent);
      for (const entry of call?.dependsOn ?? []) {
        gates.push({
          wait: "module-depends_on",
          waiter: address,
          hop: hopOf(entry),
          blocks: this.allBehind(parent, entry),
        });
      }
    }
    const [condition] = declaration.conditions;
    const upstream = condition ? dependencies.upstream(dependencies.direct.get(block) ?? []) : [];
    gates.push({ wait: "condition", hop: { name: "condition", place: condition?.place }, blocks: upstream });
    const counted = new Set<string>();
    const isFresh = (other: string): boolean => tree.pendingBlocks.has(other) && counted.size < counted.add(other).size;
    return gates.map((gate) => ({ ...gate, blocks: gate.blocks.filter(isFresh) }));
  }

  /** All blocks upstream of a `depends_on` entry. A module's end also waits for the blocks that were removed from it. */
  private allBehind(node: ModuleNode, entry: Traversal): string[] {
    const { dependencies, tree } = this.tracing;
    const modules = dependencies.declared.modulesBehind(node, entry);
    const removed = [...tree.pendingBlocks].filter(
      (block) =>
        !tree.byBlock.get(block)?.[0]?.declaration && modules.some(({ address }) => block.startsWith(`${address}.`)),
    );
    return [...dependencies.upstream(dependencies.declared.behind(node, [entry])), ...removed];
  }

  /** For a block in the data source's own module, only the same module instance counts. */
  private pendingIn(block: string, reader: ResourceInstance): ResourceInstance[] {
    const { byBlock } = this.tracing.tree;
    const [sample] = byBlock.get(block) ?? [];
    if (!sample || (!isManaged(sample) && !this.isOlder("0.13"))) return [];
    const isNeighbour = sample.module.node === reader.module.node && !this.isOlder("0.15.1");
    return remember(this.pending, isNeighbour ? `${reader.module.address} ${block}` : block, () =>
      ((isNeighbour ? reader.module.blocks.get(sample.localBlock) : byBlock.get(block)) ?? []).filter(isPending),
    );
  }
}
