import { formatKey, type InstanceKey, parseAddress, within } from "../../model/address.ts";
import { remember } from "../../model/collections.ts";
import { isFields } from "../../model/value.ts";
import type { ModuleTree, ResourceInstance } from "../module-tree.ts";
import { itemsOf, knownBool, knownNumber, knownText } from "./access.ts";
import type { DeclaredBlock } from "./declared-block.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Term } from "./term.ts";

const MAX_COUNT = 100_000;

/** The keys that a `count`, `for_each` or `enabled` asks for, if they can be worked out. */
export function keysOf({ declaration }: DeclaredBlock, repetition: Term | undefined): InstanceKey[] | undefined {
  if (!repetition) return [undefined];
  if (declaration.count) {
    const count = knownNumber(repetition);
    return count === undefined || count > MAX_COUNT ? undefined : Array.from({ length: count }, (_, index) => index);
  }
  if (!declaration.forEach) return knownBool(repetition) === false ? [] : [undefined];
  if (isFields(repetition.value)) return Object.keys(repetition.value);
  return repetition.known ? itemsOf(repetition)?.map(knownText) : undefined;
}

const keySets = new WeakMap<Term, { keys?: Set<InstanceKey> }>();

/** Whether a block or call has an instance with this key. Undefined if its keys cannot be worked out. */
export function hasKey(evaluator: Evaluator, declaredBlock: DeclaredBlock, key: InstanceKey): boolean | undefined {
  const repetition = evaluator.repetition(declaredBlock);
  if (!repetition) return key === undefined;
  const { keys } = remember(keySets, repetition, () => {
    const found = keysOf(declaredBlock, repetition);
    return { keys: found && new Set(found) };
  });
  return keys?.has(key);
}

/** An instance that is moved has its old key in a revision that lacks the new one. */
export function keyIn(evaluator: Evaluator, declaredBlock: DeclaredBlock, { instance }: ResourceInstance): InstanceKey {
  const isOld = instance.movedFrom && hasKey(evaluator, declaredBlock, instance.key) === false;
  return isOld ? parseAddress(instance.movedFrom ?? "")?.resource?.key : instance.key;
}

const addresses = new WeakMap<ModuleTree, Map<string, ResourceInstance>>();

/** The instance that has an address now, or had it before a move. */
export function instanceAt(
  tree: ModuleTree,
  { module, block }: DeclaredBlock,
  key: InstanceKey,
): ResourceInstance | undefined {
  const known = remember(addresses, tree, () => {
    const current = tree.resources.filter(({ instance }) => !instance.deposed);
    const moved = current.flatMap((one) => (one.instance.movedFrom ? [[one.instance.movedFrom, one] as const] : []));
    return new Map([...moved, ...current.map((one) => [one.instance.address, one] as const)]);
  });
  return known.get(within(module.address, block) + formatKey(key));
}
