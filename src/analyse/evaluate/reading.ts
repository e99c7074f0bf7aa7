import type { Path } from "../../model/path.ts";
import { hasUnknown, sameValue, UNKNOWN, type Value, valueAt } from "../../model/value.ts";
import { isManaged, isPending, lastApplied, type ResourceInstance } from "../module-tree.ts";
import { unprintedAttribute } from "../printed/reading.ts";
import { child } from "./access.ts";
import type { Evaluator } from "./evaluator.ts";
import { repeatedArgument } from "./repeated-argument.ts";
import { failure, hasFailed, Mark, read, type Term, via } from "./term.ts";

/** What a data source gave last time. With no record of it, a result read while planning is the best there is. */
function earlierResult(evaluator: Evaluator, resource: ResourceInstance): Value {
  const previous = evaluator.tree.plan.previousResult(resource.instance.address);
  return previous ?? (isPending(resource) ? UNKNOWN : resource.instance.after);
}

function valuesIn(evaluator: Evaluator, resource: ResourceInstance): Value {
  if (evaluator.time === "after") return resource.instance.after;
  return isManaged(resource) ? (lastApplied(resource) ?? resource.instance.after) : earlierResult(evaluator, resource);
}

function repeatedOf(evaluator: Evaluator, resource: ResourceInstance, path: Path): Term | undefined {
  if (isManaged(resource) || path.length === 0) return undefined;
  const { address, after } = resource.instance;
  const sample = (isPending(resource) && evaluator.tree.plan.previousResult(address)) || after;
  const [name, ...steps] = repeatedArgument(resource, path, sample) ?? [];
  if (name === undefined) return undefined;
  const argument = evaluator.named(
    resource.module,
    `${address} ${name}`,
    () => evaluator.argument(resource, String(name)) ?? failure(),
  );
  const repeated = steps.reduce(child, argument);
  if (hasFailed(repeated) || repeated.value === null) return undefined;
  // A provider may normalise what it is given, and then the result is no longer the argument.
  const planned = valueAt(after, path);
  return evaluator.time === "after" && repeated.known && !hasUnknown(planned) && !sameValue(repeated.value, planned)
    ? undefined
    : repeated;
}

/** A part of an instance's values. */
export function readInstance(evaluator: Evaluator, resource: ResourceInstance, path: Path): Term {
  const repeated = repeatedOf(evaluator, resource, path);
  if (repeated && evaluator.time === "before") return via(repeated, { through: resource });
  const value = valueAt(valuesIn(evaluator, resource), path) ?? null;
  const pending = isPending(resource);
  const marks = (pending ? Mark.pending : 0) | (evaluator.isSensitive(resource, path) ? Mark.sensitive : 0);
  const deeper = (step: string | number): Term => readInstance(evaluator, resource, [...path, step]);
  const term = read({ resource, path, repeated, deeper }, value, !pending || !hasUnknown(value), marks);
  return (evaluator.tree.plan.input === "printed-plan" && unprintedAttribute(evaluator, resource, path, term)) || term;
}
