import type { ModuleTree } from "../../language/module-tree.ts";
import { within } from "../../model/address.ts";
import { remember } from "../../model/collections.ts";
import type { Place } from "../../model/expression.ts";
import { lineAt } from "../../model/lines.ts";

/** A `resource`, `data` or `module` block, by its lines. */
export interface WrittenBlock {
  file: string;
  line: number;
  endLine: number;
  isCall: boolean;
  /** Without keys. A module that is called twice gives its blocks two addresses. */
  addresses: string[];
}

export function writtenBlocks({ nodes }: ModuleTree): WrittenBlock[] {
  const blocks = new Map<Place, WrittenBlock>();
  for (const { address, configuration } of nodes.values()) {
    const calls = Array.from(configuration.calls, ([name, call]) => [`module.${name}`, call] as const);
    for (const [name, { place }] of [...configuration.resources, ...calls]) {
      if (!place) continue;
      const { file, start, end } = place;
      const lines = { file: file.path, line: lineAt(file, start), endLine: lineAt(file, end) };
      const block = remember(blocks, place, () => ({ ...lines, isCall: name.startsWith("module."), addresses: [] }));
      block.addresses.push(within(address, name));
    }
  }
  return [...blocks.values()];
}
