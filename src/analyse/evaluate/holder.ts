import type { Repeatable } from "../../model/configuration.ts";
import type { ModuleInstance, Subject } from "../estate.ts";

/** A resource block or module call, in the module instance where it is written. */
export interface Holder {
  declaration: Repeatable;
  /** Its address inside that module. */
  block: string;
  module: ModuleInstance;
}

export function holderOf({ declaration, localBlock, module }: Subject): Holder | undefined {
  return declaration && { declaration, block: localBlock, module };
}

export function callHolderOf({ node, name, parent }: ModuleInstance): Holder | undefined {
  return node.call && parent && { declaration: node.call, block: `module.${name}`, module: parent };
}
