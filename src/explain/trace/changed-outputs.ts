import type { ResourceInstance } from "../../language/module-tree.ts";
import type { Reach } from "../../language/walk.ts";
import type { InstanceKey } from "../../model/address.ts";
import { remember, uniqueBy } from "../../model/collections.ts";
import { differingPaths } from "../../model/differing.ts";
import { formatPath, type Path } from "../../model/path.ts";
import { childOf, isFields, type Value, valueAt } from "../../model/value.ts";
import { outputAttributesOf } from "../../providers/state-reads.ts";
import { named, type Reason, rootReason, type Start } from "../reasons/reason.ts";
import type { Tracing } from "../reasons/tracing.ts";

const MAX_FIELDS = 20;

/** Thousands of instances may read one output. */
const differences = new WeakMap<ResourceInstance, Map<string, Path[]>>();

/**
 * Each output of another stack that differs from last time is a cause of its own, by name and field. `read` is the
 * part of the data source's result that is used. Any other data source is one cause, and gives nothing here.
 */
export function changedOutputs(
  data: ResourceInstance,
  read: Path,
  previous: Value,
  key?: InstanceKey,
): Omit<Start, "origins">[] {
  const { address, type, after } = data.instance;
  if (!outputAttributesOf(type).includes(String(read[0]))) return [];
  // A list is one value, whichever of its items is read.
  const end = read.findIndex((step) => typeof step === "number");
  const start = end < 0 ? read : read.slice(0, end);
  const byPath = remember(differences, data, () => new Map<string, Path[]>());
  const paths = remember(byPath, formatPath(start), () =>
    differingPaths(valueAt(previous, start), valueAt(after, start), start),
  );
  const own =
    key === undefined
      ? []
      : differingPaths(childOf(valueAt(previous, start), key), childOf(valueAt(after, start), key), [...start, key]);
  return (own.length > 0 && isFields(valueAt(after, start)) ? own : paths).slice(0, MAX_FIELDS).map((path) => ({
    fallback: named("data", `${address}.${formatPath(path)}`, data.declaration?.place),
    before: valueAt(previous, path) ?? null,
    after: valueAt(after, path) ?? null,
    heldBy: { resource: data, path },
    part: undefined,
  }));
}

/** The changed outputs that a `count` or `for_each` reads. Of a map, only the entry with the instance's key counts. */
export function keysFromOutputs(
  { tree }: Tracing,
  resource: ResourceInstance,
  key: InstanceKey,
  reaches: Reach[],
): Reason[] {
  const reasons = reaches.flatMap(({ effect, resources: [data], path, route }) => {
    const previous = effect === "data" && data && tree.plan.previousResult(data.instance.address);
    if (!previous) return [];
    const starts = changedOutputs(data, path, previous, key);
    return starts.map((start) => ({ ...rootReason(resource, [], { ...start, origins: [], data }, "traced"), route }));
  });
  return uniqueBy(reasons, ({ start }) => start?.fallback.identity);
}
