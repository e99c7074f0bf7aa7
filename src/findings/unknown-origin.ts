import { isManaged, isNewObject, type ResourceInstance } from "../language/module-tree.ts";
import { reachable } from "../model/collections.ts";
import type { Inspection } from "./inspection.ts";

/** The new object behind an unknown: the source itself, or what a deferred read waits for. */
export function newObjectBehind(inspection: Inspection, source: ResourceInstance): ResourceInstance | undefined {
  // A `depends_on` says nothing of what is read, unless it leads to an object of the very type that is looked up.
  const awaited = (read: ResourceInstance): ResourceInstance[] =>
    (isManaged(read) ? [] : inspection.reasonsInto(read)).flatMap(({ kind, wait, source }) =>
      kind === "unknown" || wait === "reference"
        ? (source?.resources.slice(0, 1) ?? [])
        : (source?.resources.filter(({ instance }) => instance.type === read.instance.type) ?? []),
    );
  return [...reachable([source], awaited).keys()].find(isNewObject);
}
