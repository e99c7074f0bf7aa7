import type { FoundCause } from "../../explain/causes/index.ts";
import type { Reason } from "../../explain/reasons/reason.ts";
import type { Tracing } from "../../explain/reasons/tracing.ts";
import { targetingOf } from "../../explain/targeting.ts";
import { readsPreviousState } from "../../language/dependencies/recorded.ts";
import { isManaged, type ModuleTree } from "../../language/module-tree.ts";
import { sortedRecord } from "../../model/collections.ts";
import { printedIn } from "../../model/printable/instances.ts";
import { Vocabulary } from "../../model/printable/words.ts";
import type { Instance, Stack } from "../../model/review.ts";
import { type Evidence, weakest } from "../../model/review-parts.ts";
import type { Masker } from "../../secrets/masker.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import type { SourceSecrets } from "../../secrets/source.ts";
import { Causes } from "./causes.ts";
import { idleEditsOf } from "./edits.ts";
import { Excerpts } from "./excerpts.ts";
import { objectPrintsOf } from "./fingerprint.ts";
import { Instances, type OptionalParts } from "./instances.ts";
import { Links } from "./links.ts";
import { OutputOrigins } from "./output-origins.ts";
import { blocksOf, configurationOf, modulesOf, outputsOf, unitFilesOf } from "./structure.ts";

export interface AssemblyOptions extends OptionalParts {
  /** Finds where the changes to outputs start, for the other stacks of a review. */
  outputOrigins?: boolean;
}

/** What the earlier stages have found, still with raw values. */
export interface Analysis {
  tracing: Tracing;
  reasons: Reason[];
  found: FoundCause[];
  secrets: Secrets;
  sourceSecrets: SourceSecrets;
  masker: Masker;
}

function summaryOf({ resources }: ModuleTree): Stack["summary"] {
  const count = (...actions: string[]): number =>
    resources.filter((resource) => isManaged(resource) && actions.includes(resource.instance.action)).length;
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

/** Writes an analysis down as a stack, every value through the masker. It has no findings yet. */
export function assembleStack(analysis: Analysis, { outputOrigins, ...parts }: AssemblyOptions): Stack {
  const { tracing, reasons, found, secrets, sourceSecrets, masker } = analysis;
  const { tree, dependencies } = tracing;
  const { plan } = tree;
  const describer = new Instances(tracing, secrets, masker, parts);
  const instances = tree.resources.map((resource) => describer.describe(resource));
  const excerpts = new Excerpts(sourceSecrets, masker);
  const links = new Links(secrets, masker, excerpts, sourceSecrets.flow);
  const outputs = outputsOf(tracing, masker, links);
  const masked = masker.count;
  sourceSecrets.printed = new Vocabulary(() => printedIn(instances, outputs));
  for (const reason of reasons) links.add(reason);
  const causeDescriber = new Causes(tracing, secrets, sourceSecrets, masker, excerpts);
  const causes = found.map((cause) => {
    const described = causeDescriber.describe(cause);
    attachCause(described.id, cause, instances, links);
    return described;
  });

  const { idleEdits, otherEdits } = tracing.proof ? idleEditsOf(tracing.proof, causeDescriber.usedEdits, excerpts) : {};

  const stack: Stack = {
    summary: summaryOf(tree),
    instances,
    causes,
    dependencies: sortedRecord(dependencies.direct),
    targeting: targetingOf(tracing),
    findings: [],
    idleEdits,
    ...(plan.prediction && { predicted: true, undecided: plan.prediction.undecided }),
    detail: {
      prediction: plan.prediction && { from: plan.prediction.from, failures: plan.prediction.failures },
      name: plan.name,
      root: typeof plan.earlier === "object" ? plan.earlier.root : undefined,
      input: plan.input,
      tool: plan.tool,
      version: plan.version,
      mode: plan.mode,
      plannedAt: Date.parse(plan.plannedAt ?? "") || undefined,
      objectPrints: objectPrintsOf(tree, secrets),
      configuration: configurationOf(tree),
      errored: plan.errored || undefined,
      incomplete: plan.complete === false || undefined,
      gap: plan.gap && masker.text(plan.gap),
      hasAppliedDependencies: readsPreviousState(tree) || undefined,
      problems: plan.problems.map(({ message }) => masker.text(message)),
      masked,
      links: links.links,
      sources: links.sources,
      routes: links.routes,
      blocks: blocksOf(tracing, excerpts, new Set(reasons.map((reason) => reason.to.block))),
      modules: modulesOf(tree, excerpts),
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
  if (plan.folder?.unit) stack.detail.unitFiles = unitFilesOf(plan.folder.unit, stack);
  describer.onDemand?.countIn(stack.detail);
  return stack;
}
