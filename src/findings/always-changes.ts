import { forcesReplacement } from "../explain/causes/spread.ts";
import type { Reason } from "../explain/reasons/reason.ts";
import { ignorablePath } from "../language/attributes.ts";
import { isManaged, type ResourceInstance } from "../language/module-tree.ts";
import { groupBy, uniqueBy } from "../model/collections.ts";
import { type Inspection, ignores, type Raised } from "./inspection.ts";

/** The function that gives a new value each time, or `read-back`. */
function sourceOf({ start }: Reason): string | undefined {
  if (start?.fallback.kind === "read-back") return "read-back";
  const origin = start?.origins[0]?.origin;
  return origin?.kind === "function" ? origin.label : undefined;
}

function otherArgument({ instance }: ResourceInstance, reasons: Reason[]): Raised["detail"]["other"] {
  const name = reasons.map(({ start }) => start?.fallback.other).find(Boolean);
  return name === undefined ? undefined : { address: instance.address, path: [name] };
}

export function alwaysChanges(inspection: Inspection): Raised[] {
  const fed = inspection.reasons.filter(
    (reason) => sourceOf(reason) && isManaged(reason.to) && !ignores(reason.to, reason.into),
  );
  return [...groupBy(fed, ({ to }) => to)].map(([resource, reasons]) => ({
    address: resource.instance.address,
    severity: reasons.some(forcesReplacement) ? "warning" : "note",
    detail: {
      evidence: reasons.every(({ evidence }) => evidence === "inferred") ? "inferred" : "traced",
      variant: reasons.map(sourceOf)[0],
      other: otherArgument(resource, reasons),
      paths: uniqueBy(reasons.map(({ into }) => inspection.safePath(resource, ignorablePath(resource, into)))),
    },
  }));
}
