import { formatKey, type InstanceKey, within } from "../model/address.ts";
import { unique } from "../model/collections.ts";
import type { Targeting } from "../model/review.ts";
import { isManaged, type ModuleInstance } from "./estate.ts";
import type { Holder } from "./evaluate/holder.ts";
import { keysOf } from "./evaluate/instances.ts";
import type { Tracing } from "./trace/tracing.ts";

const MAX_MODULE_INSTANCES = 50_000;

/** The keys that a block or call would have in a full plan, if nothing that this plan leaves stale decides them. */
function certainKeys({ after, dependencies }: Tracing, holder: Holder): InstanceKey[] | undefined {
  const { declaration, module } = holder;
  const { count, forEach, enabled } = declaration;
  if (dependencies.declared.behind(module.node, [count, forEach, enabled]).length > 0) return undefined;
  return keysOf(holder, after.repetition(holder));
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
  const { estate, dependencies } = tracing;
  const modules = [estate.root];
  const missing: string[] = [];
  for (const module of modules) {
    for (const address of missingIn(tracing, module)) missing.push(address);
    for (const [name, declaration] of module.node.configuration.calls) {
      const keys = certainKeys(tracing, { declaration, block: `module.${name}`, module });
      const isExpanded = keys && modules.length + keys.length <= MAX_MODULE_INSTANCES;
      const children = isExpanded
        ? keys.map((key) => estate.childModule(module, name, key))
        : (module.children.get(name)?.values() ?? []);
      for (const child of children) modules.push(child);
      if (isExpanded) continue;
      const prefix = `${estate.childNode(module.node, name).address}.`;
      const isUnplanned = (block: string): boolean =>
        !estate.byBlock.get(block)?.some(({ instance }) => instance.planned);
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
function likelyTargets({ estate, dependencies }: Tracing): string[] {
  const planned = [...estate.byBlock].filter(([, subjects]) => subjects.some(({ instance }) => instance.planned));
  const needed = new Set(dependencies.upstream(planned.flatMap(([block]) => dependencies.direct.get(block) ?? [])));
  const isNeeded = (block: string): boolean =>
    estate.plan.mode === "destroy"
      ? !!dependencies.direct.get(block)?.some((other) => estate.pendingBlocks.has(other))
      : needed.has(block);
  return planned.flatMap(([block, subjects]) => {
    const chosen = subjects.filter(({ instance }) => instance.planned);
    if (isNeeded(block)) return [];
    if (chosen.length < subjects.length) return chosen.map(({ instance }) => instance.address);
    return unique(chosen.map(({ instance, localBlock }) => within(instance.module, localBlock)));
  });
}

export function targetingOf(tracing: Tracing): Targeting | null {
  const { plan, subjects } = tracing.estate;
  if (plan.input === "state") return null;
  const isLeftOut =
    plan.mode === "refresh-only"
      ? []
      : subjects.filter(
          (subject) => isManaged(subject) && !subject.instance.planned && subject.instance.before !== null,
        );
  const { targets, excludes = [] } = plan;
  const looksTargeted =
    !plan.errored &&
    plan.postponed.length === 0 &&
    plan.mode !== "refresh-only" &&
    (plan.complete === false || isLeftOut.length > 0);
  if (targets ? targets.length + excludes.length === 0 : !looksTargeted) return null;
  const planned = new Set(subjects.filter(({ instance }) => instance.planned).map(({ instance }) => instance.address));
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
