import { blockOf } from "../../model/address.ts";
import type { Block } from "../../model/body.ts";
import { remember } from "../../model/collections.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import { constantText } from "../../read/source/arguments.ts";

const PREFIXES = new Map([
  ["resource", []],
  ["variable", ["var"]],
]);

/** As a reference to the block would be spelled. A block that nothing can refer to is named after what it speaks of. */
function addressOf(block: Block): string {
  const { type, labels, attributes } = block;
  const sides = ["from", "to"].flatMap((name) => attributes.get(name)?.place ?? []);
  if (labels.length === 0) return [type, ...sides.map(({ file, start, end }) => file.text.slice(start, end))].join(" ");
  const alias = type === "provider" ? constantText(attributes.get("alias")) : undefined;
  return [...(PREFIXES.get(type) ?? [type]), ...labels, ...(alias ? [alias] : [])].join(".");
}

/** Each local counts as a block of its own, since it does not matter which `locals` holds it. */
function addressed(block: Block): [string, Block][] {
  if (block.type !== "locals") return [[addressOf(block), block]];
  return Array.from(block.attributes, ([name, value]) => {
    const place = value.place ?? block.place;
    return [`local.${name}`, { ...block, attributes: new Map([[name, value]]), place, header: place }];
  });
}

const known = new WeakMap<Block[], Map<string, Block>>();

/** A module's top-level blocks by address, whichever file they are in. */
export function blocksByAddress({ blocks }: ModuleConfiguration): Map<string, Block> {
  return remember(known, blocks, () => {
    const found = new Map<string, Block>();
    for (const [address, block] of blocks.flatMap(addressed)) {
      // A module may have several `terraform` blocks, which Terraform reads as one.
      const { attributes, blocks: nested } = found.get(address) ?? { attributes: [], blocks: [] };
      const merged = {
        attributes: new Map([...attributes, ...block.attributes]),
        blocks: [...nested, ...block.blocks],
      };
      found.set(address, found.has(address) ? { ...block, ...merged } : block);
    }
    return found;
  });
}

/** For each block that a `moved` block gives a new name, its old one. */
export function renamedBlocks(earlier: ModuleConfiguration, current: ModuleConfiguration): Map<string, string> {
  const [before, after] = [blocksByAddress(earlier), blocksByAddress(current)];
  const moves = current.refactorings
    .filter(({ kind }) => kind === "moved")
    .map(({ from = "", to = "" }) => [blockOf(to), blockOf(from)] as const);
  return new Map(
    moves.filter(([to, from]) => before.has(from) && !after.has(from) && after.has(to) && !before.has(to)),
  );
}
