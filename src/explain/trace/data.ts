import { agrees } from "../../language/agreement.ts";
import { hasMark, Mark } from "../../language/evaluate/term.ts";
import { isPending, type ResourceInstance } from "../../language/module-tree.ts";
import { type FoundOrigin, joinRoutes, type Reach } from "../../language/walk.ts";
import { remember, uniqueBy } from "../../model/collections.ts";
import { valueAt } from "../../model/value.ts";
import { proveValues } from "../proof/values.ts";
import type { AttributeDiff } from "../reasons/differences.ts";
import { changeKind, named, type Reason, reasonFrom, rootReason } from "../reasons/reason.ts";
import { valueStart } from "../reasons/starts.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { traceArguments } from "./arguments.ts";
import { changedOutputs } from "./changed-outputs.ts";
import type { LookBehind } from "./values.ts";

const MAX_DEPTH = 20;
/** The instances of one data block behave alike, so a splat of thousands is judged by its first few. */
const MAX_INSTANCES = 50;

/** Without last time's arguments to compare with, whatever changes upstream of them counts. */
function changingInputs(tracing: Tracing, data: ResourceInstance): Reason[] {
  const diffs = [...(data.declaration?.arguments.keys() ?? [])].map((name): AttributeDiff => {
    const term = tracing.after.argument(data, name);
    return {
      path: [name],
      term,
      termIn: (evaluator) => evaluator.argument(data, name),
      old: undefined,
      now: term?.value,
    };
  });
  const links = diffs.flatMap((diff) => {
    const { term, path } = diff;
    if (!term) return [];
    const loose = hasMark(term, Mark.loose);
    return tracing.everything.walk(term).reaches.flatMap((reach) => {
      if (reach.effect === "data") return lookBehindWith(tracing)(reach, data, diff).filter((reason) => reason.source);
      const counts = changeKind(reach) && reach.role !== "position" && (!loose || reach.path.length > 0);
      return counts ? [reasonFrom(reach, changeKind(reach) ?? "value", data, path, loose ? "inferred" : "traced")] : [];
    });
  });
  return proveValues(
    tracing,
    data,
    diffs.map((whole) => ({ whole, differing: [whole] })),
    links,
  );
}

/** How a data source's arguments differ from those of its last read. */
export function argumentChanges(tracing: Tracing, data: ResourceInstance): Reason[] {
  if (tracing.dataDepth > MAX_DEPTH) return [];
  return remember(tracing.argumentChanges, data, () => {
    tracing.argumentChanges.set(data, []);
    tracing.dataDepth++;
    const previous = tracing.tree.plan.previousResult(data.instance.address);
    const reasons = previous
      ? traceArguments(tracing, data, previous, lookBehindWith(tracing))
      : changingInputs(tracing, data);
    tracing.dataDepth--;
    return reasons;
  });
}

function inherit(reason: Reason, reach: Reach, to: ResourceInstance, diff: AttributeDiff): Reason {
  const onwards = (found: FoundOrigin): FoundOrigin => ({
    ...found,
    through: reason.to,
    route: joinRoutes(found.route, reach.route),
  });
  const start = reason.start && { ...reason.start, origins: reason.start.origins.map(onwards) };
  return { ...reason, to, into: diff.path, route: joinRoutes(reason.route, reach.route), start, edit: undefined };
}

function newResult(
  tracing: Tracing,
  data: ResourceInstance,
  reach: Reach,
  to: ResourceInstance,
  diff: AttributeDiff,
): Reason[] {
  const { address, after } = data.instance;
  const previous = tracing.tree.plan.previousResult(address);
  const [was, now] = [valueAt(previous, reach.path), valueAt(after, reach.path)];
  if (!previous || agrees(now, was) === "yes") return [];
  const start = { ...valueStart(to, diff, []), fallback: named("data", address, data.declaration?.place), data };
  const outputs = changedOutputs(data, reach.path, previous).map((output) => ({ ...start, ...output }));
  return (outputs.length > 0 ? outputs : [start]).map((one) => ({
    ...rootReason(to, diff.path, one, "traced"),
    route: reach.route,
  }));
}

/** The data sources behind a `count` or `for_each` that return something new for the same arguments. */
export function keysFromLookups(tracing: Tracing, to: ResourceInstance, reaches: Reach[]): Reason[] {
  const reasons = reaches.flatMap(({ effect, resources, path, route }) =>
    (effect === "data" ? resources.slice(0, MAX_INSTANCES) : []).flatMap((data) => {
      const { address, after } = data.instance;
      const previous = tracing.tree.plan.previousResult(address);
      if (!previous || agrees(valueAt(after, path), valueAt(previous, path)) === "yes") return [];
      if (argumentChanges(tracing, data).some(({ aside }) => !aside)) return [];
      const start = { origins: [], fallback: named("data", address, data.declaration?.place), data };
      return [{ ...rootReason(to, [], start, "traced"), route }];
    }),
  );
  return uniqueBy(reasons, ({ start }) => start?.fallback.identity);
}

/** A change passes through a data source: from its arguments, or else from the world that it reads. */
export function lookBehindWith(tracing: Tracing): LookBehind {
  return (reach, to, diff) =>
    reach.resources.slice(0, MAX_INSTANCES).flatMap((data) => {
      const isDeferred = isPending(data);
      const result = isDeferred ? [] : newResult(tracing, data, reach, to, diff);
      if (!isDeferred && result.length === 0 && tracing.tree.plan.previousResult(data.instance.address)) return [];
      // What defers the read reaches its readers through the read itself.
      const changes = argumentChanges(tracing, data).filter((reason) => !reason.aside && reason.kind !== "unknown");
      return changes.length > 0 ? changes.map((reason) => inherit(reason, reach, to, diff)) : result;
    });
}
