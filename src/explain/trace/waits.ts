import { type Gate, readGates, waitsInOwnModule } from "../../language/dependencies/read-gates.ts";
import {
  isArriving,
  isManaged,
  isPending,
  type ModuleInstance,
  type ResourceInstance,
} from "../../language/module-tree.ts";
import { remember } from "../../model/collections.ts";
import { isOlder } from "../../model/version.ts";
import { named, type Reason, statedRoot } from "../reasons/reason.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { traceUnknowns } from "./unknowns.ts";

/** Finds what defers each read. */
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
    if (entry && isOlder(this.tracing.tree.plan.version, "0.13"))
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

  /** Each block that changes counts once, under the first gate that leads to it. */
  private gatesOf({ declaration, module, block }: ResourceInstance): Gate[] {
    const { dependencies, tree } = this.tracing;
    const removed = [...tree.pendingBlocks].filter((other) => !tree.byBlock.get(other)?.[0]?.declaration);
    const gates = declaration ? readGates(dependencies, { node: module.node, block, declaration }, removed) : [];
    const counted = new Set<string>();
    const isFresh = (other: string): boolean => tree.pendingBlocks.has(other) && counted.size < counted.add(other).size;
    return gates.map((gate) => ({ ...gate, blocks: gate.blocks.filter(isFresh) }));
  }

  private pendingIn(block: string, reader: ResourceInstance): ResourceInstance[] {
    const { byBlock, plan } = this.tracing.tree;
    const [sample] = byBlock.get(block) ?? [];
    if (!sample || (!isManaged(sample) && !isOlder(plan.version, "0.13"))) return [];
    const isNeighbour = waitsInOwnModule(plan.version, reader.module.node, sample.module.node);
    return remember(this.pending, isNeighbour ? `${reader.module.address} ${block}` : block, () =>
      ((isNeighbour ? reader.module.blocks.get(sample.localBlock) : byBlock.get(block)) ?? []).filter(isPending),
    );
  }
}
