import type { DeclaredBlock } from "../language/evaluate/declared-block.ts";
import { keysOf } from "../language/evaluate/instances.ts";
import { hasMark, Mark } from "../language/evaluate/term.ts";
import { isManaged, type ModuleInstance, resourcesUnder } from "../language/module-tree.ts";
import { within } from "../model/address.ts";
import { lineOf } from "../model/lines.ts";
import type { Inspection, Raised } from "./inspection.ts";
import { newObjectBehind } from "./unknown-origin.ts";

const MOST_MODULE_INSTANCES = 5000;

function raise(inspection: Inspection, declaredBlock: DeclaredBlock): Raised<"unknown-keys">[] {
  const { after, pending } = inspection.tracing;
  const { count, forEach } = declaredBlock.declaration;
  const term = after.repetition(declaredBlock);
  if (!term || keysOf(declaredBlock, term)) return [];
  const reach = pending.walk(term).reaches.find(({ effect }) => effect === "unknown");
  const [source] = reach?.resources ?? [];
  if (!reach || !source) return [];
  const origin = newObjectBehind(inspection, source);
  const wait = inspection.reasonsInto(source).find(({ kind }) => kind === "wait");
  const [entry] = !origin && wait?.wait?.endsWith("depends_on") ? wait.route : [];
  const place = (count ?? forEach)?.place;
  // Keys are left off the names, since one may be a secret.
  const withoutKeys = ({ name }: { name: string }): string => name.replace(/\[.*/s, "");
  return [
    {
      address: within(declaredBlock.module.address, declaredBlock.block),
      severity: "danger",
      detail: {
        evidence: hasMark(term, Mark.gaveUp | Mark.loose) ? "inferred" : "traced",
        variant: isManaged(source) ? "computed" : "deferred",
        paths: [[count ? "count" : forEach ? "for_each" : "enabled"]],
        other: { address: source.instance.address, path: inspection.safePath(source, reach.path) },
        wait: entry && { entry: withoutKeys(entry), call: wait?.waiter },
        written: {
          at: place && `${place.file.path}:${lineOf(place).line}`,
          installed: declaredBlock.module.node.installed || undefined,
          through: reach.route.slice(1).map(withoutKeys),
        },
      },
    },
  ];
}

/** A failed plan does not say why it failed, so look for a block without planned instances whose keys are unknown. */
export function unknownKeys(inspection: Inspection): Raised<"unknown-keys">[] {
  const { tree, tracing } = inspection;
  if (!tree.plan.errored) return [];
  const found: Raised<"unknown-keys">[] = [];
  const modules: ModuleInstance[] = [tree.root];
  for (const module of modules) {
    const { resources, calls } = module.node.configuration;
    for (const [block, declaration] of resources) {
      const isPlanned = module.blocks.get(block)?.some(({ instance }) => instance.planned);
      if (!isPlanned) found.push(...raise(inspection, { declaration, block, module }));
    }
    for (const [name, declaration] of calls) {
      const declaredBlock = { declaration, block: `module.${name}`, module };
      const known = [...(module.children.get(name)?.values() ?? [])];
      const isPlanned = known.some((child) => resourcesUnder(child).some(({ instance }) => instance.planned));
      const raised = isPlanned ? [] : raise(inspection, declaredBlock);
      found.push(...raised);
      if (raised.length > 0 || modules.length > MOST_MODULE_INSTANCES) continue;
      const keys = keysOf(declaredBlock, tracing.after.repetition(declaredBlock))?.slice(0, MOST_MODULE_INSTANCES);
      modules.push(...(keys?.map((key) => tree.childModule(module, name, key)) ?? known));
    }
  }
  return found;
}
