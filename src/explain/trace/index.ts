import {
  isArriving,
  isLeaving,
  isManaged,
  isPending,
  lastApplied,
  type ResourceInstance,
} from "../../language/module-tree.ts";
import { proveExistence } from "../proof/existence.ts";
import { named, type Reason, rootReason, statedRoot } from "../reasons/reason.ts";
import { attributeNaming } from "../reasons/starts.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { sensitivityChanges, traceArguments } from "./arguments.ts";
import { argumentChanges, lookBehindWith } from "./data.ts";
import { Existence } from "./existence.ts";
import { guessHiddenEdits } from "./plan-json/hidden-edits.ts";
import { providerForced, statedReasons } from "./stated.ts";
import { traceTriggers } from "./triggers.ts";
import { traceUnchanged } from "./unchanged.ts";
import { traceUnknowns } from "./unknowns.ts";
import { Waits } from "./waits.ts";

const aside = (reason: Reason): Reason => ({ ...reason, aside: true });

function traceChange(tracing: Tracing, resource: ResourceInstance): Reason[] {
  const { instance } = resource;
  const old = instance.action === "create" ? lastApplied(resource) : instance.before;
  const reasons = [
    ...traceArguments(tracing, resource, old, lookBehindWith(tracing)),
    ...traceTriggers(tracing, resource),
  ];
  for (const path of sensitivityChanges(resource)) {
    reasons.push(
      rootReason(resource, path, { origins: [], fallback: attributeNaming("sensitivity", resource, path) }, "stated"),
    );
  }
  return [...reasons, ...providerForced(resource, reasons)];
}

/** Why each instance changes, or does not, each looked at by itself. */
export function traceAll(tracing: Tracing): Reason[] {
  const { plan, resources } = tracing.tree;
  const isFirstApply = resources.filter(isManaged).every(isArriving);
  const existence = new Existence(tracing);
  const waits = new Waits(tracing);
  const traceOne = (resource: ResourceInstance): Reason[] => {
    if (!isPending(resource)) return traceUnchanged(tracing, resource);
    if (!isManaged(resource)) {
      // Comparing with the last read works out what lies behind its unknown arguments.
      argumentChanges(tracing, resource);
      return waits.explain(resource);
    }
    if (resource.instance.deposed || resource.instance.action === "forget") return [];
    if (plan.mode === "destroy") return [statedRoot(resource, named("destroy", ""))];
    if (isLeaving(resource)) return proveExistence(tracing, resource, existence.explain(resource));
    if (!isArriving(resource)) return traceChange(tracing, resource);
    const why = isFirstApply ? [statedRoot(resource, named("first-apply", ""))] : existence.explain(resource);
    return [...proveExistence(tracing, resource, why), ...traceUnknowns(tracing, resource).map(aside)];
  };
  const reasons = resources.flatMap((resource) => [...statedReasons(resource), ...traceOne(resource)]);
  return [...reasons, ...guessHiddenEdits(tracing, reasons)];
}
