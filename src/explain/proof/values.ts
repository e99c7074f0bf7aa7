import type { Edit } from "../../language/edits/edit.ts";
import { hasMark, Mark } from "../../language/evaluate/term.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import type { Certainty } from "../../model/cause.ts";
import { ignoredPart } from "../../model/configuration.ts";
import { overlaps, startsWith } from "../../model/path.ts";
import { hasUnknown, isEmpty, sameValue, scalarText } from "../../model/value.ts";
import { factsOf } from "../../providers/facts/index.ts";
import type { AttributeDiff, ComparedArgument } from "../reasons/differences.ts";
import { mayBeStoredAs } from "../reasons/filled-in.ts";
import { attributed, type Reason, rootReason } from "../reasons/reason.ts";
import { valueStart } from "../reasons/starts.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { type Attribution, fromStep, untied } from "../trials/attribution.ts";
import { givenValue } from "../trials/effect.ts";
import type { Proof } from "../trials/proof.ts";
import { isUpgrade, type Step, type Trial, type TrialOutcome } from "../trials/trials.ts";
import { routeTo } from "./route.ts";
import { withoutEdit } from "./without-edit.ts";

const MAX_MODULE_EDITS_TRIED = 60;

const isRewritten = ({ instance: { mode, type } }: ResourceInstance, [name = ""]: AttributeDiff["path"]): boolean =>
  !!factsOf(mode, type)?.attributes[name]?.rewritten;

/** Ties the differences in one instance's values to the edits that make them. */
class ValueProof {
  private readonly proof: Proof;
  private readonly tracing: Tracing;
  private readonly resource: ResourceInstance;

  constructor(proof: Proof, tracing: Tracing, resource: ResourceInstance) {
    this.proof = proof;
    this.tracing = tracing;
    this.resource = resource;
  }

  /** A root for each edit that accounts for a difference, and the other reasons that still stand. */
  attribute({ whole, differing }: ComparedArgument, reasons: Reason[]): Reason[] {
    const diffs = differing.filter((diff) => this.couldBeEdited(diff));
    const outcomes = new Map(diffs.map((diff) => [diff, this.outcomeAt(diff)]));
    const isPlaced = [...outcomes.values()].some(({ steps }) => steps.length > 0);
    // Items may stand elsewhere in the earlier list than in the new one, so an edit can show only in the whole.
    const inLists = isPlaced ? [] : diffs.filter(({ path }) => path.some((step) => typeof step === "number"));
    for (const diff of inLists) outcomes.set(diff, this.outcomeAt(whole));
    const roots = [...outcomes].flatMap(([diff, outcome]) => this.rootsAt(diff, whole, outcome, reasons));
    const kept = reasons.flatMap((reason) => {
      if (!this.isOwnRoot(reason)) return [reason];
      const edited = roots.filter(({ into }) => overlaps(into, reason.into));
      const diff = differing.find(({ path }) => startsWith(reason.into, path)) ?? whole;
      if (reason.start?.origins[0]?.origin.kind === "function") return [this.everChanging(reason, diff, edited)];
      if (edited.length > 0 || this.isAccountedFor(reason, diff, reasons)) return [];
      return [attributed(reason, withoutEdit(this.proof, reason, diff, !!outcomes.get(diff)?.isOpen))];
    });
    return [...kept, ...roots];
  }

  /** As opposed to one that it inherits from a data source, or that drift or the plan gives. */
  private isOwnRoot({ start }: Reason): boolean {
    return (
      start?.heldBy?.resource === this.resource && /^(value|unset)$/.test(start.fallback.kind) && !start.attribution
    );
  }

  /** A replacement resets what is ignored or not set, whatever was edited there. */
  private couldBeEdited({ path, term, now, workedOut }: AttributeDiff): boolean {
    const { declaration, instance } = this.resource;
    if (instance.replacePaths.some((forcing) => overlaps(forcing, path))) return true;
    if (ignoredPart(declaration, path) === "all") return false;
    return instance.action === "update" || !!workedOut || !(hasUnknown(now) && givenValue(term) === null);
  }

  private candidatesAt(diff: AttributeDiff): Edit[] {
    const upstream = this.proof.upstreamOf(this.resource, String(diff.path[0]));
    const { earlier, current } = this.proof.trials;
    if (upstream.readsFiles) for (const { evaluator } of [earlier, current]) diff.termIn(evaluator);
    return this.proof.candidatesIn(upstream);
  }

  private outcomeAt(diff: AttributeDiff): TrialOutcome {
    const { trials, effects, suspected } = this.proof;
    const candidates = this.candidatesAt(diff);
    const outcome = trials.outcomeOf(candidates, (a, b) =>
      effects.between(diff.termIn(a.evaluator), diff.termIn(b.evaluator)),
    );
    if (outcome.isOpen) for (const edit of candidates) suspected.add(edit);
    return outcome;
  }

