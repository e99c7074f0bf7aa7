import type { Arguments } from "../../model/expression.ts";
import type { ModuleNode } from "../module-tree.ts";
import type { Declarations } from "../revision/index.ts";

/** A `provider` block. Its settings may hold credentials: never copy them into a Review. */
export interface ProviderConfiguration {
  /** The module that holds the block. The settings are evaluated there. */
  node: ModuleNode;
  /** As that module names it: `aws`, `aws.west`. */
  name: string;
  settings: Arguments;
}

/**
 * The provider block behind a name that a module uses, following `providers = {}` and inheritance up to the root.
 * An empty block in a child module only stands in for the caller's. Undefined if no block has any settings.
 */
export function providerConfigurationOf(
  node: ModuleNode,
  name: string,
  configurationOf = (of: ModuleNode): Declarations => of.configuration,
): ProviderConfiguration | undefined {
  const settings = configurationOf(node).providers.get(name);
  if (settings?.size) return { node, name, settings };
  return node.parent && providerConfigurationOf(node.parent, node.call?.providers.get(name) ?? name, configurationOf);
}
