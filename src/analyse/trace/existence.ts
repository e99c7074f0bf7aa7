import { type InstanceKey, within } from "../../model/address.ts";
import { groupBy, remember } from "../../model/collections.ts";
import { isArriving, isLeaving, type ModuleInstance, type ModuleNode, type Subject } from "../estate.ts";
import { shapeOf } from "../evaluate/access.ts";
import { callHolderOf, type Holder, holderOf } from "../evaluate/holder.ts";
import { hasKey } from "../evaluate/instances.ts";
import { hasMark, Mark, type Term } from "../evaluate/term.ts";
import { keysFromOutputs } from "../stacks/changed-outputs.ts";
import { changeKind, type Naming, type Reason, reasonFrom, rootReason, type Start, statedRoot } from "./reason.ts";
import type { Tracing } from "./tracing.ts";
import type { Reach } from "./walk.ts";

/** The outermost block or module call at which an instance comes or goes. */
interface Level {
  /** Missing when it is no longer declared. */
  holder?: Holder;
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
  private readonly byKey = new WeakMap<Subject[], Map<InstanceKey, Subject[]>>();
  /** The blocks and calls that have an object from before the plan, in any module instance. */
  private readonly established = new Set<string>();

  constructor(tracing: Tracing) {
    this.tracing = tracing;
    const { subjects, modules } = tracing.estate;
    for (const subject of subjects) if (!isArriving(subject)) this.established.add(subject.block);
    for (const module of modules.values()) if (module.existed) this.established.add(module.node.address);
  }

  explain(subject: Subject): Reason[] {
    const level = this.moduleLevel(subject) ?? this.blockLevel(subject);
    const { holder, node, block, key, siblings } = level;
    const address = within(node.address, block);
    const naming = (kind: Naming["kind"], name = address): Naming => {
      const identity = `${kind} ${scopeOf(node)} ${block}`;
      return { kind, identity, name, owner: name === address ? undefined : address, place: holder?.declaration.place };
    };
    const isNew = isArriving(subject) && !this.established.has(address);
    if (!holder) return [statedRoot(subject, naming(isLeaving(subject) ? "removed" : "added"))];
    const term = this.tracing.after.repetition(holder);
    const { count, forEach, enabled } = holder.declaration;
    const repetition = enabled ? "enabled" : count || (!forEach && typeof key === "number") ? "count" : "for_each";
    const ownKeys = { ...naming("keys", repetition), place: (count ?? forEach ?? enabled)?.place };
    if (siblings.rekeyed || !term) return [statedRoot(subject, isNew ? naming("added") : ownKeys)];
    const start: Start = {
      origins: [],
      fallback: isNew ? naming("added") : ownKeys,
      keys: siblings.someStay ? "some" : "all",
    };
    return this.fromRepetition(subject, level, holder, term, {
      ...start,
      key: typeof key === "string" ? key : undefined,
      level: { holder, key },
    });
  }

  private fromRepetition(subject: Subject, { key }: Level, holder: Holder, term: Term, start: Start): Reason[] {
    const { reaches, origins } = this.tracing.everything.walk(shapeOf(term));
    const loose = hasMark(term, Mark.loose);
    const comesOrGoes = isArriving(subject) ? isArriving : isLeaving;
    const links = reaches.flatMap((reach) => {
      const counts = reach.effect === "keys" || (reach.effect === "value" && reach.path.length > 0);
      const subjects = counts && reach.role !== "position" ? this.narrowed(reach, key) : [];
      const isAlike = reach.effect !== "keys" || subjects.length > 1 || subjects.some(comesOrGoes);
      return subjects.length > 0 && isAlike
        ? [reasonFrom({ ...reach, subjects }, changeKind(reach) ?? "keys", subject, [])]
        : [];
    });
    if (links.length > 0 && hasKey(this.tracing.before, holder, key) !== isArriving(subject)) return links;
    const fromOutputs = keysFromOutputs(this.tracing, subject, key, reaches);
    if (fromOutputs.length > 0 && hasKey(this.tracing.before, holder, key) === !isArriving(subject)) return fromOutputs;
    const hidden = hasMark(term, Mark.hidden);
    const reason = rootReason(
      subject,
      [],
      { ...start, origins },
      hidden ? "inferred" : loose || origins.length > 0 ? "traced" : "stated",
    );
    return [{ ...reason, hiddenBy: hidden ? "local" : undefined }];
  }

  /** An instance keyed after another resource follows the instance of the same key. */
  private narrowed({ subjects }: Reach, key: InstanceKey): Subject[] {
    const groups = remember(this.byKey, subjects, () =>
      groupBy(subjects, ({ instance, module }) => instance.key ?? module.key),
    );
    return groups.get(key) ?? subjects;
  }

  private moduleLevel(subject: Subject): Level | undefined {
    let level: Level | undefined;
    for (let module: ModuleInstance = subject.module; module.parent; module = module.parent) {
      const calls = module.parent.children.get(module.name);
      if (!calls || !this.comesOrGoes(module, subject)) continue;
      const siblings = remember(this.siblings, calls, () => {
        const used = [...calls.values()].filter((other) => other.existed || other.remains);
        return siblingsOf(
          used,
          (other) => other.key,
          (other) => other.existed && other.remains,
        );
      });
      level = {
        holder: callHolderOf(module),
        node: module.parent.node,
        block: `module.${module.name}`,
        key: module.key,
        siblings,
      };
    }
    return level;
  }

  private comesOrGoes(module: ModuleInstance, subject: Subject): boolean {
    if (isArriving(subject)) {
      // A module that had no objects may be as old as any, and only now be asked for some.
      const isRepeated = module.key !== undefined || !!module.node.call?.enabled;
      return !module.existed && (isRepeated || !this.established.has(module.node.address));
    }
    const holder = callHolderOf(module);
    if (!holder || module.remains) return !module.remains;
    const isCalledFor = hasKey(this.tracing.after, holder, module.key);
    const reason = subject.instance.reason;
    return isCalledFor !== undefined && holder.module.node.configuration.fromSource
      ? !isCalledFor
      : module.key !== undefined && (!reason || reason === "delete_because_no_module");
  }

  private blockLevel(subject: Subject): Level {
    const { module, localBlock, instance } = subject;
    const all = module.blocks.get(localBlock) ?? [];
    const siblings = remember(this.siblings, all, () =>
      siblingsOf(
        all,
        (other) => other.instance.key,
        (other) => !isArriving(other) && !isLeaving(other),
      ),
    );
    return { holder: holderOf(subject), node: module.node, block: localBlock, key: instance.key, siblings };
  }
}
