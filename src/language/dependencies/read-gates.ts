// What makes a data source wait for apply. The rules differ by CLI version; docs/deferred-reads.md has the table.
import type { ResourceBlock } from "../../model/configuration.ts";
import type { Traversal } from "../../model/expression.ts";
import type { Link } from "../../model/link.ts";
import { formatPath } from "../../model/path.ts";
import { referenceOf } from "../../model/reference.ts";
import { isOlder } from "../../model/version.ts";
import { traversalsIn } from "../evaluate/names.ts";
import type { Hop } from "../evaluate/term.ts";
import type { ModuleNode } from "../module-tree.ts";
import type { Dependencies } from "./index.ts";

/** A part of the configuration that makes a read wait while any of `blocks` has a change. */
export interface Gate {
  wait: NonNullable<Link["wait"]>;
  waiter?: string;
  hop: Hop;
  blocks: string[];
}

const hopOf = ({ root, steps, place }: Traversal): Hop => ({ name: formatPath([root, ...steps]), place });

/** For a block in the data source's own module, only the same module instance counts. */
export const waitsInOwnModule = (version: string, reader: ModuleNode, other: ModuleNode | undefined): boolean =>
  reader === other && !isOlder(version, "0.15.1");

/** `removed` are the blocks that have objects and are no longer declared. */
export function readGates(
  dependencies: Dependencies,
  { node, block, declaration }: { node: ModuleNode; block: string; declaration: ResourceBlock },
  removed: string[],
): Gate[] {
  const { declared, tree } = dependencies;
  const isBefore = (version: string): boolean => isOlder(tree.plan.version, version);
  const namesBlock = (entry: Traversal): boolean => node.configuration.resources.has(referenceOf(entry).address);
  // A module's end also waits for the blocks that were removed from it.
  const allBehind = (from: ModuleNode, entry: Traversal): string[] => {
    const modules = removed.length > 0 ? declared.modulesBehind(from, entry) : [];
    return [
      ...dependencies.upstream(declared.behind(from, [entry])),
      ...removed.filter((other) => modules.some(({ address }) => other.startsWith(`${address}.`))),
    ];
  };
  const gates = declaration.dependsOn.map((entry): Gate => {
    const looksFurther = !namesBlock(entry) || isBefore("1.1");
    const blocks = looksFurther ? allBehind(node, entry) : declared.behind(node, [entry]);
    return { wait: "depends_on", hop: hopOf(entry), blocks };
  });
  const references = traversalsIn([...declaration.arguments.values(), declaration.count, declaration.forEach]);
  for (const entry of isBefore("0.13") || !isBefore("0.14") ? references.filter(namesBlock) : [])
    gates.push({ wait: "reference", hop: hopOf(entry), blocks: declared.behind(node, [entry]) });
  // Terraform also applies the `depends_on` of a module that the read refers to as a whole, as `module.m[each.key].out` does.
  const calls = new Set([node, ...references.flatMap((entry) => declared.wholeModule(node, entry) ?? [])]);
  for (const { parent, call, address } of calls) {
    if (!parent) continue;
    calls.add(parent);
    for (const entry of call?.dependsOn ?? [])
      gates.push({ wait: "module-depends_on", waiter: address, hop: hopOf(entry), blocks: allBehind(parent, entry) });
  }
  const [condition] = declaration.conditions;
  const upstream = condition ? dependencies.upstream(dependencies.direct.get(block) ?? []) : [];
  return [...gates, { wait: "condition", hop: { name: "condition", place: condition?.place }, blocks: upstream }];
}
