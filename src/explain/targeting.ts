import type { DeclaredBlock } from "../language/evaluate/declared-block.ts";
import { keysOf } from "../language/evaluate/instances.ts";
import { isManaged, type ModuleInstance } from "../language/module-tree.ts";
import { formatKey, type InstanceKey, within } from "../model/address.ts";
import { unique } from "../model/collections.ts";
import type { Targeting } from "../model/review.ts";
import type { Tracing } from "./reasons/tracing.ts";

const MAX_MODULE_INSTANCES = 50_000;

/** The keys that a block or call would have in a full plan, if nothing that this plan leaves stale decides them. */
function certainKeys({ after, dependencies }: Tracing, declaredBlock: DeclaredBlock): InstanceKey[] | undefined {
  const { declaration, module } = declaredBlock;
  const { count, forEach, enabled } = declaration;
  if (dependencies.declared.behind(module.node, [count, forEach, enabled]).length > 0) return undefined;
  return keysOf(declaredBlock, after.repetition(declaredBlock));
}

function missingIn(tracing: Tracing, module: ModuleInstance): string[] {
  const { resources, fromSource } = module.node.configuration;
  return [...resources].flatMap(([block, declaration]) => {
    if (declaration.mode !== "managed") return [];
    const present = module.blocks.get(block) ?? [];
    const isKeyed = present.some(({ instance }) => instance.key !== undefined);
    // Plan JSON can hide a `for_each`, so a block without instances may have any.
    const keys =
      fromSource || (present.length > 0 && !isKeyed) ? certainKeys(tracing, { declaration, block, module }) : undefined;
    if (!keys) return present.some(({ instance }) => instance.planned) ? [] : [within(module.node.address, block)];
    const have = new Set(present.map(({ instance }) => instance.key));
    return keys.filter((key) => !have.has(key)).map((key) => within(module.address, block + formatKey(key)));
  });
}

/** The instances, or else the blocks, that the configuration asks for and neither the plan nor the state has. */
function missingInstances(tracing: Tracing): string[] {
  const { tree, dependencies } = tracing;
  const modules = [tree.root];
  const missing: string[] = [];
  for (const module of modules) {
    for (const address of missingIn(tracing, module)) missing.push(address);
    for (const [name, declaration] of module.node.configuration.calls) {
      const keys = certainKeys(tracing, { declaration, block: `module.${name}`, module });
      const isExpanded = keys && modules.length + keys.length <= MAX_MODULE_INSTANCES;
      const children = isExpanded
        ? keys.map((key) => tree.childModule(module, name, key))
        : (module.children.get(name)?.values() ?? []);
      for (const child of children) modules.push(child);
      if (isExpanded) continue;
      const prefix = `${tree.childNode(module.node, name).address}.`;
      const isUnplanned = (block: string): boolean =>
        !tree.byBlock.get(block)?.some(({ instance }) => instance.planned);
      missing.push(
        ...[...dependencies.direct.keys()].filter(
          (block) => block.startsWith(prefix) && !/\.data\./.test(block) && isUnplanned(block),
        ),
      );
    }
  }
  return missing;
}

/** Plan JSON records no targets. The likely ones are the planned blocks that no other planned block needs. */
function likelyTargets({ tree, dependencies }: Tracing): string[] {
  const planned = [...tree.byBlock].filter(([, resources]) => resources.some(({ instance }) => instance.planned));
  const needed = new Set(dependencies.upstream(planned.flatMap(([block]) => dependencies.direct.get(block) ?? [])));
  const isNeeded = (block: string): boolean =>
    tree.plan.mode === "destroy"
      ? !!dependencies.direct.get(block)?.some((other) => tree.pendingBlocks.has(other))
      : needed.has(block);
  return planned.flatMap(([block, resources]) => {
    const chosen = resources.filter(({ instance }) => instance.planned);
    if (isNeeded(block)) return [];
    if (chosen.length < resources.length) return chosen.map(({ instance }) => instance.address);
    return unique(chosen.map(({ instance, localBlock }) => within(instance.module, localBlock)));
  });
}

export function targetingOf(tracing: Tracing): Targeting | null {
  const { plan, resources } = tracing.tree;
  if (plan.input === "state") return null;
  const isLeftOut =
    plan.mode === "refresh-only"
      ? []
      : resources.filter(
          (resource) => isManaged(resource) && !resource.instance.planned && resource.instance.before !== null,
        );
  const { targets, excludes = [] } = plan;
  const looksTargeted =
    !plan.errored &&
    plan.postponed.length === 0 &&
    plan.mode !== "refresh-only" &&
    (plan.complete === false || isLeftOut.length > 0);
  if (targets ? targets.length + excludes.length === 0 : !looksTargeted) return null;
  const planned = new Set(resources.filter(({ instance }) => instance.planned).map(({ instance }) => instance.address));
  const missing = plan.mode === "normal" ? missingInstances(tracing) : [];
  const leftOut = unique([...isLeftOut.map(({ instance }) => instance.address), ...missing]).filter(
    (address) => !planned.has(address),
  );
  return {
    targets: targets ?? likelyTargets(tracing),
    excludes,
    leftOut: leftOut.sort(),
    detail: targets ? {} : { inferred: true },
  };
}
