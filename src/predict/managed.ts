// What Terraform would plan for one managed instance that the configuration asks for.

import { hasMark, Mark } from "../language/evaluate/term.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import { ignoredPart, type ResourceBlock } from "../model/configuration.ts";
import { overlaps, type Path } from "../model/path.ts";
import type { PlannedInstance } from "../model/plan.ts";
import type { Doubt } from "../model/prediction.ts";
import { childOf, isEmpty, sameValue, type Value } from "../model/value.ts";
import { isDue } from "./clock.ts";
import { type Compared, compareWithPrior, NO_FACTS, type Subject, subjectOf } from "./differences.ts";
import { Evidence } from "./evidence.ts";
import { copyOf, instanceOf, unchanged } from "./instance.ts";
import type { Prediction } from "./prediction.ts";
import type { PriorObject } from "./prior.ts";
import type { Difference } from "./provider/propose.ts";
import { triggerOf } from "./triggers.ts";
import { newValues, updatedValues } from "./values.ts";
import { verdictOn } from "./verdict.ts";

const FORCED = /^replace_(because_tainted|by_request|by_triggers)$/;

const possibly = (doubt: Doubt, effect?: Difference["effect"], path: Path = []): Difference => ({
  path,
  value: null,
  effect,
  doubt,
  isUnlikely: true,
});

/** A value that only becomes sensitive, or stops being so, is an update too. */
function sensitivityDifferences({ given, facts }: Subject, prior: PlannedInstance, evidence?: Evidence): Difference[] {
  return [...given.terms].flatMap(([name, term]) => {
    const attribute = facts.attributes[name];
    if (attribute?.sensitive || attribute?.writeOnly || isEmpty(childOf(prior.before, name))) return [];
    const earlier = evidence?.given.terms.get(name);
    const was = earlier
      ? hasMark(earlier, Mark.sensitive)
      : prior.sensitiveBefore.some((path) => overlaps(path, [name]));
    // A nested block may be marked for an attribute that the schema calls sensitive.
    if (was === hasMark(term, Mark.sensitive) || (was && !earlier && !attribute?.type)) return [];
    return [{ ...possibly({ kind: "sensitivity" }, "update", [name]), isUnlikely: !earlier && was }];
  });
}

/** An argument that the real plan had, and for which there are no facts to say what its absence does. */
function droppedArguments({ given, facts }: Subject, evidence?: Evidence): Difference[] {
  const dropped = [...(evidence?.edited ?? [])].filter(
    (name) => evidence?.given.terms.has(name) && !facts.attributes[name],
  );
  return dropped.flatMap((name) =>
    (childOf(given.values, name) ?? null) === null ? [{ path: [name], value: null, effect: undefined }] : [],
  );
}

class ManagedInstance {
  private readonly prediction: Prediction;
  private readonly resource: ResourceInstance;
  private readonly subject: Subject;
  private readonly evidence?: Evidence;

  constructor(prediction: Prediction, resource: ResourceInstance, subject: Subject, real?: ResourceInstance) {
    this.prediction = prediction;
    this.resource = resource;
    this.subject = subject;
    if (prediction.baseline.isEvidence(real) && real.instance.type === subject.identity.type)
      this.evidence = new Evidence(real, resource, subject.given, prediction.sinceBaseline);
    for (const argument of this.evidence?.edited ?? []) {
      const isHidden =
        subject.facts.attributes[argument]?.writeOnly || subject.given.terms.get(argument)?.known === false;
      const counts = real?.instance.action !== "no-op" && ignoredPart(subject.declaration, [argument]) !== "all";
      if (isHidden && counts) prediction.unprinted.push({ address: subject.identity.address, argument });
    }
  }

  created(): PlannedInstance {
    const { instance, edited } = this.evidence ?? {};
    if (instance?.action === "create" && edited?.size === 0) return instance;
    return instanceOf(this.subject.identity, { action: "create", drift: instance?.drift, ...newValues(this.subject) });
  }

