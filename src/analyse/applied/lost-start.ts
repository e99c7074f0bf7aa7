// What a log that has lost its first lines can still tell.

import { type ApplyLog, type LoggedStep, type StepAction, TOTALLED } from "../../model/applied.ts";
import { orderOf, waitersOf } from "../../model/apply/order.ts";
import { reachable } from "../../model/collections.ts";
import type { Instance, Stack } from "../../model/review.ts";

type Matched = Map<Instance, LoggedStep[]>;

/** The second half of a replacement starts only once the first is done. */
export function withImpliedHalf({ action, address, detail }: Instance, steps: LoggedStep[]): LoggedStep[] {
  const first: StepAction = detail.createsFirst ? "create" : "delete";
  const lacksFirst = action === "replace" && steps.length === 1 && steps[0]?.action !== first;
  return lacksFirst ? [{ address, action: first, state: "done" }, ...steps] : steps;
}

/** Whether the log shows signs that steps were taken before its first line. */
export function lacksStart(stack: Stack, log: ApplyLog, matched: Matched): boolean {
  const { steps, totals = [] } = log;
  const logged = (action: StepAction): number => steps.filter((step) => step.action === action).length;
  if (log.lacksStart || TOTALLED.some((action, at) => logged(action) < (totals[at] ?? 0))) return true;
  if (log.totals) return false;
  if (steps.length + log.invocations.length === 0) return true;
  const { operations, waitsFor } = orderOf(stack);
  const isLogged = operations.map(({ instances, step }) =>
    instances.some((at) => matched.get(stack.instances[at] as Instance)?.some(({ action }) => action === step)),
  );
  // An update whose unknown values turn out unchanged has no line.
  const isMissing = (at: number): boolean => !isLogged[at] && operations[at]?.step !== "update";
  return waitsFor.some((earlier, at) => isLogged[at] && earlier.some(isMissing));
}

/** The instances whose every step had to wait for one that failed. */
export function blockedBy(stack: Stack, hasFailed: (instance: Instance, step: StepAction) => boolean): Set<Instance> {
  const { operations, waitsFor } = orderOf(stack);
  const waiters = waitersOf(waitsFor);
  const next = (from: number): number[] => waiters[from] ?? [];
  const instancesOf = (at: number): Instance[] =>
    operations[at]?.instances.flatMap((one) => stack.instances[one] ?? []) ?? [];
  const failed = operations.flatMap(({ step }, at) => (instancesOf(at).some((one) => hasFailed(one, step)) ? at : []));
  const blocked = reachable(failed.flatMap(next), next);
  const isWhollyBlocked = (at: number): boolean => blocked.has(operations[at]?.other ?? at);
  return new Set([...blocked.keys()].filter(isWhollyBlocked).flatMap(instancesOf));
}
