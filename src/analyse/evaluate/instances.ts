import { formatKey, type InstanceKey, parseAddress, within } from "../../model/address.ts";
import { remember } from "../../model/collections.ts";
import { isFields } from "../../model/value.ts";
import type { Estate, Subject } from "../estate.ts";
import { itemsOf, knownBool, knownNumber, knownText } from "./access.ts";
import type { Holder } from "./holder.ts";
import type { Term } from "./term.ts";
import type { World } from "./world.ts";

const MAX_COUNT = 100_000;

/** The keys that a `count`, `for_each` or `enabled` asks for, if they can be worked out. */
export function keysOf({ declaration }: Holder, repetition: Term | undefined): InstanceKey[] | undefined {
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
export function hasKey(world: World, holder: Holder, key: InstanceKey): boolean | undefined {
  const repetition = world.repetition(holder);
  if (!repetition) return key === undefined;
  const { keys } = remember(keySets, repetition, () => {
    const found = keysOf(holder, repetition);
    return { keys: found && new Set(found) };
  });
  return keys?.has(key);
}

/** An instance that is moved has its old key in a revision that lacks the new one. */
export function keyIn(world: World, holder: Holder, { instance }: Subject): InstanceKey {
  const isOld = world.isTrial && instance.movedFrom && hasKey(world, holder, instance.key) === false;
  return isOld ? parseAddress(instance.movedFrom ?? "")?.resource?.key : instance.key;
}

const addresses = new WeakMap<Estate, Map<string, Subject>>();

/** The instance that has an address now, or had it before a move. */
export function instanceAt(estate: Estate, { module, block }: Holder, key: InstanceKey): Subject | undefined {
  const known = remember(addresses, estate, () => {
    const current = estate.subjects.filter(({ instance }) => !instance.deposed);
    const moved = current.flatMap((one) => (one.instance.movedFrom ? [[one.instance.movedFrom, one] as const] : []));
    return new Map([...moved, ...current.map((one) => [one.instance.address, one] as const)]);
  });
  return known.get(within(module.address, block) + formatKey(key));
}
