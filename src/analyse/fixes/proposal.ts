import type { Inspection } from "../../findings/inspection.ts";
import type { ModuleNode, ModuleTree, ResourceInstance } from "../../language/module-tree.ts";
import { blockOf } from "../../model/address.ts";
import type { Block } from "../../model/body.ts";
import { remember } from "../../model/collections.ts";
import type { ModuleConfiguration, Repeatable } from "../../model/configuration.ts";
import type { Finding, FindingOf, Rule } from "../../model/finding.ts";
import type { FixKind } from "../../model/fix.ts";
import type { Edit } from "./patch.ts";

/** Edits that should end some findings. They have not been tried yet. */
export interface Proposal {
  kind: FixKind;
  findings: Finding[];
  edits: Edit[];
  /** Proposals of one kind that agree in this are tried and offered as one. */
  together: string;
  isChoice?: boolean;
  /** The objects that it is meant to destroy or replace, by their addresses in the plan. */
  destroys?: string[];
}

export type Proposer<Name extends Rule> = (inspection: Inspection, findings: FindingOf<Name>[]) => Proposal[];

const writtenBlocks = new WeakMap<Block[], Map<unknown, Block>>();

export function writtenBlock({ blocks }: ModuleConfiguration, declaration: Repeatable | undefined): Block | undefined {
  const byPlace = remember(writtenBlocks, blocks, () => new Map(blocks.map((block) => [block.place, block])));
  return byPlace.get(declaration?.place);
}

/** The block as it is written. Undefined in an installed module, where the next `init` would undo an edit. */
export function editableBlock({ module: { node }, declaration }: ResourceInstance): Block | undefined {
  return node.installed ? undefined : writtenBlock(node.configuration, declaration);
}

export function editableCall({ parent, call }: ModuleNode): Block | undefined {
  return parent && !parent.installed ? writtenBlock(parent.configuration, call) : undefined;
}

const byAddress = new WeakMap<ResourceInstance[], Map<string, ResourceInstance>>();

export function resourceAt({ byBlock }: ModuleTree, address = ""): ResourceInstance | undefined {
  const all = byBlock.get(blockOf(address));
  const index = (): Map<string, ResourceInstance> =>
    new Map(all?.filter(({ instance }) => !instance.deposed).map((one) => [one.instance.address, one]));
  return all && remember(byAddress, all, index).get(address);
}
