import { blockOf, formatKey, type InstanceKey, localBlockAddress, parseAddress, within } from "../model/address.ts";
import { append, remember } from "../model/collections.ts";
import { emptyModule, type ModuleCall, type ModuleConfiguration, type ResourceBlock } from "../model/configuration.ts";
import type { Path } from "../model/path.ts";
import type { Plan, PlannedInstance } from "../model/plan.ts";
import type { Value } from "../model/value.ts";

/** A module call, whatever its instances. */
export interface ModuleNode {
  address: string;
  configuration: ModuleConfiguration;
  /** Missing for the root, and for a call that is no longer in the configuration. */
  call?: ModuleCall;
  parent?: ModuleNode;
  depth: number;
  /** Someone else's code, where the user's edit is unlikely to be. */
  installed: boolean;
  /** Cuts the path of a named value, or of an argument of `block`, short of any key that is a secret. */
  publicPath?(path: Path, block?: string): Path;
}

export interface ModuleInstance {
  address: string;
  name: string;
  key: InstanceKey;
  node: ModuleNode;
  parent?: ModuleInstance;
  /** Current objects by the block's address inside the module. */
  blocks: Map<string, ResourceInstance[]>;
  children: Map<string, Map<InstanceKey, ModuleInstance>>;
  /** Whether it holds, at any depth, a managed object before the plan, and one after it. */
  existed: boolean;
  remains: boolean;
}

/** An instance of the plan, with its place in the configuration. */
export interface ResourceInstance {
  /** Its position in the Plan and in the Review. */
  index: number;
  instance: PlannedInstance;
  module: ModuleInstance;
  block: string;
  localBlock: string;
  declaration?: ResourceBlock;
}

type Block = Pick<PlannedInstance, "mode" | "type"> & Pick<ResourceInstance, "block" | "localBlock" | "declaration">;

export const isPending = ({ instance }: ResourceInstance): boolean =>
  instance.action !== "no-op" && instance.action !== "open";
export const isManaged = ({ instance }: ResourceInstance): boolean => instance.mode === "managed";
export const isLeaving = ({ instance }: ResourceInstance): boolean =>
  instance.action === "delete" || instance.action === "forget";
export const stays = ({ instance }: ResourceInstance): boolean =>
  instance.action === "no-op" || instance.action === "update";
export const isNewObject = ({ instance }: ResourceInstance): boolean =>
  instance.action === "create" || instance.action === "replace";
/** Created for the first time, unlike an object that vanished and is put back. */
export const isArriving = ({ instance }: ResourceInstance): boolean => instance.action === "create" && !instance.drift;

/** Whether a prediction only guesses a part of an instance's values. */
export const isUnsureAt = ({ instance: { unsure } }: ResourceInstance, [name]: Path): boolean =>
  !!unsure && (unsure === "all" || name === undefined || unsure.has(String(name)));

/** The values that its readers were last applied with, which the refresh may have overwritten. */
export function lastApplied({ instance }: ResourceInstance): Value {
  return instance.drift ? instance.drift.before : instance.before;
}

/** A plan's instances, laid over its tree of modules. */
export class ModuleTree {
  readonly plan: Plan;
  readonly root: ModuleInstance;
  readonly resources: ResourceInstance[];
  readonly nodes = new Map<string, ModuleNode>();
  readonly modules = new Map<string, ModuleInstance>();
  readonly byBlock = new Map<string, ResourceInstance[]>();
  /** The blocks in which some instance has an action. */
  readonly pendingBlocks = new Set<string>();
  readonly hasConfiguration: boolean;
  private readonly blocks = new Map<ModuleNode, Map<string, Block[]>>();

  constructor(plan: Plan) {
    this.plan = plan;
    const { configuration } = plan;
    this.hasConfiguration = configuration.fromSource || configuration.resources.size + configuration.calls.size > 0;
    const node = { address: "", configuration, depth: 0, installed: false };
    this.nodes.set("", node);
    for (const parent of this.nodes.values()) {
      for (const name of parent.configuration.calls.keys()) this.childNode(parent, name);
    }
    this.root = this.addModule("", "", undefined, node);
    this.resources = plan.instances.map((instance, index) => this.addResource(instance, index));
  }

  childNode(parent: ModuleNode, name: string): ModuleNode {
    const address = within(parent.address, `module.${name}`);
    return remember(this.nodes, address, () => {
      const call = parent.configuration.calls.get(name);
      const installed = parent.installed || (!!call && !call.source.startsWith("."));
      const configuration = call?.module ?? emptyModule();
      return { address, configuration, call, parent, depth: parent.depth + 1, installed };
    });
  }

  childModule(parent: ModuleInstance, name: string, key: InstanceKey): ModuleInstance {
    const siblings = remember(parent.children, name, () => new Map<InstanceKey, ModuleInstance>());
    return remember(siblings, key, () => {
      const address = within(parent.address, `module.${name}${formatKey(key)}`);
      return this.addModule(address, name, key, this.childNode(parent.node, name), parent);
    });
  }

  /** The module that declares a block. */
  nodeOfBlock(block: string): ModuleNode | undefined {
    return this.nodes.get(/^(?:module\.[^.]+\.)*/.exec(blockOf(block))?.[0].slice(0, -1) ?? "");
  }

  private addModule(
    address: string,
    name: string,
    key: InstanceKey,
    node: ModuleNode,
    parent?: ModuleInstance,
  ): ModuleInstance {
    const module = { address, name, key, node, parent, blocks: new Map(), children: new Map() };
    return remember(this.modules, address, () => ({ ...module, existed: false, remains: false }));
  }

  /** All instances of a block share its strings, which makes every later lookup by block cheap. */
  private blockIn(node: ModuleNode, { mode, type, name }: PlannedInstance): Block {
    const byName = remember(this.blocks, node, () => new Map<string, Block[]>());
    const known = byName.get(name)?.find((one) => one.type === type && one.mode === mode);
    if (known) return known;
    const localBlock = localBlockAddress(mode, type, name);
    const declaration = node.configuration.resources.get(localBlock);
    const block = { mode, type, block: within(node.address, localBlock), localBlock, declaration };
    append(byName, name, block);
    return block;
  }

  private addResource(instance: PlannedInstance, index: number): ResourceInstance {
    const module = remember(this.modules, instance.module, () =>
      (parseAddress(instance.module)?.modules ?? []).reduce<ModuleInstance>(
        (parent, step) => this.childModule(parent, step.name, step.key),
        this.root,
      ),
    );
    const { block, localBlock, declaration } = this.blockIn(module.node, instance);
    const resource = { index, instance, module, block, localBlock, declaration };
    append(this.byBlock, resource.block, resource);
    if (isPending(resource)) this.pendingBlocks.add(resource.block);
    if (instance.deposed) return resource;
    append(module.blocks, localBlock, resource);
    if (!isManaged(resource)) return resource;
    for (let outer: ModuleInstance | undefined = module; outer; outer = outer.parent) {
      outer.existed ||= !isArriving(resource);
      outer.remains ||= !isLeaving(resource);
    }
    return resource;
  }
}

/** Every instance in a module instance and the modules below it. */
export function resourcesUnder(module: ModuleInstance): ResourceInstance[] {
  const modules = [module];
  for (const { children } of modules) {
    for (const siblings of children.values()) for (const child of siblings.values()) modules.push(child);
  }
  return modules.flatMap(({ blocks }) => [...blocks.values()].flat());
}
