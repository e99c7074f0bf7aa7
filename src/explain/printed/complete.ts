import { Evaluator } from "../../language/evaluate/evaluator.ts";
import { keysOf } from "../../language/evaluate/instances.ts";
import { plannedObjects } from "../../language/evaluate/plan-objects.ts";
import { providerSetting } from "../../language/evaluate/provider-setting.ts";
import { hasMark, Mark } from "../../language/evaluate/term.ts";
import { isLeaving, isManaged, isPending, ModuleTree, type ResourceInstance } from "../../language/module-tree.ts";
import { formatKey, within } from "../../model/address.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Plan, PlannedInstance } from "../../model/plan.ts";
import { childOf, isFields, type Value } from "../../model/value.ts";
import { sortByAddress } from "../../read/order.ts";
import { unprintedInstance } from "../../read/printed/unprinted.ts";
import { settingBehind } from "../trace/provider-settings.ts";
import { fill } from "./hidden-parts.ts";
import { likelyVariables } from "./variables.ts";

/** Each round finds the instances whose keys come from those of the round before. */
const MAX_ROUNDS = 6;

const evaluatorOf = (plan: Plan): Evaluator => new Evaluator(new ModuleTree(plan), plannedObjects());

/** The addresses that the configuration asks for, and the text does not mention. */
function unmentioned(evaluator: Evaluator, wantsManaged: boolean): string[] {
  const { tree } = evaluator;
  const found: string[] = [];
  const modules = [tree.root];
  for (const module of modules) {
    if (modules.length + found.length > LIMITS.instances) return [];
    const { resources, calls } = module.node.configuration;
    for (const [block, declaration] of resources) {
      if (declaration.mode !== "data" && !(declaration.mode === "managed" && wantsManaged)) continue;
      const declaredBlock = { declaration, block, module };
      const present = new Set(module.blocks.get(block)?.map(({ instance }) => instance.key));
      for (const key of keysOf(declaredBlock, evaluator.repetition(declaredBlock)) ?? [])
        if (!present.has(key)) found.push(within(module.address, block + formatKey(key)));
    }
    for (const [name, declaration] of calls) {
      const declaredBlock = { declaration, block: `module.${name}`, module };
      const listed = [...(module.children.get(name)?.values() ?? [])].filter(({ remains }) => remains);
      const keys = keysOf(declaredBlock, evaluator.repetition(declaredBlock)) ?? listed.map(({ key }) => key);
      for (const key of keys) modules.push(tree.childModule(module, name, key));
    }
  }
  return found;
}

/** What the source gives an attribute: its argument, or the provider's setting with the resource's own entries on top. */
function givenValue(evaluator: Evaluator, resource: ResourceInstance, name: string): Value | undefined {
  const { path, mergedWith } = settingBehind(resource, name) ?? {};
  const terms =
    path && mergedWith
      ? [providerSetting(evaluator, resource, path), evaluator.argument(resource, mergedWith)]
      : [evaluator.argument(resource, name)];
  if (terms.some((term) => term && hasMark(term, Mark.sensitive))) return undefined;
  const values = terms.map((term) => term?.value);
  return mergedWith
    ? Object.fromEntries(values.filter(isFields).flatMap((fields) => Object.entries(fields)))
    : values[0];
}

/**
 * A refresh moves a default tag that no longer matches the provider block into the resource's own tags. Other plans
 * record that as drift. In the text it looks like a tag that was removed, although `tags_all` only gives it a new value.
 */
function dropInherited(
  resource: ResourceInstance,
  name: string,
  old: Map<string, Value>,
  now: Map<string, Value>,
): void {
  const own = settingBehind(resource, name)?.mergedWith;
  const entries = own === undefined ? undefined : old.get(own);
  if (own === undefined || !isFields(entries)) return;
  const isInherited = ([key, value]: [string, Value]): boolean =>
    childOf(now.get(own), key) === undefined && (childOf(now.get(name), key) ?? value) !== value;
  old.set(own, Object.fromEntries(Object.entries(entries).filter((entry) => !isInherited(entry))));
}

function withHiddenParts(evaluator: Evaluator, resource: ResourceInstance): PlannedInstance {
  const { instance } = resource;
  const { before, after } = instance.printed ?? instance;
  if (!isPending(resource) || !isFields(before) || !isFields(after)) return instance;
  const [old, now] = [new Map<string, Value>(Object.entries(before)), new Map<string, Value>(Object.entries(after))];
  for (const name of now.keys()) {
    const given = givenValue(evaluator, resource, name);
    const [oldValue, newValue] = fill([childOf(before, name), childOf(after, name)], given);
    if (oldValue !== undefined) old.set(name, oldValue);
    if (newValue !== undefined) now.set(name, newValue);
  }
  for (const name of now.keys()) dropInherited(resource, name, old, now);
  const { sensitiveBefore, sensitiveAfter } = instance;
  return {
    ...instance,
    sensitiveBefore,
    sensitiveAfter,
    before: Object.fromEntries(old),
    after: Object.fromEntries(now),
    printed: { before, after },
  };
}

/** Only a destroy plan deletes a single resource that is still declared, and gives no reason. */
function destroysAll({ resources }: ModuleTree): boolean {
  const changes = resources.filter((resource) => isManaged(resource) && isPending(resource));
  const isUnasked = ({ declaration, instance, module }: ResourceInstance): boolean =>
    !!declaration &&
    !declaration.count &&
    !declaration.forEach &&
    !declaration.enabled &&
    !instance.deposed &&
    !module.parent;
  return changes.every((resource) => isLeaving(resource) && !resource.instance.reason) && changes.some(isUnasked);
}

/** Adds to a printed plan what its source says of the things that the text leaves out, so that it can be traced. */
export function completePrintedPlan(plan: Plan): void {
  if (plan.input !== "printed-plan" || !plan.configuration.fromSource) return;
  plan.variables = likelyVariables(plan);
  if (destroysAll(new ModuleTree(plan))) plan.mode = "destroy";
  if (plan.mode !== "normal") return;
  const wantsManaged = !plan.listsRefreshed && !plan.gap;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const evaluator = evaluatorOf(plan);
    const added = unmentioned(evaluator, wantsManaged).map(unprintedInstance);
    const filled = evaluator.tree.resources.map((resource) => withHiddenParts(evaluator, resource));
    plan.instances = sortByAddress([...filled, ...added], ({ deposed }) => deposed ?? "");
    // A second round lets a value read the filled parts of another.
    if (added.length === 0 && round > 0) break;
  }
}
