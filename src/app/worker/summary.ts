import type { Plan } from "../../model/plan.ts";
import type { Instance, Stack } from "../../model/review.ts";
import type { Opened } from "../../open/index.ts";
import { actionRank, destroys, shownAction } from "../../query/actions.ts";
import { actionCounts } from "../../query/search.ts";
import type { Overview } from "../../report/answers.ts";
import { planLine } from "../../report/overview/plan-line.ts";
import { plainText } from "../../report/phrase.ts";
import { absenceOf } from "../../report/sentences/absence.ts";
import { lensesFor } from "../lenses/index.ts";
import type { StackSummary, Summary } from "./protocol.ts";

function nameOf({ address, deposed }: Instance): string {
  return deposed ? `${address} (deposed ${deposed})` : address;
}

/** What to show first: what failed in apply, else news since the earlier plan, a dangerous destroy or the worst change. */
function firstSelection({ instances }: Stack, { findings, causes }: Overview): number | undefined {
  const action = (position: number): string => shownAction(instances[position] as Instance);
  const worst = (positions: number[]): number | undefined =>
    positions.sort((a, b) => actionRank(action(a)) - actionRank(action(b)))[0];
  const dangers = findings.filter(({ severity, accepted }) => severity === "danger" && !accepted);
  return (
    worst([...instances.keys()].filter((position) => instances[position]?.outcome === "failed")) ??
    worst([...instances.keys()].filter((position) => instances[position]?.detail.novelty)) ??
    dangers.flatMap((finding) => finding.instances).find((position) => destroys(action(position))) ??
    worst(causes.flatMap(({ rows }) => rows[0]?.instances[0] ?? []))
  );
}

function sourceOf(plan: Plan | undefined): StackSummary["source"] {
  if (plan?.input === "state") return plan.folder && "editable";
  if (!plan?.configuration.fromSource) return undefined;
  return plan.input === "printed-plan" ? "read-only" : "editable";
}

export function summariseStack(
  { review, origins }: Opened,
  index: number,
  overviewOf: (stack: Stack) => Overview,
): StackSummary {
  const stack = review.stacks[index] as Stack;
  const overview = overviewOf(stack);
  return {
    index,
    name: stack.detail.name,
    label: overview.label,
    planLine: stack.detail.input === "state" ? undefined : planLine(stack),
    counts: actionCounts(stack).filter(({ action }) => action !== "no-op" && action !== "open"),
    lenses: lensesFor(stack).map(({ id, name, empty, count }) => ({
      id,
      name,
      empty: plainText(absenceOf(stack, empty).text),
      count: count(stack),
    })),
    names: stack.instances.map(nameOf),
    firstSelection: firstSelection(stack, overview),
    source: sourceOf(origins[index]?.plan),
    isPredicted: stack.predicted,
    unsure: new Set(stack.predicted && [...stack.instances.keys()].filter((at) => stack.instances[at]?.sure === false)),
  };
}

export function summarise(opened: Opened, overviewOf: (stack: Stack) => Overview): Summary {
  const { review, view, canReveal } = opened;
  const stacks = review.stacks.map((_, index) => summariseStack(opened, index, overviewOf));
  return { stacks, canReveal, view: view?.toString() ?? "" };
}
