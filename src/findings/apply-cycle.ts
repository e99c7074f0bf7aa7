import { orderOf } from "../model/apply/order.ts";
import type { Inspection, Raised } from "./inspection.ts";

export function applyCycle(inspection: Inspection): Raised<"apply-cycle">[] {
  const { stack } = inspection;
  // Without source, a dependency that is only in the state looks like one in the configuration.
  if (stack.summary.destroy === 0 || stack.detail.configuration !== "source") return [];
  const { operations, cycle = [] } = orderOf(stack);
  const steps = cycle.flatMap(({ operation, reason }) => {
    const { instances: [first = -1] = [], step, late } = operations[operation] ?? {};
    const { address, action } = stack.instances[first] ?? {};
    return address && step ? [{ address, step, reason, isAtFault: Number(late) + Number(action === "delete") }] : [];
  });
  const worst = Math.max(...steps.map(({ isAtFault }) => isAtFault));
  const start = steps.findIndex(({ isAtFault }) => isAtFault === worst);
  const fromStart = [...steps.slice(start), ...steps.slice(0, start)];
  const [first] = fromStart;
  if (!first) return [];
  // Plan JSON does not show which deletions the state marks to run last.
  const isSure = stack.detail.input === "saved-plan";
  return [
    {
      address: first.address,
      severity: isSure ? "danger" : "warning",
      detail: {
        evidence: isSure ? "traced" : "inferred",
        cycle: fromStart.map(({ address, step, reason }) => ({ address, step, reason })),
      },
    },
  ];
}
