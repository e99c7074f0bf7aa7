// Compares a prediction with the real plan that it started from.

import { valueInside } from "../language/agreement.ts";
import { isUnsureAt, type ResourceInstance } from "../language/module-tree.ts";
import { blockOf } from "../model/address.ts";
import { remember } from "../model/collections.ts";
import type { Path } from "../model/path.ts";
import type { PlannedInstance } from "../model/plan.ts";
import { sameValue } from "../model/value.ts";
import { sameGiven } from "./given.ts";
import { enclosing } from "./moves.ts";
import type { Prediction } from "./prediction.ts";
import { instancesIn, type Outcome, totalOf } from "./run.ts";

/** `differs` names one instance or output that is sure to differ. */
export type Comparison =
  { kind: "same" | "unsure" | "fails" } | { kind: "differs"; address?: string; argument?: string; output?: string };

const storedKey = ({ movedFrom, address, deposed }: PlannedInstance): string => `${movedFrom ?? address} ${deposed}`;
const listed = (outcome: Outcome | undefined): PlannedInstance[] => (outcome ? instancesIn(outcome) : []);

function isSamePlan(a: PlannedInstance, b: PlannedInstance): boolean {
  const isAlike = a.action === b.action && a.movedFrom === b.movedFrom && !a.imported === !b.imported;
  return isAlike && !a.createsFirst === !b.createsFirst && (a.action === "no-op" || sameGiven(a.after, b.after));
}

/** A data source that is read while planning matters only through what reads it. */
const counts = ({ mode, action }: PlannedInstance): boolean => mode === "managed" || action === "read";

export function compareWithPlan(prediction: Prediction): Comparison {
  const { baseline, outcomes, outputs, unprinted } = prediction;
  const [failure] = prediction.allFailures();
  if (failure)
    return failure.kind === "prevent-destroy" ? { kind: "differs", address: failure.address } : { kind: "fails" };
  let isUnsure = prediction.undecided().length > 0;
  for (const block of new Set([...outcomes.keys(), ...baseline.outcomes.keys()])) {
    const [predicted, real] = [outcomes.get(block), baseline.outcomes.get(block)];
    if (predicted === real) continue;
    for (const module of new Set([...(predicted?.keys() ?? []), ...(real?.keys() ?? [])])) {
      if (predicted?.get(module) === real?.get(module)) continue;
      const left = new Map(listed(real?.get(module)).map((one) => [`${one.address} ${one.deposed}`, one]));
      for (const instance of listed(predicted?.get(module))) {
        const key = `${instance.address} ${instance.deposed}`;
        const twin = left.get(key);
        left.delete(key);
        if (
          instance.doubt ||
          (twin !== instance && instance.action !== "no-op" && instance.unsure && twin?.action === instance.action)
        )
          isUnsure = true;
        else if (twin ? twin !== instance && !isSamePlan(twin, instance) : counts(instance))
          return { kind: "differs", address: instance.address };
      }
      const gone = [...left.values()].find(counts);
      if (gone && !isUnsure) return { kind: "differs", address: gone.address };
    }
  }
  const [hidden] = unprinted;
  if (hidden) return { kind: "differs", ...hidden };
  for (const name of prediction.scope ? [] : new Set([...outputs.keys(), ...baseline.outputs.keys()])) {
    const [predicted, real] = [outputs.get(name), baseline.outputs.get(name)];
    if (predicted?.doubt) isUnsure = true;
    else if (!sameGiven(predicted?.after ?? null, real?.after ?? null)) return { kind: "differs", output: name };
  }
  return { kind: isUnsure ? "unsure" : "same" };
}

const indexes = new WeakMap<Prediction, Map<string, PlannedInstance>>();

function counterpart(prediction: Prediction, real: PlannedInstance): PlannedInstance | undefined {
  const index = remember(indexes, prediction, () => {
    const all = [...prediction.outcomes.values()].flatMap((modules) => totalOf(modules).instances);
    return new Map(all.map((one) => [`${one.action === "create"} ${storedKey(one)}`, one]));
  });
  return index.get(`${real.action === "create"} ${storedKey(real)}`);
}

/**
 * Whether a prediction has a change of the real plan: the action, or at a path the new value. It lacks the change if it
 * leaves the old value there. Undefined if it is not sure, or plans a third thing.
 */
export function hasChange(prediction: Prediction, resource: ResourceInstance, path: Path): boolean | undefined {
  const real = resource.instance;
  const predicted = counterpart(prediction, real);
  if (!predicted) {
    const undecided = new Set(prediction.undecided());
    return enclosing(blockOf(real.address)).some((block) => undecided.has(block)) ? undefined : false;
  }
  if (predicted === real) return true;
  if (predicted.doubt) return undefined;
  const isEdit = /^(update|replace)$/;
  if (path.length === 0 || !isEdit.test(real.action) || !isEdit.test(predicted.action))
    return (
      predicted.action === real.action && predicted.address === real.address && !predicted.imported === !real.imported
    );
  if (isUnsureAt({ ...resource, instance: predicted }, path)) return undefined;
  const [value, wanted] = [predicted.after, real.after].map((side) => valueInside(side, path) ?? null);
  if (sameGiven(value, wanted)) return true;
  return sameValue(value, valueInside(real.before, path)) ? false : undefined;
}
