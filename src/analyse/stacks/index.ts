import { groupBy, unique } from "../../model/collections.ts";
import { type Severity, SeveritySchema } from "../../model/finding.ts";
import { NOT_JOINED, type StackRead } from "../../model/forecast.ts";
import { overlaps } from "../../model/path.ts";
import type { Plan } from "../../model/plan.ts";
import type { Stack } from "../../model/review.ts";
import { UNIT_FILE } from "../../read/source/terragrunt.ts";
import { causesFromUpstream } from "./applied.ts";
import { doubtCausesFromUpstream, dropIdleEditsBehind } from "./edits.ts";
import { mockFinding, upstreamFindings } from "./findings.ts";
import { type AnalyseNext, forecast, type Outlook } from "./forecast/index.ts";
import { UnitInputs } from "./forecast/unit-inputs.ts";
import { secretPathsRead } from "./forecast/upstream-values.ts";
import { outputsUsed } from "./forecast/used.ts";
import { joinsAmong } from "./join/index.ts";
import type { Join } from "./join/join.ts";
import { type ExportedObject, type Location, type Member, memberOf, secretOutputsOf } from "./member.ts";
import { nameApart } from "./names.ts";

export type { Location } from "./member.ts";

interface Analysers {
  /** For a plan that turns out to hold another stack's secrets. */
  again(plan: Plan): Stack;
  next: AnalyseNext;
}

/** A finding names the stacks to apply first. Of a longer chain it names the last ones. */
const MAX_WAITED_FOR = 10;

function readOf({ name, upstream, evidence, object, candidates, isCycle }: Join, outputs: string[] = []): StackRead {
  const problem = candidates ? "ambiguous" : !upstream ? "missing" : isCycle ? "cycle" : undefined;
  const names = candidates?.map(({ stack }) => stack.detail.name);
  return {
    name,
    stack: upstream?.stack.detail.name,
    evidence,
    outputs,
    object: object?.address,
    problem,
    candidates: names,
  };
}

function stacksWaitedFor({ upstreams }: Outlook): Member[] {
  return unique(upstreams.flatMap((upstream) => [...upstream.waitsFor, upstream])).slice(-MAX_WAITED_FOR);
}

/** Marks in a plan what it has of other stacks' secrets. Returns whether there is any. */
function markSecretsRead(plan: Plan, joins: Join[], inputs: UnitInputs | undefined): boolean {
  plan.sensitiveResults = joins.flatMap((join) =>
    join.data ? secretPathsRead(join).map((path) => ({ address: join.name, path })) : [],
  );
  const variables = (inputs?.uses ?? [])
    .filter(({ join, path }) => join.upstream?.outputs.secretPaths.some((secret) => overlaps(secret, path)))
    .flatMap(({ variable }) => plan.configuration.variables.get(variable) ?? [])
    .filter(({ sensitive }) => !sensitive);
  for (const declared of variables) declared.sensitive = true;
  return plan.sensitiveResults.length + variables.length > 0;
}

/** Joins the stacks of a review, and forecasts what each will plan once the stacks that it reads are applied. */
export class StackJoiner {
  private readonly members: Member[] = [];
  /** Not yet made a member, since a plan that stays alone needs none of that work. */
  private latest?: Parameters<typeof memberOf>;
  private readonly analysers: Analysers;

  constructor(analysers: Analysers) {
    this.analysers = analysers;
  }

  /** The parser must be loaded if a Terragrunt file lies at the location. */
  add(plan: Plan, stack: Stack, location: Location): void {
    const previous = this.latest;
    this.latest = [plan, stack, location];
    if (previous) this.members.push(memberOf(...previous));
  }

  /** Adds the reads, the forecast and its findings to the stacks. */
  join(): void {
    const { members, latest } = this;
    // Of a plan that stands alone there is only one thing to say: that it was made from mocks.
    if (!latest || (members.length === 0 && !latest[2].files?.read(UNIT_FILE))) return;
    members.push(memberOf(...latest));
    nameApart(members.map(({ stack }) => stack));
    const all = joinsAmong(members);
    const lookups = groupBy([...all.values()].flat(), ({ upstream }) => upstream);
    for (const [member, joins] of all) {
      const objects = unique(lookups.get(member)?.flatMap(({ object }) => object ?? []) ?? []);
      if (member.plan && joins.length > 0) this.joinOne(member, member.plan, joins, objects);
      else if (!lookups.has(member)) delete member.stack.detail.joined;
      member.plan = undefined;
    }
  }

  private joinOne(member: Member, plan: Plan, joins: Join[], objects: ExportedObject[]): void {
    const { stack, unit } = member;
    const inputs =
      unit &&
      new UnitInputs(
        unit,
        joins.filter(({ data }) => !data),
        plan,
      );
    if (markSecretsRead(plan, joins, inputs)) {
      const again = this.analysers.again(plan);
      Object.assign(stack, again, { detail: { ...again.detail, name: stack.detail.name } });
      member.outputs.secretPaths.push(...secretOutputsOf(stack));
    }
    // The Review's own spelling of an address has no secret in its key.
    const shownAt = new Map(plan.instances.map((instance, at) => [instance, stack.instances[at]?.address]));
    const shownRead = (join: Join, outputs?: string[]): StackRead =>
      readOf({ ...join, name: (join.data && shownAt.get(join.data)) ?? join.name }, outputs);
    const findings = (inputs?.mocked ?? []).map(mockFinding);
    const isJoined = joins.some(({ upstream }) => upstream);
    const outlook = isJoined ? forecast({ member, plan, joins, inputs, objects }, this.analysers.next) : undefined;
    const used = isJoined ? outputsUsed(plan, joins, inputs) : undefined;
    const joined = {
      ...NOT_JOINED,
      ...stack.detail.joined,
      reads: joins.map((join) => shownRead(join, used?.get(join))),
    };
    if (this.members.length > 1) stack.detail.joined = joined;
    if (used) {
      stack.forecast = outlook?.instances ?? [];
      joined.causes = causesFromUpstream(stack, joins, inputs?.uses ?? []);
      doubtCausesFromUpstream(stack);
      for (const [{ upstream }, outputs] of used) if (upstream) dropIdleEditsBehind(upstream.stack, outputs);
    }
    if (outlook) {
      member.waitsFor = stacksWaitedFor(outlook).filter((other) => other !== member);
      joined.mayFollow = outlook.mayFollow;
      joined.outputs = outlook.outputs;
      findings.push(...upstreamFindings(member, outlook, joins));
    }
    const rank = (severity: Severity): number => SeveritySchema.options.indexOf(severity);
    stack.findings = [...findings, ...stack.findings].sort((a, b) => rank(a.severity) - rank(b.severity));
  }
}
