import type { Outcome } from "../model/applied.ts";
import { orderOf, waitersOf } from "../model/apply/order.ts";
import type { Cause } from "../model/cause.ts";
import { groupBy, reachable } from "../model/collections.ts";
import type { Instance, Review, Stack } from "../model/review.ts";
import { isChange } from "./actions.ts";
import { matchStacks } from "./compare.ts";
import { perStack } from "./lenses/blocks.ts";

/** The changes of a stack by their outcome. Undefined holds those of which the log does not tell. */
export const byOutcome = perStack((stack): Map<Outcome | undefined, number[]> => {
  const changes = [...stack.instances.keys()].filter((at) => stack.instances[at]?.detail.applied);
  return groupBy(changes, (at) => stack.instances[at]?.outcome);
});

/** For each failed instance, the changes that had to wait for it and never started. Each is listed once. */
export const blockedByFailure = perStack((stack): Map<number, number[]> => {
  const { operations, waitsFor } = orderOf(stack);
  const waiters = waitersOf(waitsFor);
  const stepOf = (instance: number, action: string): string | undefined =>
    stack.instances[instance]?.detail.applied?.steps.find((step) => step.action === action)?.state;
  const blocked = new Map<number, number[]>();
  const [passed, listed] = [new Set<number>(), new Set<number>()];
  for (const [at, { instances, step }] of operations.entries()) {
    const failed = instances.find(
      (each) => stack.instances[each]?.outcome === "failed" && stepOf(each, step) !== "done",
    );
    if (failed === undefined) continue;
    const next = (from: number): number[] => (waiters[from] ?? []).filter((later) => !passed.has(later));
    const waiting = [...reachable(next(at), next).keys()].flatMap((later) => {
      passed.add(later);
      const operation = operations[later];
      return operation?.instances.filter((each) => stepOf(each, operation.step) === undefined) ?? [];
    });
    const isNews = (each: number): boolean =>
      stack.instances[each]?.outcome !== "failed" && listed.size < listed.add(each).size;
    blocked.set(failed, [...(blocked.get(failed) ?? []), ...waiting.filter(isNews)]);
  }
  return blocked;
});

/** The condition in which the failed apply left an instance, if that is why it is in the next plan. */
function isLeftOver({ detail: { kind }, roots }: Cause, earlier: Map<string, Instance[]>): boolean {
  const wasLeft = (address: string, ...states: string[]): boolean =>
    !!earlier.get(address)?.some(({ detail }) => states.includes(detail.applied?.left ?? ""));
  if (roots.length === 0) return false;
  if (kind === "tainted") return roots.every((root) => wasLeft(root, "tainted", "maybe-tainted", "missing"));
  if (kind === "deposed") return roots.every((root) => wasLeft(root, "deposed", "tainted", "maybe-tainted"));
  return /^(added|keys|first-apply)$/.test(kind) && roots.every((root) => wasLeft(root, "missing"));
}

function afterApply(stack: Stack, applied: Stack): Stack {
  const unfinished = groupBy(
    applied.instances.filter(({ outcome, detail }) => detail.applied && outcome !== "done"),
    ({ address }) => address,
  );
  const instances = stack.instances.map((instance) =>
    isChange(instance) && unfinished.has(instance.address)
      ? { ...instance, detail: { ...instance.detail, finishesApply: true as const } }
      : instance,
  );
  const causes = stack.causes.map((cause): Cause => {
    const finishes = cause.roots.length > 0 && cause.roots.every((root) => unfinished.has(root));
    if (!finishes) return cause;
    // The lines behind it are those of the plan that failed, so "not from this change" would be wrong.
    const edited = cause.edited?.length === 0 ? null : cause.edited;
    return {
      ...cause,
      edited,
      detail: { ...cause.detail, failedApply: isLeftOver(cause, unfinished) ? "left" : "repeated" },
    };
  });
  const finished = new Set(instances.flatMap(({ address, detail }) => (detail.finishesApply ? address : [])));
  const dropped = [...unfinished.keys()].filter((address) => !finished.has(address));
  return { ...stack, instances, causes, detail: { ...stack.detail, earlierApply: { dropped } } };
}

/** A value that an apply set, and that the next plan sets again from the same old value, is one that the cloud does not keep. */
function withRepeats(stack: Stack, applied: Stack): Stack {
  const changeOf = ({ address, action, detail }: Instance): string =>
    JSON.stringify([address, action, detail.before, detail.after]);
  const done = new Set(
    applied.instances.filter(({ outcome, action }) => outcome === "done" && action === "update").map(changeOf),
  );
  const repeated = new Set(
    stack.instances.filter((one) => one.action === "update" && done.has(changeOf(one))).map(({ address }) => address),
  );
  const isRepeated = ({ roots, detail }: Cause): boolean =>
    /^(value|unset|drift)$/.test(detail.kind) && roots.length > 0 && roots.every((root) => repeated.has(root));
  const causes = stack.causes.map(
    (cause): Cause =>
      isRepeated(cause) ? { ...cause, detail: { ...cause.detail, diagnosis: { kind: "never-kept" } } } : cause,
  );
  return { ...stack, causes };
}

/** Marks the changes of a plan that finish an earlier plan whose apply did not succeed, or that come back after it. */
export function afterFailedApply(review: Review, earlier: Review): Review {
  const namesIn = ({ stacks }: Review): string[] => stacks.map(({ detail }) => detail.name);
  const matches = matchStacks(namesIn(review), namesIn(earlier));
  const stacks = review.stacks.map((stack, at) => {
    const applied = earlier.stacks[matches[at] ?? -1];
    if (!applied?.detail.apply) return stack;
    return withRepeats(applied.detail.apply.result === "succeeded" ? stack : afterApply(stack, applied), applied);
  });
  return { ...review, stacks };
}
