import { Unit } from "../../language/terragrunt/unit.ts";
import type { Path } from "../../model/path.ts";
import type { Plan, PlannedInstance } from "../../model/plan.ts";
import type { Stack } from "../../model/review.ts";
import type { SourceFolder } from "../../model/sources.ts";
import type { Fields, Value } from "../../model/value.ts";
import { UNIT_FILE } from "../../read/source/terragrunt.ts";
import { secretPathsIn } from "../../secrets/places.ts";
import { isLookup } from "./join/lookups.ts";
import { isStateRead } from "./join/outputs.ts";
import { stateLocationOf } from "./join/state-location.ts";
import { outputValues, plannedOutputs } from "./planned-outputs.ts";

/** Where a plan's file lies. */
export interface Location {
  /** The folder that people know the stack by: that of the plan, or the Terragrunt unit around its cache. */
  folder: string;
  /** The files in and around that folder, where they are at hand. */
  files?: SourceFolder;
}

/** What other stacks can read of a stack: all its outputs, or one object that it manages. */
export interface Exported<Values = Value> {
  before: Values;
  /** Once it is applied. The forecast adds what the stacks before it will change. */
  after: Values;
  /** The parts of `after` that differ only if an update turns out to be a replacement. */
  speculative: Path[];
  secretPaths: Path[];
}

export interface ExportedObject extends Exported {
  address: string;
  type: string;
}

/** What is kept of a plan until all the plans of a review have been read. */
export interface Member extends Location {
  stack: Stack;
  /** The same text for every spelling of one state's place. It never enters the Review. */
  stateLocation?: string;
  /** The plan lies beside its source, so relative paths in it start at `folder`. */
  isInPlace: boolean;
  outputs: Exported<Fields>;
  /** The outputs that the plan removes. */
  removedOutputs: string[];
  /** The objects that it manages of some types. Of a stack that reads nothing, only those that change. */
  objects(types: ReadonlySet<string>): ExportedObject[];
  /** Kept only if it may read another stack, so that the raw values of the others can be let go. */
  plan?: Plan;
  unit?: Unit;
  /** The stacks that must be applied before it, in order. */
  waitsFor: Member[];
}

export function secretOutputsOf({ detail }: Stack): Path[] {
  return detail.outputs.flatMap(({ name, before, after }) =>
    [before, after].flatMap((side) => secretPathsIn(side, [name])),
  );
}

function outputsOf(plan: Plan, stack: Stack): Member["outputs"] {
  const marked = plan.outputs.flatMap(({ name, sensitiveBefore, sensitiveAfter }) =>
    [...sensitiveBefore, ...sensitiveAfter].map((path) => [name, ...path]),
  );
  return {
    before: outputValues(plan, "before"),
    after: plannedOutputs(plan),
    speculative: [],
    secretPaths: [...marked, ...secretOutputsOf(stack)],
  };
}

function objectsOf(plan: Plan, stack: Stack, isWanted: (instance: PlannedInstance) => boolean): ExportedObject[] {
  return plan.instances.flatMap((instance, at) => {
    if (instance.mode !== "managed" || instance.deposed || instance.action === "create" || !isWanted(instance))
      return [];
    const { type, before, after, action, sensitiveBefore, sensitiveAfter } = instance;
    const shown = stack.instances[at];
    const masked = [shown?.detail.before, shown?.detail.after].flatMap((side) => secretPathsIn(side));
    const secretPaths = [...sensitiveBefore, ...sensitiveAfter, ...masked];
    const address = shown?.address ?? "";
    return [{ address, type, before, after: action === "forget" ? before : after, speculative: [], secretPaths }];
  });
}

/** A function of its own, so that what it returns does not hold on to the plan. */
function among(objects: ExportedObject[]): Member["objects"] {
  return (types) => objects.filter(({ type }) => types.has(type));
}

function lazily(plan: Plan, stack: Stack): Member["objects"] {
  return (types) => objectsOf(plan, stack, ({ type }) => types.has(type));
}

export function memberOf(plan: Plan, stack: Stack, location: Location): Member {
  const isPlan = plan.input !== "state" && plan.mode !== "destroy";
  const found = isPlan && location.files?.read(UNIT_FILE) ? Unit.at(location.files) : undefined;
  const unit = found?.dependencies.length ? found : undefined;
  const mayRead = isPlan && (!!unit || plan.instances.some((instance) => isStateRead(instance) || isLookup(instance)));
  return {
    ...location,
    stack,
    stateLocation: plan.backend && stateLocationOf({ ...plan.backend, workspace: plan.workspace }, location.folder),
    isInPlace: !!plan.folder && !!location.files?.list(".").some((name) => /\.(tf|tofu)$/.test(name)),
    outputs: outputsOf(plan, stack),
    removedOutputs: plan.outputs
      .filter(({ before, after }) => before !== null && after === null)
      .map(({ name }) => name),
    objects: mayRead ? lazily(plan, stack) : among(objectsOf(plan, stack, ({ action }) => action !== "no-op")),
    plan: mayRead ? plan : undefined,
    unit,
    waitsFor: [],
  };
}
