import { shapeOf } from "../../language/evaluate/access.ts";
import { type DeclaredBlock, declaredBlockOf, declaredCallOf } from "../../language/evaluate/declared-block.ts";
import { hasKey } from "../../language/evaluate/instances.ts";
import { hasMark, Mark, type Term } from "../../language/evaluate/term.ts";
import {
  isArriving,
  isLeaving,
  type ModuleInstance,
  type ModuleNode,
  type ResourceInstance,
} from "../../language/module-tree.ts";
import type { Reach } from "../../language/walk.ts";
import { type InstanceKey, within } from "../../model/address.ts";
import { groupBy, remember } from "../../model/collections.ts";
import {
  changeKind,
  type Naming,
  type Reason,
  reasonFrom,
  rootReason,
  type Start,
  statedRoot,
} from "../reasons/reason.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { keysFromOutputs } from "./changed-outputs.ts";
import { keysFromLookups } from "./data.ts";

/** The outermost block or module call at which an instance comes or goes. */
interface Level {
  /** Missing when it is no longer declared. */
  declaredBlock?: DeclaredBlock;
  node: ModuleNode;
  block: string;
  key: InstanceKey;
  siblings: Siblings;
}

/** How a block's or call's instances fare, in one module instance. */
interface Siblings {
  someStay: boolean;
  /** The old keys are of another kind than the new, as when `count` gives way to `for_each`. */
  rekeyed: boolean;
}

export function scopeOf({ configuration, address }: ModuleNode): string {
  // A module that is called twice is edited once.
  return configuration.fromSource && configuration.folder ? configuration.folder : address;
}

function siblingsOf<Item>(items: Item[], keyOf: (item: Item) => InstanceKey, stays: (item: Item) => boolean): Siblings {
  return { someStay: items.some(stays), rekeyed: new Set(items.map((item) => typeof keyOf(item))).size > 1 };
}

/** Explains why instances are created or deleted. */
export class Existence {
  private readonly tracing: Tracing;
  private readonly siblings = new WeakMap<object, Siblings>();
  private readonly byKey = new WeakMap<ResourceInstance[], Map<InstanceKey, ResourceInstance[]>>();
  /** The blocks and calls that have an object from before the plan, in any module instance. */
  private readonly established = new Set<string>();

  constructor(tracing: Tracing) {
    this.tracing = tracing;
    const { resources, modules } = tracing.tree;
    for (const resource of resources) if (!isArriving(resource)) this.established.add(resource.block);
    for (const module of modules.values()) if (module.existed) this.established.add(module.node.address);
  }

  explain(resource: ResourceInstance): Reason[] {
    const level = this.moduleLevel(resource) ?? this.blockLevel(resource);
    const { declaredBlock, node, block, key, siblings } = level;
    const address = within(node.address, block);
    const naming = (kind: Naming["kind"], name = address): Naming => {
      const identity = `${kind} ${scopeOf(node)} ${block}`;
      return {
        kind,
        identity,
        name,
        owner: name === address ? undefined : address,
        place: declaredBlock?.declaration.place,
      };
    };
    const isNew = isArriving(resource) && !this.established.has(address);
    if (!declaredBlock) return [statedRoot(resource, naming(isLeaving(resource) ? "removed" : "added"))];
    const term = this.tracing.after.repetition(declaredBlock);
    const { count, forEach, enabled } = declaredBlock.declaration;
    const repetition = enabled ? "enabled" : count || (!forEach && typeof key === "number") ? "count" : "for_each";
    const ownKeys = { ...naming("keys", repetition), place: (count ?? forEach ?? enabled)?.place };
    if (siblings.rekeyed || !term) return [statedRoot(resource, isNew ? naming("added") : ownKeys)];
    const start: Start = {
      origins: [],
      fallback: isNew ? naming("added") : ownKeys,
      keys: siblings.someStay ? "some" : "all",
    };
    return this.fromRepetition(resource, level, declaredBlock, term, {
      ...start,
      key: typeof key === "string" ? key : undefined,
      level: { declaredBlock, key },
    });
  }

