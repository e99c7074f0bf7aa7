import type { ModuleTree, ResourceInstance } from "../language/module-tree.ts";
import { type Address, blockOf, formatAddress, formatModules, parseAddress } from "../model/address.ts";
import { append, remember } from "../model/collections.ts";
import type { PlannedInstance } from "../model/plan.ts";
import { type Identity, identityOf } from "./instance.ts";
import { Moves } from "./moves.ts";

/** A managed object that exists before the plan, at the address that the moves give it. */
export interface PriorObject extends Identity {
  /** The same object in the plan or state that the prediction starts from. */
  source: ResourceInstance;
  /** Its address in the state. */
  storedAt: string;
}

/** By block, and then by module instance. */
export type PriorIndex = Map<string, Map<string, PriorObject[]>>;

function at(address: Address | undefined, source: ResourceInstance, storedAt: string): PriorObject {
  const { module, mode, type, name, key, provider } = source.instance;
  const { key: newKey, ...block } = address?.resource ?? { mode, type, name, key };
  const identity = identityOf(address ? formatModules(address.modules) : module, { ...block, provider }, newKey);
  return Object.assign(identity, { source, storedAt });
}

function add(index: PriorIndex, object: PriorObject): void {
  const modules = remember(index, blockOf(object.address), () => new Map<string, PriorObject[]>());
  append(modules, object.module, object);
}

function exists({ mode, action, imported, drift }: PlannedInstance): boolean {
  return mode === "managed" && action !== "create" && !imported && drift?.action !== "delete";
}

/** The objects of a plan or state, each at the address that the state has it under. */
export function storedObjects({ resources }: ModuleTree): PriorIndex {
  const index: PriorIndex = new Map();
  for (const source of resources.filter(({ instance }) => exists(instance))) {
    const { movedFrom, address } = source.instance;
    add(index, at(movedFrom ? parseAddress(movedFrom) : undefined, source, movedFrom ?? address));
  }
  return index;
}

const NONE: ReadonlyMap<string, PriorObject[]> = new Map();

/** The stored objects after a configuration's moves. Only the blocks that a move touches are copied. */
export class PriorObjects {
  readonly moves: Moves;
  private readonly stored: PriorIndex;
  private readonly changed: PriorIndex = new Map();

  constructor(stored: PriorIndex, tree: ModuleTree) {
    this.stored = stored;
    this.moves = new Moves(tree);
    const objectsOf = (block: string): PriorObject[] => [...(stored.get(block)?.values() ?? [])].flat();
    const moving = [...stored.keys()].filter((block) => this.moves.mayMove(block));
    const staying = new Map<string, Set<string>>();
    const stays = ({ address }: PriorObject): boolean => {
      const start = parseAddress(address);
      return !start || this.moves.destinationOf(start, () => false) === start;
    };
    const isTaken = (address: string): boolean =>
      remember(staying, blockOf(address), () => {
        const objects = objectsOf(blockOf(address)).filter(stays);
        return new Set(objects.map((object) => object.address));
      }).has(address);
    for (const block of moving) this.changed.set(block, new Map());
    for (const object of moving.flatMap(objectsOf)) {
      const start = parseAddress(object.address);
      const end = start && this.moves.destinationOf(start, isTaken);
      const block = end ? blockOf(formatAddress(end)) : blockOf(object.address);
      if (!this.changed.has(block)) for (const other of objectsOf(block)) add(this.changed, other);
      add(this.changed, at(end, object.source, object.storedAt));
    }
  }

  blocks(): Set<string> {
    return new Set([...this.stored.keys(), ...this.changed.keys()]);
  }

  /** By module instance. */
  of(block: string): ReadonlyMap<string, PriorObject[]> {
    return this.changed.get(block) ?? this.stored.get(block) ?? NONE;
  }

  /** The same text for two configurations that give a block the same objects. */
  movesInto(block: string): string {
    const objects = [...(this.changed.get(block)?.values() ?? [])].flat();
    return [this.moves.named.has(block), ...objects.map(({ address, storedAt }) => `${storedAt} ${address}`)].join();
  }
}
