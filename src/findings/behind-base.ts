import type { Inspection, Raised } from "./inspection.ts";

/** Each change that is in the plan only because the branch lacks a commit of its base. */
export function behindBase({ stack }: Inspection): Raised[] {
  const undoing = stack.causes.filter(({ detail }) => detail.diagnosis?.kind === "behind-base");
  const roots = new Set(undoing.flatMap(({ roots }) => roots));
  return stack.instances
    .filter(({ address, action }) => roots.has(address) && action !== "no-op")
    .map(({ address }) => ({ address, severity: "danger", detail: { evidence: "traced" } }));
}