  private fromRepetition(
    resource: ResourceInstance,
    { key }: Level,
    declaredBlock: DeclaredBlock,
    term: Term,
    start: Start,
  ): Reason[] {
    const { reaches, origins } = this.tracing.everything.walk(shapeOf(term));
    const loose = hasMark(term, Mark.loose);
    const comesOrGoes = isArriving(resource) ? isArriving : isLeaving;
    const links = reaches.flatMap((reach) => {
      const counts = reach.effect === "keys" || (reach.effect === "value" && reach.path.length > 0);
      const resources = counts && reach.role !== "position" ? this.narrowed(reach, key) : [];
      const isAlike = reach.effect !== "keys" || resources.length > 1 || resources.some(comesOrGoes);
      return resources.length > 0 && isAlike
        ? [reasonFrom({ ...reach, resources }, changeKind(reach) ?? "keys", resource, [])]
        : [];
    });
    if (links.length > 0 && hasKey(this.tracing.before, declaredBlock, key) !== isArriving(resource)) return links;
    const outputs = keysFromOutputs(this.tracing, resource, key, reaches);
    const fromOutputs = outputs.length > 0 ? outputs : keysFromLookups(this.tracing, resource, reaches);
    if (fromOutputs.length > 0 && hasKey(this.tracing.before, declaredBlock, key) === !isArriving(resource))
      return fromOutputs;
    const hidden = hasMark(term, Mark.hidden);
    const reason = rootReason(
      resource,
      [],
      { ...start, origins },
      hidden ? "inferred" : loose || origins.length > 0 ? "traced" : "stated",
    );
    return [{ ...reason, hiddenBy: hidden ? "local" : undefined }];
  }

  /** An instance keyed after another resource follows the instance of the same key. */
  private narrowed({ resources }: Reach, key: InstanceKey): ResourceInstance[] {
    const groups = remember(this.byKey, resources, () =>
      groupBy(resources, ({ instance, module }) => instance.key ?? module.key),
    );
    return groups.get(key) ?? resources;
  }

  private moduleLevel(resource: ResourceInstance): Level | undefined {
    let level: Level | undefined;
    for (let module: ModuleInstance = resource.module; module.parent; module = module.parent) {
      const calls = module.parent.children.get(module.name);
      if (!calls || !this.comesOrGoes(module, resource)) continue;
      const siblings = remember(this.siblings, calls, () => {
        const used = [...calls.values()].filter((other) => other.existed || other.remains);
        return siblingsOf(
          used,
          (other) => other.key,
          (other) => other.existed && other.remains,
        );
      });
      level = {
        declaredBlock: declaredCallOf(module),
        node: module.parent.node,
        block: `module.${module.name}`,
        key: module.key,
        siblings,
      };
    }
    return level;
  }

  private comesOrGoes(module: ModuleInstance, resource: ResourceInstance): boolean {
    if (isArriving(resource)) {
      // A module that had no objects may be as old as any, and only now be asked for some.
      const isRepeated = module.key !== undefined || !!module.node.call?.enabled;
      return !module.existed && (isRepeated || !this.established.has(module.node.address));
    }
    const declaredBlock = declaredCallOf(module);
    if (!declaredBlock || module.remains) return !module.remains;
    const isCalledFor = hasKey(this.tracing.after, declaredBlock, module.key);
    const reason = resource.instance.reason;
    return isCalledFor !== undefined && declaredBlock.module.node.configuration.fromSource
      ? !isCalledFor
      : module.key !== undefined && (!reason || reason === "delete_because_no_module");
  }

  private blockLevel(resource: ResourceInstance): Level {
    const { module, localBlock, instance } = resource;
    const all = module.blocks.get(localBlock) ?? [];
    const siblings = remember(this.siblings, all, () =>
      siblingsOf(
        all,
        (other) => other.instance.key,
        (other) => !isArriving(other) && !isLeaving(other),
      ),
    );
    return {
      declaredBlock: declaredBlockOf(resource),
      node: module.node,
      block: localBlock,
      key: instance.key,
      siblings,
    };
  }
}
