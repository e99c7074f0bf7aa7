import { within } from "../../model/address.ts";
import { lineOf } from "../../model/lines.ts";
import { isManaged, type ModuleInstance, subjectsUnder } from "../estate.ts";
import type { Holder } from "../evaluate/holder.ts";
import { keysOf } from "../evaluate/instances.ts";
import { hasMark, Mark } from "../evaluate/term.ts";
import type { Inspection, Raised } from "./inspection.ts";
import { newObjectBehind } from "./unknown-origin.ts";

const MOST_MODULE_INSTANCES = 5000;

function raise(inspection: Inspection, holder: Holder): Raised[] {
  const { after, pending } = inspection.tracing;
  const { count, forEach } = holder.declaration;
  const term = after.repetition(holder);
  if (!term || keysOf(holder, term)) return [];
  const reach = pending.walk(term).reaches.find(({ effect }) => effect === "unknown");
  const [source] = reach?.subjects ?? [];
  if (!reach || !source) return [];
  const origin = newObjectBehind(inspection, source);
  const wait = inspection.reasonsInto(source).find(({ kind }) => kind === "wait");
  const [entry] = !origin && wait?.wait?.endsWith("depends_on") ? wait.route : [];
  const place = (count ?? forEach)?.place;
  // Keys are left off the names, since one may be a secret.
  const withoutKeys = ({ name }: { name: string }): string => name.replace(/\[.*/s, "");
  return [
    {
      address: within(holder.module.address, holder.block),
      severity: "danger",
      detail: {
        evidence: hasMark(term, Mark.gaveUp | Mark.loose) ? "inferred" : "traced",
        variant: isManaged(source) ? "computed" : "deferred",
        paths: [[count ? "count" : forEach ? "for_each" : "enabled"]],
        other: { address: source.instance.address, path: inspection.safePath(source, reach.path) },
        wait: entry && { entry: withoutKeys(entry), call: wait?.waiter },
        written: {
          at: place && `${place.file.path}:${lineOf(place).line}`,
          installed: holder.module.node.installed || undefined,
          through: reach.route.slice(1).map(withoutKeys),
        },
      },
    },
  ];
}

/** A failed plan does not say why it failed, so look for a block without planned instances whose keys are unknown. */
export function unknownKeys(inspection: Inspection): Raised[] {
  const { estate, tracing } = inspection;
  if (!estate.plan.errored) return [];
  const found: Raised[] = [];
  const modules: ModuleInstance[] = [estate.root];
  for (const module of modules) {
    const { resources, calls } = module.node.configuration;
    for (const [block, declaration] of resources) {
      const isPlanned = module.blocks.get(block)?.some(({ instance }) => instance.planned);
      if (!isPlanned) found.push(...raise(inspection, { declaration, block, module }));
    }
    for (const [name, declaration] of calls) {
      const holder = { declaration, block: `module.${name}`, module };
      const known = [...(module.children.get(name)?.values() ?? [])];
      const isPlanned = known.some((child) => subjectsUnder(child).some(({ instance }) => instance.planned));
      const raised = isPlanned ? [] : raise(inspection, holder);
      found.push(...raised);
      if (raised.length > 0 || modules.length > MOST_MODULE_INSTANCES) continue;
      const keys = keysOf(holder, tracing.after.repetition(holder))?.slice(0, MOST_MODULE_INSTANCES);
      modules.push(...(keys?.map((key) => estate.childModule(module, name, key)) ?? known));
    }
  }
  return found;
}
