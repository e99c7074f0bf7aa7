import { reachable } from "../../model/collections.ts";
import { isManaged, type Subject } from "../estate.ts";
import type { Inspection } from "./inspection.ts";

const isNewObject = ({ instance }: Subject): boolean => instance.action === "create" || instance.action === "replace";

/** The new object behind an unknown: the source itself, or what a deferred read waits for. */
export function newObjectBehind(inspection: Inspection, source: Subject): Subject | undefined {
  // A `depends_on` says nothing of what is read, unless it leads to an object of the very type that is looked up.
  const awaited = (read: Subject): Subject[] =>
    (isManaged(read) ? [] : inspection.reasonsInto(read)).flatMap(({ kind, wait, source }) =>
      kind === "unknown" || wait === "reference"
        ? (source?.subjects.slice(0, 1) ?? [])
        : (source?.subjects.filter(({ instance }) => instance.type === read.instance.type) ?? []),
    );
  return [...reachable([source], awaited).keys()].find(isNewObject);
}
