import { isPending, type ModuleInstance, type ResourceInstance } from "../../../language/module-tree.ts";
import type { Reach } from "../../../language/walk.ts";
import { append, groupBy, lazy, remember } from "../../../model/collections.ts";
import { overlaps, type Path } from "../../../model/path.ts";
import type { Tracing } from "../../reasons/tracing.ts";

/** With no record of what a block depends on, more candidates than this would be no answer. */
const MAX_UNBOUNDED_BLOCKS = 300;

const instances = new WeakMap<Tracing, HiddenSources>();

/** What a local or dynamic block might read, where plan JSON does not show it. */
export class HiddenSources {
  private readonly tracing: Tracing;
  private readonly reaches = new Map<string, Reach[]>();
  private readonly possible = new Map<string, Set<string>>();
  private readonly groups = new Map<string, Map<string, ResourceInstance[]>>();

  static of(tracing: Tracing): HiddenSources {
    return remember(instances, tracing, () => new HiddenSources(tracing));
  }

  private constructor(tracing: Tracing) {
    this.tracing = tracing;
  }

  private readonly relevantPaths = lazy(() => {
    const paths = new Map<string, Path[]>();
    for (const { address, path } of this.tracing.tree.plan.relevantAttributes ?? []) append(paths, address, path);
    return paths;
  });

  /** For each block, the shortest list of upstream blocks that the state records for something downstream of it. */
  private readonly bounds = lazy(() => {
    const bounds = new Map<string, string[]>();
    for (const upstream of this.tracing.dependencies.stored.values()) {
      for (const block of upstream)
        if (upstream.length < (bounds.get(block)?.length ?? Infinity)) bounds.set(block, upstream);
    }
    return bounds;
  });

  /** The attributes of an instance that the plan lists as feeding some change. */
  relevantIn({ instance, localBlock }: ResourceInstance): Path[] {
    const unkeyed = instance.module ? `${instance.module}.${localBlock}` : localBlock;
    const paths = this.relevantPaths();
    return [
      ...(paths.get(instance.address) ?? []),
      ...(unkeyed === instance.address ? [] : (paths.get(unkeyed) ?? [])),
    ];
  }

  /** 2 when the plan names this very attribute, 1 when it names something around it or keeps no such list. */
  relevance(resource: ResourceInstance, path: Path): number {
    const listed = this.relevantIn(resource).filter((other) => overlaps(other, path));
    if (listed.length === 0) return this.tracing.tree.plan.relevantAttributes ? 0 : 1;
    return listed.some((other) => other.length === path.length) ? 2 : 1;
  }

  /** Every changing block that may be upstream, in the module instances that the reader can see. */
  candidates(reader: ResourceInstance): Reach[] {
    return remember(this.reaches, `${reader.module.address} ${reader.localBlock}`, () =>
      [...this.possibleBlocks(reader.block)].flatMap((block): Reach[] => {
        const resources = this.visibleInstances(block, reader.module);
        return resources.length > 0 ? [{ effect: "value", resources, path: [], route: [], role: "content" }] : [];
      }),
    );
  }

  /** The changing blocks that may be upstream of a block. */
  possibleBlocks(block: string): Set<string> {
    return remember(this.possible, block, () => new Set(this.findPossible(block)));
  }

  private findPossible(block: string): string[] {
    const { dependencies, tree } = this.tracing;
    const own = dependencies.stored.get(block);
    const isManagedAndKnown =
      own && tree.byBlock.get(block)?.[0]?.instance.mode === "managed" && dependencies.isRecorded;
    if (isManagedAndKnown) return own.filter((other) => tree.pendingBlocks.has(other));
    const bound =
      this.bounds().get(block) ?? (tree.pendingBlocks.size > MAX_UNBOUNDED_BLOCKS ? [] : [...tree.pendingBlocks]);
    const isDownstream = (other: string): boolean =>
      !!dependencies.stored.get(other)?.includes(block) || dependencies.upstream([other]).includes(block);
    return bound.filter((other) => tree.pendingBlocks.has(other) && !isDownstream(other));
  }

  /** An instance of a module cannot see into another instance of the same call. */
  private visibleInstances(block: string, from: ModuleInstance): ResourceInstance[] {
    const all = this.tracing.tree.byBlock.get(block) ?? [];
    let shared = from;
    while (shared.parent && !block.startsWith(`${shared.node.address}.`)) shared = shared.parent;
    const { depth } = shared.node;
    const ancestorAt = (module: ModuleInstance): string =>
      module.parent && module.node.depth > depth ? ancestorAt(module.parent) : module.address;
    const groups = remember(this.groups, `${depth} ${block}`, () =>
      groupBy(all.filter(isPending), ({ module }) => ancestorAt(module)),
    );
    return groups.get(shared.address) ?? [];
  }
}
