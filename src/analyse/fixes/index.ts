import type { Inspection } from "../../findings/inspection.ts";
import { groupBy, lazy } from "../../model/collections.ts";
import { type Finding, findingsOfRule, type Rule } from "../../model/finding.ts";
import { type FixKind, isOffered } from "../../model/fix.ts";
import type { Plan } from "../../model/plan.ts";
import type { Stack } from "../../model/review.ts";
import { Predictor } from "../../predict/index.ts";
import { endTheWait } from "./depends-on.ts";
import { countToForEach } from "./for-each.ts";
import { createBeforeDestroy, ignoreChanges, replaceWithParent } from "./lifecycle.ts";
import { movedBlocks } from "./moved.ts";
import { type Patch, patchOf } from "./patch.ts";
import type { Proposal, Proposer } from "./proposal.ts";
import { judge, patchedConfiguration, type Result } from "./trial.ts";

function forRules<Name extends Rule>(propose: Proposer<Name>, ...rules: Name[]) {
  return (inspection: Inspection, findings: Finding[]): Proposal[] => {
    const own = rules.flatMap((rule) => findingsOfRule(findings, rule));
    return own.length > 0 ? propose(inspection, own) : [];
  };
}

const PROPOSERS = [
  forRules(movedBlocks, "missing-moved", "name-clash", "destroy-undoes-create"),
  forRules(countToForEach, "index-shift"),
  forRules(endTheWait, "deferred-cascade"),
  forRules(replaceWithParent, "replaced-parent"),
  forRules(createBeforeDestroy, "destroy-in-use", "name-clash"),
  forRules(ignoreChanges, "always-changes", "drift-reverted"),
];

/** A trial takes about as long as the analysis itself. This many instances and blocks, in all, are tried in passing. */
const WORK_IN_PASSING = 3000;
const MOST_TRIALS_IN_PASSING = 6;

export interface TriedFix extends Result {
  kind: FixKind;
  proposals: Proposal[];
  patch: Patch;
  isChoice: boolean;
}

/** Other root modules may use a module outside the root module's folder, and `git apply` cannot reach it from there. */
const leavesTheFolder = (patch: Patch): boolean => [...patch.keys()].some(({ path }) => path.startsWith("../"));

/** Works out the patches for a plan's findings, and tries them. */
export class Fixer {
  private readonly inspection: Inspection;
  private readonly analyse: (plan: Plan) => Stack;
  private readonly predictor = lazy(() => new Predictor(this.inspection.tree.plan));

  /** `analyse` gives a predicted plan its findings, with their keys unmasked. */
  constructor(inspection: Inspection, analyse: (plan: Plan) => Stack) {
    this.inspection = inspection;
    this.analyse = analyse;
  }

  /** How many trials this plan can have without making its analysis noticeably slower. */
  trialsInPassing(): number {
    const { resources, nodes, plan } = this.inspection.tree;
    // A prediction is made again for every save or keystroke.
    if (plan.prediction) return 0;
    const size = [...nodes.values()].reduce((sum, node) => sum + node.configuration.blocks.length, resources.length);
    return Math.min(MOST_TRIALS_IN_PASSING, Math.floor(WORK_IN_PASSING / size));
  }

  /** The fixes for the worst findings come first, and get the trials. */
  fixesFor(findings: Finding[], trials = Number.POSITIVE_INFINITY): TriedFix[] {
    const { plan } = this.inspection.tree;
    const isPartial = plan.errored || plan.input === "printed-plan" || !!plan.excludes?.length;
    if (!plan.configuration.fromSource || plan.mode !== "normal" || isPartial) return [];
    const ranks = new Map(findings.map((finding, at) => [finding, at]));
    const rank = ({ findings: [first] }: Proposal): number => (first && ranks.get(first)) ?? 0;
    const proposals = PROPOSERS.flatMap((propose) => propose(this.inspection, findings)).sort(
      (a, b) => rank(a) - rank(b),
    );
    const waiting = [...groupBy(proposals, ({ kind, together }) => `${kind} ${together}`).values()];
    const fixes: TriedFix[] = [];
    for (let left = trials, group = waiting.shift(); group; group = waiting.shift()) {
      const fix = this.tryTogether(group, left-- > 0);
      const parts = groupBy(group, (proposal) => proposal.findings.some((finding) => fix?.left?.has(finding)));
      const [failed, others] = [parts.get(true), parts.get(false)];
      if (failed && others) waiting.unshift(others);
      if (fix) fixes.push(failed ? { ...fix, proposals: failed } : fix);
    }
    return fixes;
  }

  /** The offered fixes as one. One that does not go with those before it is left out. */
  combine(fixes: TriedFix[]): { whole?: TriedFix; included: TriedFix[] } {
    const offered = fixes.filter(({ verdict }) => isOffered(verdict));
    const tryAll = (some: TriedFix[]): TriedFix | undefined => {
      const fix = some.length > 1 ? this.tryTogether(some.flatMap(({ proposals }) => proposals)) : some[0];
      return fix && isOffered(fix.verdict) ? fix : undefined;
    };
    let whole = tryAll(offered);
    if (whole) return { whole, included: offered };
    const included: TriedFix[] = [];
    for (const fix of offered) {
      const wider = tryAll([...included, fix]);
      if (wider) included.push(fix);
      whole = wider ?? whole;
    }
    return { whole, included };
  }

  /** Undefined if the edits cannot be written. */
  tryTogether(proposals: Proposal[], isTried = true): TriedFix | undefined {
    const [first] = proposals;
    const patch = patchOf(proposals.flatMap(({ edits }) => edits));
    if (!first || !patch) return undefined;
    const isChoice = proposals.some((proposal) => proposal.isChoice) || leavesTheFolder(patch);
    const fix = { kind: first.kind, proposals, patch, isChoice };
    if (!isTried) return { ...fix, verdict: "not-tried" };
    const { tree, stack } = this.inspection;
    const configuration = patchedConfiguration(tree.plan.configuration, patch);
    if (!configuration) return undefined;
    const predictor = this.predictor();
    const plan = predictor
      .predict({ ...predictor.baseline.scenario, configuration, targets: tree.plan.targets })
      .plan();
    return { ...fix, ...judge({ plan: tree.plan, stack }, { plan, stack: this.analyse(plan) }, proposals) };
  }
}
