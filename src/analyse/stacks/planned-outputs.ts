import type { Plan } from "../../model/plan.ts";
import { childOf, type Fields, hasUnknown } from "../../model/value.ts";
import { asPlanned } from "../evaluate/holes.ts";
import { output } from "../evaluate/resolve.ts";
import { NextPlan } from "./forecast/next-plan.ts";
import { couldBecome } from "./values.ts";

/** The state holds no output that is null. */
export function outputValues({ outputs }: Plan, side: "before" | "after"): Fields {
  return Object.fromEntries(outputs.flatMap((one) => (one[side] === null ? [] : [[one.name, one[side]]])));
}

/** The planned outputs, with what can be worked out of the unknown ones: a field that stays as it is forecasts nothing. */
export function plannedOutputs(plan: Plan): Fields {
  const planned = outputValues(plan, "after");
  if (!plan.configuration.fromSource || !hasUnknown(planned)) return planned;
  const { evaluator, tree } = new NextPlan(plan, () => false);
  const entries = Object.keys(planned).map((name) => {
    const value = childOf(planned, name) ?? null;
    const worked = hasUnknown(value) ? asPlanned(output(evaluator, tree.root, name).value) : value;
    return [name, couldBecome(value, worked) ? worked : value];
  });
  return Object.fromEntries(entries);
}
