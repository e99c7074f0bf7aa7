import { reachable } from "../../model/collections.ts";
import { isManaged, type Subject } from "../estate.ts";
import type { Inspection } from "./inspection.ts";

const isNewObject = ({ instance }: Subject): boolean => instance.action === "create" || instance.action === "replace";

/** The new object behind an unknown: the source itself, or what a deferred read waits for. */
export function newObjectBehind(inspection: Inspection, source: Subject): Subject | undefined {
  const awaited = (subject: Subject): Subject[] =>
    isManaged(subject)
      ? []
      : inspection
          .reasonsInto(subject)
          .filter(({ kind, wait }) => kind === "unknown" || wait === "reference")
          .flatMap((reason) => reason.source?.subjects.slice(0, 1) ?? []);
  return [...reachable([source], awaited).keys()].find(isNewObject);
}
