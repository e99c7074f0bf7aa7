// The objects that a plan holds: as it leaves them, and as they were.
import type { Path } from "../../model/path.ts";
import { hasUnknown, sameValue, UNKNOWN, type Value, valueAt } from "../../model/value.ts";
import { repeatedArgument } from "../../providers/copies.ts";
import {
  isArriving,
  isLeaving,
  isManaged,
  isPending,
  isUnsureAt,
  lastApplied,
  type ModuleInstance,
  type ResourceInstance,
  resourcesUnder,
} from "../module-tree.ts";
import { child, shapeOf } from "./access.ts";
import type { DeclaredBlock } from "./declared-block.ts";
import type { Evaluator } from "./evaluator.ts";
import { instanceAt, keysOf } from "./instances.ts";
import type { Members, Objects } from "./objects.ts";
import { failure, hasFailed, hasMark, Mark, members, read, type Term, via } from "./term.ts";
import { unprintedAttribute } from "./unprinted.ts";

export type IsSensitive = (resource: ResourceInstance, path: Path) => boolean;

const NOTHING_SENSITIVE: IsSensitive = () => false;

function instancesWithout(
  isAbsent: (resource: ResourceInstance) => boolean,
  evaluator: Evaluator,
  declaredBlock: DeclaredBlock,
): Members<ResourceInstance> {
  const resources = declaredBlock.module.blocks.get(declaredBlock.block) ?? [];
  const byKey = new Map(resources.filter((one) => !isAbsent(one)).map((one) => [one.instance.key, one]));
  // A data source's instances come and go with no action to show for it.
  const repetition = declaredBlock.block.startsWith("data.") ? evaluator.repetition(declaredBlock) : undefined;
  const changing = resources.filter((resource) => isArriving(resource) || isLeaving(resource));
  return { byKey, from: repetition ? [shapeOf(repetition)] : members(changing) };
}

/** `which`: those after the plan, those before it, or those that the call asks for if that can be worked out. */
function modulesAt(
  which: "after" | "before" | "asked",
  evaluator: Evaluator,
  call: DeclaredBlock,
): Members<ModuleInstance> {
  const { name } = call.declaration;
  const repetition = evaluator.repetition(call);
  const planned = [...(call.module.children.get(name)?.values() ?? [])];
  const trusted = call.module.node.configuration.fromSource || planned.length === 0;
  const keys = trusted ? keysOf(call, repetition) : undefined;
  const modules = [
    ...new Set([...planned, ...(keys ?? []).map((key) => evaluator.tree.childModule(call.module, name, key))]),
  ];
  const wanted = keys && new Set(keys);
  const isGone = (module: ModuleInstance): boolean =>
    wanted ? !wanted.has(module.key) : module.existed && !module.remains;
  const isNew = (module: ModuleInstance): boolean => module.remains && !module.existed;
  const isAbsent = which === "after" || (which === "asked" && wanted) ? isGone : isNew;
  const present = modules.filter((module) => !isAbsent(module));
  const changing = modules.filter((module) => isGone(module) || isNew(module)).flatMap(resourcesUnder);
  const from = [...members(changing.filter(isManaged)), ...(repetition ? [shapeOf(repetition)] : [])];
  if (repetition && !keys && present.length === 0 && !hasMark(repetition, Mark.loose)) return { from };
  return { byKey: new Map(present.map((module) => [module.key, module])), from };
}

/** The argument that a part of a data source's result repeats. Knowing it narrows "depends on every argument" to one. */
function repeatedOf(evaluator: Evaluator, resource: ResourceInstance, path: Path): Term | undefined {
  if (isManaged(resource)) return undefined;
  const [name, ...steps] = repeatedArgument(resource.instance.type, path);
  const written = name === undefined ? undefined : resource.declaration?.arguments.get(String(name));
  if (!written || written.kind === "blocks") return undefined;
  const argument = evaluator.named(
    resource.module,
    `${resource.instance.address} ${name}`,
    () => evaluator.argument(resource, String(name)) ?? failure(),
  );
  const repeated = steps.reduce(child, argument);
  return hasFailed(repeated) || repeated.value === null ? undefined : repeated;
}

function partOf(
  evaluator: Evaluator,
  reading: { resource: ResourceInstance; path: Path; repeated?: Term },
  value: Value,
  isSensitive: IsSensitive,
): Term {
  const { resource, path } = reading;
  const pending = isPending(resource);
  const known = !(pending || resource.instance.unsure) || !hasUnknown(value);
  const marks =
    (pending ? Mark.pending : 0) |
    (isSensitive(resource, path) ? Mark.sensitive : 0) |
    (!known && isUnsureAt(resource, path) ? Mark.gaveUp : 0);
  const deeper = (step: string | number): Term => evaluator.objects.valueOf(evaluator, resource, [...path, step]);
  const term = read({ resource, path, repeated: reading.repeated, deeper }, value, known, marks);
  return (evaluator.tree.plan.input === "printed-plan" && unprintedAttribute(evaluator, resource, path, term)) || term;
}

/** The resources as the plan leaves them. `valuesOf` may know more than the plan does. */
export function plannedObjects(
  isSensitive = NOTHING_SENSITIVE,
  valuesOf = (resource: ResourceInstance): Value => resource.instance.after,
): Objects {
  return {
    instancesOf: (evaluator, block) => instancesWithout(isLeaving, evaluator, block),
    modulesOf: (evaluator, call) => modulesAt("after", evaluator, call),
    valueOf(evaluator, resource, path) {
      const value = valueAt(valuesOf(resource), path) ?? null;
      const argument = repeatedOf(evaluator, resource, path);
      // A provider may normalise what it is given, and then the result is no longer the argument.
      const isOther = argument?.known && !hasUnknown(value) && !sameValue(argument.value, value);
      return partOf(evaluator, { resource, path, repeated: isOther ? undefined : argument }, value, isSensitive);
    },
  };
}

/** With no record of what a data source gave last time, a result read while planning is the best there is. */
function valuesBefore({ tree }: Evaluator, resource: ResourceInstance): Value {
  const { address, after } = resource.instance;
  if (isManaged(resource)) return lastApplied(resource) ?? after;
  return tree.plan.previousResult(address) ?? (isPending(resource) ? UNKNOWN : after);
}

/** The resources as they were last applied. */
export function priorObjects(isSensitive = NOTHING_SENSITIVE): Objects {
  return {
    instancesOf: (evaluator, block) => instancesWithout(isArriving, evaluator, block),
    modulesOf: (evaluator, call) => modulesAt("before", evaluator, call),
    valueOf(evaluator, resource, path) {
      const repeated = repeatedOf(evaluator, resource, path);
      if (repeated) return via(repeated, { through: resource });
      return partOf(
        evaluator,
        { resource, path },
        valueAt(valuesBefore(evaluator, resource), path) ?? null,
        isSensitive,
      );
    },
  };
}

const PRIOR = priorObjects();

/** The old values, under the keys that the evaluator's own revision asks for. */
export const TRIED_OBJECTS: Objects = {
  valueOf: PRIOR.valueOf,
  modulesOf: (evaluator, call) => modulesAt("asked", evaluator, call),
  instancesOf(evaluator, block) {
    const repetition = evaluator.repetition(block);
    const keys = keysOf(block, repetition);
    if (!keys) return PRIOR.instancesOf(evaluator, block);
    const byKey = new Map(keys.map((key) => [key, instanceAt(evaluator.tree, block, key)]));
    return { byKey, from: repetition ? [shapeOf(repetition)] : [] };
  },
};
