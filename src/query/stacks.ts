import type { Cause, CauseKind } from "../model/cause.ts";
import { groupBy, unique } from "../model/collections.ts";
import type { Severity } from "../model/finding.ts";
import type { Review, Stack } from "../model/review.ts";
import { destroys, isChange } from "./actions.ts";
import { coverageOf } from "./coverage.ts";

/** These kinds of cause concern one real object. The same address in another stack is another object. */
const OWN_KINDS: ReadonlySet<CauseKind> = new Set(["drift", "tainted", "deposed", "requested", "unexplained"]);

export function openFindings(stack: Stack, severity: Severity): number {
  return stack.findings.filter((finding) => finding.severity === severity && !finding.detail.accepted).length;
}

/** Whether a reader can skip it: a complete plan with no changes, drift, errors or findings. */
export function isQuiet(stack: Stack): boolean {
  const { outputs, invocations, checks, comparison } = stack.detail;
  if (coverageOf(stack).configuration || stack.detail.apply?.result === "failed" || comparison?.gone.length)
    return false;
  return (
    stack.findings.length + invocations.length === 0 &&
    outputs.every(({ action }) => action === "no-op") &&
    checks.every(({ status }) => status === "pass") &&
    !stack.instances.some((instance) => isChange(instance) || instance.detail.drift)
  );
}

/** One mistake may raise a finding on each of many instances, so rules are counted. */
function rulesBroken({ findings }: Stack, severity: Severity): number {
  return unique(findings.filter((one) => one.severity === severity && !one.detail.accepted).map(({ rule }) => rule))
    .length;
}

function harmOf(stack: Stack): number[] {
  return [
    stack.detail.errored || stack.detail.gap || stack.detail.apply?.result === "failed" ? 1 : 0,
    rulesBroken(stack, "danger"),
    stack.instances.filter(({ action }) => destroys(action)).length,
    rulesBroken(stack, "warning"),
    stack.instances.filter(isChange).length,
  ];
}

/** The stacks' positions: failed plans, then by dangers, destroys, warnings and changes. */
export function worstFirst({ stacks }: Review): number[] {
  return stacks
    .map((stack, position) => ({ position, harm: harmOf(stack) }))
    .sort((a, b) => a.harm.map((amount, at) => (b.harm[at] ?? 0) - amount).find(Boolean) ?? 0)
    .map(({ position }) => position);
}

export interface CauseInStack {
  stack: number;
  cause: Cause;
}

/** Causes that two or more stacks have: the same name in the same place, giving the same value. Worst stack first. */
export function causesAcross(review: Review): CauseInStack[][] {
  const all = worstFirst(review).flatMap((stack) =>
    (review.stacks[stack]?.causes ?? [])
      .filter(({ detail }) => !OWN_KINDS.has(detail.kind))
      .map((cause) => ({ stack, cause })),
  );
  const alike = groupBy(all, ({ stack, cause: { detail, edited } }) =>
    // A line that several Terragrunt units read may reach each under another name.
    edited?.some(({ file }) => file.endsWith(".hcl")) && review.stacks[stack]?.detail.root !== undefined
      ? JSON.stringify(edited)
      : JSON.stringify([detail.kind, detail.name, detail.owner, detail.after, edited && edited.length > 0]),
  );
  return [...alike.values()].filter((group) => group.some(({ stack }) => stack !== group[0]?.stack));
}
