import type { Plan } from "../model/plan.ts";
import type { Instance, Stack } from "../model/review.ts";
import { type Evidence, weakest } from "../model/review-parts.ts";
import { Causes, mostDestructiveFirst } from "./assemble/causes.ts";
import { idleEditsOf } from "./assemble/edits.ts";
import { Excerpts } from "./assemble/excerpts.ts";
import { objectPrintsOf } from "./assemble/fingerprint.ts";
import { Instances, type OptionalParts } from "./assemble/instances.ts";
import { Links } from "./assemble/links.ts";
import { blocksOf, configurationOf, modulesOf, outputsOf, sortedRecord } from "./assemble/structure.ts";
import { type FoundCause, findCauses } from "./causes/index.ts";
import { Dependencies } from "./dependencies/index.ts";
import { readsPreviousState } from "./dependencies/recorded.ts";
import { Estate, isManaged } from "./estate.ts";
import { findingsOf, Inspection, uncheckedRules } from "./findings/index.ts";
import { completePrintedPlan } from "./printed/complete.ts";
import { withPrintedDoubts } from "./printed/doubts.ts";
import { withoutSecretKeys } from "./secrets/addresses.ts";
import { DeclaredSecrets } from "./secrets/declared.ts";
import { Masker } from "./secrets/masker.ts";
import { addOtherSources } from "./secrets/other-sources.ts";
import { Secrets } from "./secrets/secrets.ts";
import { SourceSecrets } from "./secrets/source.ts";
import { OutputOrigins } from "./stacks/output-origins.ts";
import { targetingOf } from "./targeting.ts";
import { traceAll } from "./trace/index.ts";
import { Tracing } from "./trace/tracing.ts";

export type { OptionalParts };

export interface AnalyseOptions extends OptionalParts {
  /** Given a function that takes the plan's secrets out of any other text, such as an error of its apply. */
  onMasker?(mask: (text: string) => string): void;
  /** Finds where the changes to outputs start, for the other stacks of a review. */
  outputOrigins?: boolean;
}

function summaryOf({ subjects }: Estate): Stack["summary"] {
  const count = (...actions: string[]): number =>
    subjects.filter((subject) => isManaged(subject) && actions.includes(subject.instance.action)).length;
  return {
    add: count("create", "replace", "create,forget", "forget,create"),
    change: count("update"),
    destroy: count("delete", "replace"),
  };
}

/** An instance is as sure of a cause as the surest way there, and as sure in all as its least sure cause. */
function attachCause(id: string, { arrivals }: FoundCause, instances: Instance[], links: Links): void {
  const surest = new Map<number, Evidence>();
  for (const [reason, { previous, evidence }] of arrivals) {
    links.connect(id, reason, previous);
    if (!surest.has(reason.to.index)) surest.set(reason.to.index, evidence);
  }
  for (const [index, evidence] of surest) {
    const instance = instances[index];
    if (!instance) continue;
    instance.causes.push(id);
    instance.evidence = weakest(instance.evidence ?? evidence, evidence);
  }
}

/** Turns a Plan, with its raw values, into a stack of a Review, with no secret in it. */
export function analyse(plan: Plan, { onMasker, outputOrigins, ...parts }: AnalyseOptions = {}): Stack {
  completePrintedPlan(plan);
  const estate = new Estate(plan);
  const dependencies = new Dependencies(estate);
  const secrets = new Secrets(estate);
  new DeclaredSecrets(estate, secrets).collect(dependencies);
  const sourceSecrets = new SourceSecrets(estate, secrets);
  const tracing = new Tracing(estate, dependencies, (subject, path) => secrets.touches(subject, path));
  const reasons = withPrintedDoubts(estate, traceAll(tracing));
  const found = mostDestructiveFirst(findCauses(tracing, reasons));
  addOtherSources(sourceSecrets, tracing);

  const masker = new Masker(secrets.scrubber);
  onMasker?.(masker.text.bind(masker));
  const describer = new Instances(tracing, secrets, masker, parts);
  const instances = estate.subjects.map((subject) => describer.describe(subject));
  const excerpts = new Excerpts(sourceSecrets, masker);
  const links = new Links(secrets, masker, excerpts, sourceSecrets.flow);
  const outputs = outputsOf(tracing, masker, links);
  const masked = masker.count;
  for (const reason of reasons) links.add(reason);
  const causeDescriber = new Causes(tracing, secrets, sourceSecrets, masker, excerpts);
  const causes = found.map((cause) => {
    const described = causeDescriber.describe(cause);
    attachCause(described.id, cause, instances, links);
    return described;
  });

  const { idleEdits, otherEdits } = tracing.proof ? idleEditsOf(tracing.proof, causeDescriber.usedEdits, excerpts) : {};

  const stack: Stack = {
    summary: summaryOf(estate),
    instances,
    causes,
    dependencies: sortedRecord(dependencies.direct),
    targeting: targetingOf(tracing),
    findings: [],
    idleEdits,
    detail: {
      name: plan.name,
      input: plan.input,
      tool: plan.tool,
      version: plan.version,
      mode: plan.mode,
      plannedAt: Date.parse(plan.plannedAt ?? "") || undefined,
      objectPrints: objectPrintsOf(estate, secrets),
      configuration: configurationOf(estate),
      errored: plan.errored || undefined,
      incomplete: plan.complete === false || undefined,
      gap: plan.gap && masker.text(plan.gap),
      hasAppliedDependencies: readsPreviousState(estate) || undefined,
      problems: plan.problems.map(({ message }) => masker.text(message)),
      masked,
      links: links.links,
      sources: links.sources,
      routes: links.routes,
      blocks: blocksOf(tracing, excerpts, new Set(reasons.map((reason) => reason.to.block))),
      modules: modulesOf(estate, excerpts),
      excerpts: excerpts.list,
      outputs,
      joined: outputOrigins ? new OutputOrigins(tracing, secrets, masker, excerpts).of(outputs) : undefined,
      otherEdits,
      checks: plan.checks.map(({ address, status, messages }) => ({
        address,
        status,
        messages: messages.map((text) => masker.text(text)),
      })),
      postponed: plan.postponed,
      invocations: plan.invocations,
      uncheckedRules: [],
    },
  };
  const inspection = new Inspection(tracing, reasons, stack, ({ block }, path) =>
    masker.safePath(path, secrets.placesOf(block)),
  );
  stack.findings = findingsOf(inspection);
  stack.detail.uncheckedRules = uncheckedRules(inspection, stack.detail.configuration);
  return withoutSecretKeys(stack, estate, secrets.scrubber);
}
