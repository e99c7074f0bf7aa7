import { argumentName, type Block, blocksOf } from "../../model/body.ts";

export function isOverrideFile(name: string): boolean {
  return /(^|_)override\.(tf|tofu)(\.json)?$/.test(name);
}

function identityOf({ type, labels, attributes }: Block): string {
  const alias = type === "provider" ? attributes.get("alias") : undefined;
  return JSON.stringify([type, labels, alias?.kind === "literal" ? alias.value : null]);
}

/** Merges the top-level blocks of override files, in order, into those of the other files. */
export function applyOverrides(blocks: Block[], overrides: Block[]): Block[] {
  if (overrides.length === 0) return blocks;
  const merged = [...blocks];
  const positions = new Map(blocks.map((block, index) => [identityOf(block), index]));
  for (const override of overrides) {
    // Locals are merged by name, so it is enough to read them last.
    const position = override.labels.length > 0 ? positions.get(identityOf(override)) : undefined;
    const base = position === undefined ? undefined : merged[position];
    if (position !== undefined && base) merged[position] = mergeBlock(base, override);
    else positions.set(identityOf(override), merged.push(override) - 1);
  }
  return merged;
}

/**
 * An argument replaces the one with the same name, and nested blocks replace all of their type. Only `lifecycle` is
 * merged.
 */
function mergeBlock(base: Block, override: Block): Block {
  const replaced = new Set([...override.attributes.keys(), ...override.blocks.map(argumentName)]);
  const [lifecycle] = blocksOf(base, "lifecycle");
  return {
    ...base,
    attributes: new Map([...[...base.attributes].filter(([name]) => !replaced.has(name)), ...override.attributes]),
    blocks: [
      ...base.blocks.filter((block) => !replaced.has(argumentName(block))),
      ...override.blocks.map((block) =>
        lifecycle && block.type === "lifecycle" ? mergeBlock(lifecycle, block) : block,
      ),
    ],
  };
}
