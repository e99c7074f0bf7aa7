import { formatKey, within } from "../../model/address.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Plan, PlannedInstance } from "../../model/plan.ts";
import { childOf, isFields, type Value } from "../../model/value.ts";
import { sortByAddress } from "../../read/order.ts";
import { unprintedInstance } from "../../read/printed/unprinted.ts";
import { Estate, isLeaving, isManaged, isPending, type Subject } from "../estate.ts";
import { keysOf } from "../evaluate/instances.ts";
import { hasMark, Mark } from "../evaluate/term.ts";
import { World } from "../evaluate/world.ts";
import { fill } from "./hidden-parts.ts";
import { likelyVariables } from "./variables.ts";

/** Each round finds the instances whose keys come from those of the round before. */
const MAX_ROUNDS = 6;

const worldOf = (plan: Plan): World => new World(new Estate(plan), "after", () => false);

/** The addresses that the configuration asks for, and the text does not mention. */
function unmentioned(world: World, wantsManaged: boolean): string[] {
  const { estate } = world;
  const found: string[] = [];
  const modules = [estate.root];
  for (const module of modules) {
    if (modules.length + found.length > LIMITS.instances) return [];
    const { resources, calls } = module.node.configuration;
    for (const [block, declaration] of resources) {
      if (declaration.mode !== "data" && !(declaration.mode === "managed" && wantsManaged)) continue;
      const holder = { declaration, block, module };
      const present = new Set(module.blocks.get(block)?.map(({ instance }) => instance.key));
      for (const key of keysOf(holder, world.repetition(holder)) ?? [])
        if (!present.has(key)) found.push(within(module.address, block + formatKey(key)));
    }
    for (const [name, declaration] of calls) {
      const holder = { declaration, block: `module.${name}`, module };
      const listed = [...(module.children.get(name)?.values() ?? [])].filter(({ remains }) => remains);
      const keys = keysOf(holder, world.repetition(holder)) ?? listed.map(({ key }) => key);
      for (const key of keys) modules.push(estate.childModule(module, name, key));
    }
  }
  return found;
}

function withHiddenParts(world: World, subject: Subject): PlannedInstance {
  const { instance } = subject;
  const printed = instance.printed ?? instance;
  const { before, after } = printed;
  if (!isPending(subject) || !isFields(before) || !isFields(after)) return instance;
  const [old, now] = [new Map<string, Value>(Object.entries(before)), new Map<string, Value>(Object.entries(after))];
  for (const name of now.keys()) {
    const term = world.argument(subject, name);
    if (!term || hasMark(term, Mark.sensitive)) continue;
    const [oldValue, newValue] = fill([childOf(before, name), childOf(after, name)], term.value);
    if (oldValue !== undefined) old.set(name, oldValue);
    if (newValue !== undefined) now.set(name, newValue);
  }
  const { sensitiveBefore, sensitiveAfter } = instance;
  return {
    ...instance,
    sensitiveBefore,
    sensitiveAfter,
    before: Object.fromEntries(old),
    after: Object.fromEntries(now),
    printed,
  };
}

/** Only a destroy plan deletes a single resource that is still declared, and gives no reason. */
function destroysAll({ subjects }: Estate): boolean {
  const changes = subjects.filter((subject) => isManaged(subject) && isPending(subject));
  const isUnasked = ({ declaration, instance, module }: Subject): boolean =>
    !!declaration &&
    !declaration.count &&
    !declaration.forEach &&
    !declaration.enabled &&
    !instance.deposed &&
    !module.parent;
  return changes.every((subject) => isLeaving(subject) && !subject.instance.reason) && changes.some(isUnasked);
}

/** Adds to a printed plan what its source says of the things that the text leaves out, so that it can be traced. */
export function completePrintedPlan(plan: Plan): void {
  if (plan.input !== "printed-plan" || !plan.configuration.fromSource) return;
  plan.variables = likelyVariables(plan);
  if (destroysAll(new Estate(plan))) plan.mode = "destroy";
  if (plan.mode !== "normal") return;
  const wantsManaged = !plan.listsRefreshed && !plan.gap;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const world = worldOf(plan);
    const added = unmentioned(world, wantsManaged).map(unprintedInstance);
    const filled = world.estate.subjects.map((subject) => withHiddenParts(world, subject));
    plan.instances = sortByAddress([...filled, ...added], ({ deposed }) => deposed ?? "");
    // A second round lets a value read the filled parts of another.
    if (added.length === 0 && round > 0) break;
  }
}
