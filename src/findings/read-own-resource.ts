import { changedArguments, survives, topLevel } from "../language/attributes.ts";
import { traversalsIn } from "../language/evaluate/names.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import { localBlockAddress } from "../model/address.ts";
import { groupBy, remember, unique } from "../model/collections.ts";
import type { ModuleConfiguration } from "../model/configuration.ts";
import type { Traversal } from "../model/expression.ts";
import type { Severity } from "../model/finding.ts";
import { referenceOf } from "../model/reference.ts";
import { childOf } from "../model/value.ts";
import type { Inspection, Raised } from "./inspection.ts";
import { Lookups, type Query } from "./lookups.ts";
import { goesStale } from "./stale-computed.ts";

const referencesByModule = new WeakMap<ModuleConfiguration, Map<string, Traversal[]>>();

function referencesIn({ resources, calls, locals, outputs }: ModuleConfiguration): Map<string, Traversal[]> {
  const blocks = [...resources.values(), ...calls.values()];
  const expressions = [
    ...blocks.flatMap((block) => [...block.arguments.values(), block.count, block.forEach]),
    ...locals.values(),
    ...Array.from(outputs.values(), ({ value }) => value),
  ];
  return groupBy(traversalsIn(expressions), (traversal) => referenceOf(traversal).address);
}

/** The attributes that its module takes from a data source, where every reference spells one out. */
function attributesTaken({ module, declaration }: Query): string[] | undefined {
  const { configuration } = module.node;
  if (!configuration.fromSource) return undefined;
  const references = remember(referencesByModule, configuration, () => referencesIn(configuration));
  const at = declaration.count || declaration.forEach ? 1 : 0;
  const names = (references.get(localBlockAddress("data", declaration.type, declaration.name)) ?? []).map(
    (traversal) => referenceOf(traversal).rest[at],
  );
  return names.every((name) => typeof name === "string") ? unique(names) : undefined;
}

function severityOf(query: Query, managed: ResourceInstance, taken: string[] | undefined): Severity {
  if (query.result === undefined) return "danger";
  const stays = (name: string): boolean => survives(managed, name) && !goesStale(managed, name);
  const isHarmless = managed.instance.action === "update" && taken?.every(stays);
  return isHarmless ? "note" : "warning";
}

export function readOwnResource(inspection: Inspection): Raised[] {
  if (inspection.tree.plan.mode !== "normal") return [];
  const lookups = new Lookups(inspection);
  return lookups.queries().flatMap((query): Raised[] => {
    const { managed, evidence, isListed } = lookups.match(query) ?? {};
    if (!managed || !evidence) return [];
    const { address, type, action, before, after } = managed.instance;
    // Only what does not exist yet can be the reason that a read fails.
    if (query.result === undefined && action !== "create") return [];
    // In another type, an attribute of the same name is another thing.
    const names = type === query.type ? attributesTaken(query) : undefined;
    const taken = names?.every((name) => childOf(after ?? before, name) !== undefined) ? names : undefined;
    return [
      {
        address: query.address,
        severity: severityOf(query, managed, taken),
        detail: {
          evidence,
          variant: query.result === undefined ? "failed" : isListed ? "listed" : action,
          paths: taken?.map((name) => [name]),
          other: { address, changed: action === "update" ? topLevel(changedArguments(managed)) : undefined },
        },
      },
    ];
  });
}
