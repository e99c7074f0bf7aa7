import type { Inspection, Raised } from "./inspection.ts";
import { distinctPaths, ignorablePath } from "./values.ts";

export function driftReverted(inspection: Inspection): Raised[] {
  return inspection.planned("create", "update", "replace").flatMap((subject): Raised[] => {
    const { address, action, drift } = subject.instance;
    if (!drift) return [];
    if (action === "create")
      return [{ address, severity: "warning", detail: { evidence: "stated", variant: "deleted" } }];
    const reverts = inspection
      .reasonsInto(subject)
      .filter(({ start }) => start?.fallback.kind === "drift" && start.fallback.name === address);
    const paths = distinctPaths(reverts.map(({ into }) => inspection.safePath(subject, ignorablePath(subject, into))));
    return paths.length > 0
      ? [{ address, severity: "warning", detail: { evidence: "stated", variant: "changed", paths } }]
      : [];
  });
}
