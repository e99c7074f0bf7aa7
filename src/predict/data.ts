// What one data source gives: a deferred read, a result that is known or can be worked out, or a guess.

import { asPlanned } from "../language/evaluate/holes.ts";
import { hasMark, Mark } from "../language/evaluate/term.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import { lazy } from "../model/collections.ts";
import type { PlannedInstance } from "../model/plan.ts";
import type { Doubt } from "../model/prediction.ts";
import { childOf, type Fields, hasUnknown, isFields, type Value } from "../model/value.ts";
import { NO_FACTS, type Subject } from "./differences.ts";
import { Evidence } from "./evidence.ts";
import { doubtOf } from "./given.ts";
import { copyOf, instanceOf } from "./instance.ts";
import type { Prediction } from "./prediction.ts";
import { Proposal } from "./provider/propose.ts";
import { computedResult, filesReadBy } from "./reads/index.ts";
import { newValues } from "./values.ts";

/** A result repeats its arguments, so it shows whether it was read with these. A bool that is not set may be a default. */
function isResultOf({ identity, facts, given, config }: Subject, result: Value | undefined): result is Fields {
  if (!isFields(result) || facts === NO_FACTS || hasUnknown(result)) return false;
  const proposal = new Proposal(identity.type, { ...facts, legacy: true }, given.values);
  proposal.object(facts.attributes, result, config());
  return proposal.differences.every(
    ({ path, value, facts: one }) => value === null && (one?.type === "bool" || path[0] === "id"),
  );
}

const MAX_OTHER_RESULTS = 50;

/** The results that the real plan or the state has of this data source, and then of others of its type. */
function earlierResults(
  { baseline, tree }: Prediction,
  { instance, block }: ResourceInstance,
): Pick<PlannedInstance, "after" | "sensitiveAfter">[] {
  const [own, last] = [baseline.at(block, instance)?.instance, baseline.lastResult(instance.address)];
  // Of two blocks for one provider, each may look in another account.
  const providers = [...tree.nodes.values()].flatMap(({ configuration }) => [...configuration.providers.keys()]);
  const hasOneProvider = providers.filter((name) => name.replace(/\..*/s, "") === instance.provider).length <= 1;
  const others = hasOneProvider ? (baseline.readsByType().get(instance.type) ?? []) : [];
  return [
    ...(last ? [{ after: last, sensitiveAfter: own?.sensitiveAfter ?? [] }] : []),
    ...others.slice(0, MAX_OTHER_RESULTS).map((other) => other.instance),
  ];
}

class DataInstance {
  private readonly prediction: Prediction;
  private readonly resource: ResourceInstance;
  private readonly subject: Subject;
  private readonly evidence?: Evidence;
  private readonly unread = lazy(() => newValues(this.subject));

  constructor(prediction: Prediction, resource: ResourceInstance, subject: Subject) {
    this.prediction = prediction;
    this.resource = resource;
    this.subject = subject;
    const real = prediction.baseline.at(resource.block, subject.identity);
    if (prediction.baseline.isEvidence(real))
      this.evidence = new Evidence(real, resource, subject.given, prediction.sinceBaseline);
  }

