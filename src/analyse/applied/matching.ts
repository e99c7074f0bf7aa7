import type { ApplyLog } from "../../model/applied.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Stack } from "../../model/review.ts";
import { shownAt } from "../../model/shown.ts";
import { plannedSteps } from "./outcomes.ts";

const foldersOf = (name: string): string[] =>
  name
    .split(/[/\\]/)
    .map((step) => step.replace(/\..*/, ""))
    .filter(Boolean);

/** How well a log fits a stack. Stacks of one configuration share their addresses, so ids and names count too. */
function fitter(stack: Stack): (log: ApplyLog) => number {
  const ids = new Map(
    stack.instances.flatMap((instance) =>
      plannedSteps(instance).map(
        (step) => [`${step} ${instance.address}`, shownAt(instance.detail.before, ["id"])] as const,
      ),
    ),
  );
  const { add, change, destroy } = stack.summary;
  const names = new Set(foldersOf(stack.detail.name));
  const addresses = new Set(stack.instances.map(({ address }) => address));
  // With no step to go by, a success must count what the plan counts, and an error must not be about a stranger.
  const mayBeOwn = ({ steps, totals, errors }: ApplyLog): boolean =>
    steps.some(({ action, address }) => ids.has(`${action} ${address}`)) ||
    (totals
      ? `${totals}` === `${[add, change, destroy]}`
      : errors.length === 0 || errors.some(({ address }) => address === undefined || addresses.has(address)));
  return (log) => {
    const { label, steps, totals } = log;
    const writes = steps.filter(({ action }) => action !== "read");
    const planned = writes.filter(({ action, address }) => ids.has(`${action} ${address}`));
    if (writes.length > 0 ? planned.length === 0 : !mayBeOwn(log)) return 0;
    const sameIds = planned.some(
      ({ action, address, id }) => id !== undefined && ids.get(`${action} ${address}`) === id,
    );
    const sharedNames = foldersOf(label).filter((name) => names.has(name)).length;
    const share = planned.length / Math.max(1, writes.length);
    return 1 + 4 * share + 2 * Number(sameIds) + Number(`${totals}` === `${[add, change, destroy]}`) + 2 * sharedNames;
  };
}

/** Pairs each run of apply with the stack that it applied. */
export function logsByStack(stacks: Stack[], logs: ApplyLog[]): Map<Stack, ApplyLog> {
  const plans = stacks.filter(({ detail }) => detail.input !== "state").map((stack) => ({ stack, fit: fitter(stack) }));
  const paired = new Map<Stack, ApplyLog>();
  const didSomething = ({ steps }: ApplyLog): boolean => steps.length > 0;
  for (const log of [...logs.filter(didSomething), ...logs.filter((each) => !didSomething(each))]) {
    const ranked = plans.flatMap(({ stack, fit }) => (paired.has(stack) ? [] : { stack, score: fit(log) }));
    const [best, second] = ranked.sort((a, b) => b.score - a.score);
    if (best?.score && best.score !== second?.score) paired.set(best.stack, log);
    else if (best?.score && didSomething(log)) {
      throw new Refusal(
        "This apply log fits more than one of the plans.",
        "Open only the plan that was applied, or name each log after its stack, as in prod/apply.log.",
      );
    }
  }
  if (paired.size > 0) return paired;
  throw new Refusal(
    logs.some(didSomething)
      ? "This apply log belongs to another plan: none of its steps is a change in this one."
      : "This apply log seems to belong to another plan: it shows no step, and its result does not fit this one.",
    "Open the plan that was applied. For the plan that came after it, name the applied one with --since.",
  );
}