  private rootsAt(
    diff: AttributeDiff,
    whole: AttributeDiff,
    { steps, isSure, isJoint }: TrialOutcome,
    reasons: Reason[],
  ): Reason[] {
    if (steps.length === 0) return [];
    if (this.isOtherSource(diff))
      return [
        attributed(
          rootReason(this.resource, diff.path, valueStart(this.resource, diff, []), "inferred"),
          untied("stale-source"),
        ),
      ];
    const certainty = isSure ? this.certaintyAt(diff, whole) : "likely";
    const traced = reasons.find((reason) => this.isOwnRoot(reason) && overlaps(reason.into, diff.path))?.start;
    const start = { ...valueStart(this.resource, diff, []), origins: traced?.origins ?? [] };
    return steps.map((step) => {
      const attribution = { ...fromStep(step, certainty), isJoint, inModule: this.moduleEditsAt(step, diff) };
      const root = rootReason(this.resource, diff.path, { ...start, attribution }, isSure ? "traced" : "inferred");
      const named = isUpgrade(step) ? undefined : step;
      return { ...root, route: named && diff.term ? routeTo(named, this.tracing.everything.walk(diff.term)) : [] };
    });
  }

  /** The provider stores this value as it is written, and the source at hand does not give the planned one. */
  private isOtherSource(diff: AttributeDiff): boolean {
    const { term, old, now, workedOut } = diff;
    const given = givenValue(term);
    if (!term?.known || workedOut || hasUnknown(now) || isEmpty(given) || isEmpty(now) || isEmpty(old)) return false;
    const { earlier } = this.proof.trials;
    return (
      !mayBeStoredAs(this.resource, diff.path, given, now) &&
      sameValue(givenValue(diff.termIn(earlier.evaluator)), old) &&
      scalarText(now) !== undefined &&
      !isRewritten(this.resource, diff.path)
    );
  }

  private certaintyAt(diff: AttributeDiff, whole: AttributeDiff): Certainty {
    const { earlier, current } = this.proof.trials;
    if ([diff, whole].some((at) => this.gives(earlier, at, at.old))) return "proved";
    const isStoredAsWritten =
      diff.old !== undefined && !!diff.termIn(earlier.evaluator)?.known && this.gives(current, diff, diff.now);
    // The state has a third value, so something beside the edit has changed it too.
    return isStoredAsWritten && givenValue(diff.termIn(earlier.evaluator)) !== null ? "likely" : "only";
  }

  private gives({ evaluator }: Trial, diff: AttributeDiff, value: AttributeDiff["old"]): boolean {
    const term = diff.termIn(evaluator);
    return !(term && hasMark(term, Mark.gaveUp)) && mayBeStoredAs(this.resource, diff.path, givenValue(term), value);
  }

  /** Which lines of an upgraded module the new value cannot do without. */
  private moduleEditsAt(step: Step, diff: AttributeDiff): Edit[] | undefined {
    if (!isUpgrade(step)) return undefined;
    const { trials, effects } = this.proof;
    const inner = this.candidatesAt(diff).filter(
      (edit) => edit.target.kind === "block" && edit.target.upgrade === step,
    );
    const now = diff.termIn(trials.current.evaluator);
    return inner
      .slice(0, MAX_MODULE_EDITS_TRIED)
      .filter((edit) => effects.between(diff.termIn(trials.without(edit).evaluator), now) === "changes");
  }

  /** The earlier configuration gives the old value, so what the value reads explains all of its change. */
  private isAccountedFor(root: Reason, diff: AttributeDiff, reasons: Reason[]): boolean {
    const isExplained = reasons.some(
      (other) => !other.aside && !this.isOwnRoot(other) && overlaps(other.into, root.into),
    );
    return isExplained && this.gives(this.proof.trials.earlier, diff, diff.old);
  }

  /** `timestamp()` is from this change only if the earlier configuration did not call it. */
  private everChanging(reason: Reason, diff: AttributeDiff, edited: Reason[]): Reason {
    const earlier = diff.termIn(this.proof.trials.earlier.evaluator);
    const isOld = !!earlier && hasMark(earlier, Mark.everChanging);
    const attribution: Attribution | undefined = isOld ? { edits: [] } : edited[0]?.start?.attribution;
    return attributed(reason, attribution ?? withoutEdit(this.proof, reason, diff, true));
  }
}

/** Replaces guesses at where an instance's differences start with what the edits show. */
export function proveValues(
  tracing: Tracing,
  resource: ResourceInstance,
  compared: ComparedArgument[],
  reasons: Reason[],
): Reason[] {
  const { proof } = tracing;
  if (!proof) return reasons;
  const values = new ValueProof(proof, tracing, resource);
  const differing = compared.filter((argument) => argument.differing.length > 0);
  const isInto = (reason: Reason, { whole }: ComparedArgument): boolean => reason.into[0] === whole.path[0];
  return [
    ...reasons.filter((reason) => !differing.some((argument) => isInto(reason, argument))),
    ...differing.flatMap((argument) =>
      values.attribute(
        argument,
        reasons.filter((reason) => isInto(reason, argument)),
      ),
    ),
  ];
}

/** For the roots in values that no argument sets, and in which no edit was found. */
export function attributeUnedited({ proof }: Tracing, reasons: Reason[]): Reason[] {
  return reasons.map((reason) => {
    const { diff, attribution, fallback } = reason.start ?? {};
    const isOwn = proof && diff && !attribution && /^(value|unset)$/.test(fallback?.kind ?? "");
    return isOwn ? attributed(reason, withoutEdit(proof, reason, diff, false)) : reason;
  });
}