  changed(source: ResourceInstance, movedFrom: string | undefined): PlannedInstance {
    const { prediction, resource, subject, evidence } = this;
    const { identity } = subject;
    const prior = source.instance;
    const trigger = triggerOf(prediction.evaluator, resource);
    const forced = prediction.baseline.isTainted(source)
      ? "replace_because_tainted"
      : prediction.isRequested(identity.address)
        ? "replace_by_request"
        : trigger.fires
          ? "replace_by_triggers"
          : undefined;
    const unsureOf = [
      trigger.doubt,
      prediction.providers.doubtOf(resource, subject.given, evidence),
      prior.type !== identity.type && { kind: "provider" as const },
    ];
    const doubts = unsureOf.flatMap((doubt) => (doubt ? [possibly(doubt)] : []));
    const createsFirst = prediction.createsFirst.has(resource.block) || undefined;
    const isReal = prediction.baseline.plan.input !== "state" && doubts.length === 0;
    if (isReal && evidence?.edited.size === 0 && this.isIgnoredAlike() && forced === prior.reason?.match(FORCED)?.[0]) {
      const order = prior.action === "replace" ? createsFirst : undefined;
      const isSame =
        prior.address === identity.address && prior.movedFrom === movedFrom && prior.createsFirst === order;
      return isSame ? prior : copyOf(prior, { ...identity, movedFrom, createsFirst: order });
    }
    const compared = this.compared(prior);
    compared.differences.push(...doubts);
    const verdict = verdictOn(compared.differences);
    const start = { ...unchanged(prior), movedFrom, imported: prior.imported };
    if (!forced && verdict.action !== "replace") {
      const planned = (name: string): Value | undefined =>
        evidence && prior.action === "update" && !evidence.edited.has(name) ? childOf(prior.after, name) : undefined;
      const values = updatedValues(subject, prior, compared, verdict, planned);
      return instanceOf(identity, { ...start, action: verdict.action, doubt: verdict.doubt, ...values });
    }
    const isSure = (forced && !(forced === "replace_by_triggers" && trigger.doubt)) || verdict.least === "replace";
    const values = newValues(subject, prior);
    const computed = Object.keys(values.after ?? {}).filter((name) => !subject.given.terms.has(name));
    return instanceOf(identity, {
      ...start,
      ...values,
      action: "replace",
      createsFirst,
      reason: forced ?? "replace_because_cannot_update",
      replacePaths: forced === "replace_because_tainted" ? [] : verdict.replacePaths,
      ...(!isSure && { doubt: verdict.doubt, unsure: new Set([...computed, ...(values.unsure ?? [])]) }),
    });
  }

  private isIgnoredAlike(): boolean {
    const ignored = (block?: ResourceBlock): Value => (block?.ignoreChanges ?? []) as Value;
    return sameValue(ignored(this.subject.declaration), ignored(this.evidence?.resource.declaration));
  }

  private compared(prior: PlannedInstance): Compared {
    const { subject, prediction } = this;
    const { baseline, providers } = prediction;
    const { proposed, differences } = compareWithPrior(subject, prior.before);
    const declaration = this.evidence?.resource.declaration;
    const needsCheck = differences.length > 0 || prior.action !== "no-op" || !!this.evidence?.edited.size;
    const then =
      this.evidence && declaration && needsCheck
        ? compareWithPrior(subjectOf(subject.identity, declaration, this.evidence.given), prior.before).differences
        : [];
    // A state is evidence for a configuration only as long as nothing shows that it was never applied.
    const evidence = baseline.plan.input === "state" && then.some(({ doubt }) => !doubt) ? undefined : this.evidence;
    const withEffects = differences.map((one): Difference => {
      const hasForced = baseline.hasForced(subject.identity.type, one.path);
      if (hasForced && one.effect !== "replace")
        return { ...one, effect: "replace", doubt: one.doubt ?? (one.effect && { kind: "effect" }) };
      return providers.isOtherMajor(subject.identity.provider) && !hasForced
        ? { ...one, doubt: one.doubt ?? { kind: "provider" } }
        : one;
    });
    const corrected = evidence?.corrected(withEffects, then, this.isIgnoredAlike()) ?? withEffects;
    const noFacts = subject.facts === NO_FACTS && !evidence ? [possibly({ kind: "no-facts" })] : [];
    const others = [...sensitivityDifferences(subject, prior, evidence), ...droppedArguments(subject, evidence)];
    const isPlanned = !!evidence && baseline.plan.input !== "state";
    const renewed =
      !isPlanned && isDue(prior.type, prior.before)
        ? [{ ...possibly({ kind: "clock" }, "replace"), isUnlikely: false }]
        : [];
    return { proposed, differences: [...noFacts, ...corrected, ...others, ...renewed] };
  }
}

export function predictManaged(
  prediction: Prediction,
  resource: ResourceInstance,
  subject: Subject,
  prior: PriorObject | undefined,
): PlannedInstance {
  const { identity } = subject;
  if (prior) {
    const movedFrom = prior.storedAt === identity.address ? undefined : prior.storedAt;
    return new ManagedInstance(prediction, resource, subject, prior.source).changed(prior.source, movedFrom);
  }
  const real = prediction.baseline.at(resource.block, identity);
  const imports = prediction.imports.of(resource);
  if (!imports) {
    const wasCreated = real?.instance.action === "create";
    return new ManagedInstance(prediction, resource, subject, wasCreated ? real : undefined).created();
  }
  if (real?.instance.imported && imports === "as-planned")
    return new ManagedInstance(prediction, resource, subject, real).changed(real, undefined);
  const { after, sensitiveAfter } = newValues(subject);
  const values = { before: after, after, sensitiveBefore: sensitiveAfter, sensitiveAfter };
  return instanceOf(identity, { ...values, imported: true, doubt: { kind: "import" }, unsure: "all" });
}
