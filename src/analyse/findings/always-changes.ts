import { groupBy, uniqueBy } from "../../model/collections.ts";
import { forcesReplacement } from "../causes/spread.ts";
import { isManaged } from "../estate.ts";
import type { Reason } from "../trace/reason.ts";
import { type Inspection, ignores, type Raised } from "./inspection.ts";
import { ignorablePath } from "./values.ts";

function functionOf({ start }: Reason): string | undefined {
  const origin = start?.origins[0]?.origin;
  return origin?.kind === "function" ? origin.label : undefined;
}

export function alwaysChanges(inspection: Inspection): Raised[] {
  const fed = inspection.reasons.filter(
    (reason) => functionOf(reason) && isManaged(reason.to) && !ignores(reason.to, reason.into),
  );
  return [...groupBy(fed, ({ to }) => to)].map(([subject, reasons]) => ({
    address: subject.instance.address,
    severity: reasons.some(forcesReplacement) ? "warning" : "note",
    detail: {
      evidence: reasons.every(({ evidence }) => evidence === "inferred") ? "inferred" : "traced",
      variant: reasons.map(functionOf)[0],
      paths: uniqueBy(reasons.map(({ into }) => inspection.safePath(subject, ignorablePath(subject, into)))),
    },
  }));
}
