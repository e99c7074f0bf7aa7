import type { Repeatable } from "../../model/configuration.ts";
import type { ModuleInstance, ResourceInstance } from "../module-tree.ts";

/** A resource block or module call, in the module instance where it is written. */
export interface DeclaredBlock {
  declaration: Repeatable;
  /** Its address inside that module. */
  block: string;
  module: ModuleInstance;
}

export function declaredBlockOf({ declaration, localBlock, module }: ResourceInstance): DeclaredBlock | undefined {
  return declaration && { declaration, block: localBlock, module };
}

export function declaredCallOf({ node, name, parent }: ModuleInstance): DeclaredBlock | undefined {
  return node.call && parent && { declaration: node.call, block: `module.${name}`, module: parent };
}