  predict(): PlannedInstance {
    const { prediction, resource, subject, evidence } = this;
    const terms = [...subject.given.terms];
    const [name, term] = terms.find(([one, value]) => doubtOf(value) && (!evidence || evidence.edited.has(one))) ?? [];
    const ownDoubt = term && ({ ...doubtOf(term), argument: name } as Doubt);
    const unknown = terms.filter(([, value]) => !value.known && hasMark(value, Mark.pending | Mark.everChanging));
    const wait = prediction.waits.of(resource);
    const real = evidence?.edited.size === 0 ? evidence.instance : undefined;
    if (real?.reason === "read_because_config_unknown") return real;
    if (unknown.length > 0 || wait.isPending || resource.declaration?.isInCheck) {
      const isSure = (wait.isPending && !wait.doubt) || unknown.some(([, value]) => !doubtOf(value));
      if (real?.action === "read" && (isSure || resource.declaration?.isInCheck)) return real;
      const reason = unknown.length > 0 ? "config_unknown" : wait.isPending ? "dependency_pending" : "check_nested";
      const doubt = isSure || reason === "check_nested" ? undefined : (wait.doubt ?? ownDoubt);
      const unsure = doubt || reason === "check_nested" ? "all" : this.unread().unsure;
      return instanceOf(subject.identity, {
        ...this.unread(),
        action: "read",
        reason: `read_because_${reason}`,
        doubt,
        unsure,
      });
    }
    const read = this.read(real, ownDoubt);
    // Whether it waits is in doubt, and not only what it gives.
    const mayWait =
      wait.doubt ?? (ownDoubt?.kind === "upstream" && prediction.mayBeUnknown(ownDoubt.from) ? ownDoubt : undefined);
    return mayWait ? copyOf(read, { doubt: mayWait, unsure: "all" }) : read;
  }

  private done(
    result: Value,
    unsure?: PlannedInstance["unsure"],
    marked = this.unread().sensitiveAfter,
  ): PlannedInstance {
    const values = { before: result, after: result, sensitiveBefore: marked, sensitiveAfter: marked };
    return instanceOf(this.subject.identity, { ...values, planned: false, unsure });
  }

  /** A read that is done while planning has no action, so only its result can be unsure. */
  private read(real: PlannedInstance | undefined, doubt: Doubt | undefined): PlannedInstance {
    const { prediction, resource, subject, evidence } = this;
    const { identity, given, facts } = subject;
    const { baseline, scenario } = prediction;
    const stated = scenario.results?.get(identity.address);
    if (isFields(stated)) {
      const open = Object.keys(stated).filter((name) => hasUnknown(stated[name]));
      return this.done(stated, open.length > 0 ? new Set(open) : undefined, real?.sensitiveAfter);
    }
    const isElsewhere = prediction.providers.hasMoved(resource, given, evidence);
    const filesAgree = (result: Value): boolean =>
      filesReadBy(identity.type, result, scenario, prediction.sinceBaseline) === "same";
    if (real && real.action !== "read" && !isElsewhere && filesAgree(real.after)) return real;
    const config = asPlanned(subject.config()) as Fields;
    const earlier = isElsewhere ? [] : earlierResults(prediction, resource);
    const known = earlier.find(({ after }) => isResultOf(subject, after));
    const computed = computedResult(identity.type, subject.config(), {
      folder: scenario.folder,
      setting: (name) => given.setting(name)?.value,
    });
    if (known && !doubt && filesAgree(known.after)) return this.done(known.after, undefined, known.sensitiveAfter);
    if (computed) {
      const result = { ...(this.unread().after as Fields), ...config, ...(asPlanned(computed) as Fields) };
      const open = Object.keys(result).filter(
        (name) => hasUnknown(result[name]) || (doubt && (name in computed || doubtOf(given.terms.get(name)))),
      );
      // Where whyplan alone lacks a part of the arguments, the last result is the best guess.
      const last = doubt?.kind === "value" ? baseline.lastResult(identity.address) : undefined;
      return this.done(last ?? result, open.length > 0 ? new Set(open) : undefined);
    }
    const guess =
      known?.after ??
      (doubt?.kind === "value" ? baseline.lastResult(identity.address) : undefined) ??
      this.unread().after;
    const isGiven = (name: string): boolean =>
      (childOf(config, name) ?? null) !== null && !doubtOf(given.terms.get(name));
    return this.done(
      guess,
      facts === NO_FACTS ? "all" : new Set(Object.keys(guess ?? {}).filter((name) => !isGiven(name))),
      known?.sensitiveAfter,
    );
  }
}

export function predictRead(prediction: Prediction, resource: ResourceInstance, subject: Subject): PlannedInstance {
  return new DataInstance(prediction, resource, subject).predict();
}
