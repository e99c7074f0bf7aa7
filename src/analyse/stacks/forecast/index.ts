// Predicts the plan that a stack will make once the stacks that it reads are applied.

import { plannedRevision } from "../../../language/revision/index.ts";
import { constantExpression } from "../../../model/constants.ts";
import { differingPaths } from "../../../model/differing.ts";
import type { Finding } from "../../../model/finding.ts";
import { type Forecast, NOT_JOINED } from "../../../model/forecast.ts";
import type { Plan } from "../../../model/plan.ts";
import type { Stack } from "../../../model/review.ts";
import { UNKNOWN, type Value } from "../../../model/value.ts";
import { Predictor, type Scenario } from "../../../predict/index.ts";
import type { Analysis } from "../../assemble/stack.ts";
import type { Join } from "../join/join.ts";
import type { ExportedObject, Member } from "../member.ts";
import { asApplied } from "./as-applied.ts";
import { Changes } from "./changes.ts";
import { Influences } from "./influences.ts";
import type { UnitInputs } from "./unit-inputs.ts";
import { resultAhead } from "./upstream-values.ts";

export type AnalyseNext = (plan: Plan, extend: (stack: Stack, analysis: Analysis) => void) => Stack;

/** A stack with the places where it reads others. */
interface Reader {
  member: Member;
  plan: Plan;
  joins: Join[];
  inputs?: UnitInputs;
  /** Those of its own that other stacks look up. */
  objects: ExportedObject[];
}

export interface Outlook {
  instances: Forecast[];
  /** What changes only if an update turns out to be a replacement. */
  mayFollow: Forecast[];
  outputs: Forecast[];
  /** All of it follows only then. */
  isSpeculative: boolean;
  /** Those of the next plan. */
  findings: Finding[];
  /** The stacks that its changes come from directly. */
  upstreams: Member[];
}

function nextPlan(
  { member, plan }: Reader,
  results: Map<string, Value>,
  variables: Map<string, Value | undefined>,
): Plan {
  const applied = asApplied(plan, member.outputs.after);
  const { configuration, folder, lockFile } = applied;
  const given = new Map(Array.from(variables, ([name, value = UNKNOWN]) => [name, constantExpression(value)]));
  const assignmentOf: Scenario["assignmentOf"] = (name) =>
    given.get(name) ?? plannedRevision(applied).assignmentOf(name);
  return new Predictor(applied).predict({ configuration, folder, lockFile, assignmentOf, results }).plan();
}

/** Undefined if nothing that the stack reads will change. */
export function forecast(reader: Reader, analyse: AnalyseNext): Outlook | undefined {
  const { member, joins, inputs, objects } = reader;
  const reads = joins.flatMap((join) => (join.data ? [{ join, result: resultAhead(join) }] : []));
  const changing = reads.filter(({ join, result }) => differingPaths(join.data?.after, result).length > 0);
  const variables = inputs?.ahead() ?? new Map<string, Value | undefined>();
  if (changing.length + variables.size === 0) return undefined;
  const results = new Map(changing.filter(({ result }) => result).map(({ join, result }) => [join.name, result]));
  let raw = { isSpeculative: false, upstreams: [] as Member[] };
  const next = analyse(nextPlan(reader, results, variables), (stack, analysis) => {
    const changes = new Changes(member, stack, analysis, new Influences(joins, inputs, new Set(variables.keys())));
    for (const { join, result } of changing) if (result === null) changes.addMissing(join);
    for (const [name, value] of variables) if (value === undefined) changes.addFailingInput(name);
    changes.passOn(objects);
    raw = { isSpeculative: changes.areSpeculative(), upstreams: changes.upstreams() };
    // As a part of the stack, the forecast gets the last step of its masking too.
    stack.forecast = changes.listed(false);
    stack.detail.joined = {
      ...NOT_JOINED,
      mayFollow: changes.listed(true),
      outputs: changes.outputs.map(({ shown }) => shown),
    };
    stack.detail.excerpts = changes.writer.excerpts.list;
  });
  const { mayFollow, outputs } = next.detail.joined ?? NOT_JOINED;
  member.stack.detail.excerpts.push(...next.detail.excerpts);
  return { ...raw, instances: next.forecast ?? [], mayFollow, outputs, findings: next.findings };
}
