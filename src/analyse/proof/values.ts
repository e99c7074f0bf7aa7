import type { Certainty } from "../../model/cause.ts";
import { overlaps, startsWith } from "../../model/path.ts";
import { hasUnknown } from "../../model/value.ts";
import type { Edit } from "../edits/edit.ts";
import type { Subject } from "../estate.ts";
import { hasMark, Mark } from "../evaluate/term.ts";
import type { ComparedArgument, Spot } from "../trace/differences.ts";
import { mayBeStoredAs } from "../trace/filled-in.ts";
import { type Reason, rootReason } from "../trace/reason.ts";
import { valueStart } from "../trace/starts.ts";
import type { Tracing } from "../trace/tracing.ts";
import { type Attribution, attributed, fromStep } from "./attribution.ts";
import { givenValue } from "./effect.ts";
import type { Proof } from "./proof.ts";
import { routeTo } from "./route.ts";
import { isUpgrade, type Outcome, type Step, type Trial } from "./trials.ts";
import { withoutEdit } from "./without-edit.ts";

const MAX_MODULE_EDITS_TRIED = 60;

/** Ties the differences in one instance's values to the edits that make them. */
class ValueProof {
  private readonly proof: Proof;
  private readonly tracing: Tracing;
  private readonly subject: Subject;

  constructor(proof: Proof, tracing: Tracing, subject: Subject) {
    this.proof = proof;
    this.tracing = tracing;
    this.subject = subject;
  }

  /** A root for each edit that accounts for a difference, and the other reasons that still stand. */
  attribute({ whole, differing }: ComparedArgument, reasons: Reason[]): Reason[] {
    const spots = differing.filter((spot) => this.couldBeEdited(spot));
    const outcomes = new Map(spots.map((spot) => [spot, this.outcomeAt(spot)]));
    const isPlaced = [...outcomes.values()].some(({ steps }) => steps.length > 0);
    // Items may stand elsewhere in the earlier list than in the new one, so an edit can show only in the whole.
    const inLists = isPlaced ? [] : spots.filter(({ path }) => path.some((step) => typeof step === "number"));
    for (const spot of inLists) outcomes.set(spot, this.outcomeAt(whole));
    const roots = [...outcomes].flatMap(([spot, outcome]) => this.rootsAt(spot, whole, outcome, reasons));
    const kept = reasons.flatMap((reason) => {
      if (!this.isOwnRoot(reason)) return [reason];
      const edited = roots.filter(({ into }) => overlaps(into, reason.into));
      const spot = differing.find(({ path }) => startsWith(reason.into, path)) ?? whole;
      if (reason.start?.origins[0]?.origin.kind === "function") return [this.everChanging(reason, spot, edited)];
      if (edited.length > 0 || this.isAccountedFor(reason, spot, reasons)) return [];
      return [attributed(reason, withoutEdit(this.proof, reason, spot, !!outcomes.get(spot)?.isOpen))];
    });
    return [...kept, ...roots];
  }

  /** As opposed to one that it inherits from a data source, or that drift or the plan gives. */
  private isOwnRoot({ start }: Reason): boolean {
    return start?.heldBy?.subject === this.subject && /^(value|unset)$/.test(start.fallback.kind) && !start.attribution;
  }

  /** A replacement resets what is ignored or not set, whatever was edited there. */
  private couldBeEdited({ path, term, now, workedOut }: Spot): boolean {
    const { declaration, instance } = this.subject;
    if (instance.replacePaths.some((forcing) => overlaps(forcing, path))) return true;
    const ignored = declaration?.ignoreChanges ?? [];
    if (ignored === "all" || ignored.some((prefix) => startsWith(path, prefix))) return false;
    return instance.action === "update" || !!workedOut || !(hasUnknown(now) && givenValue(term) === null);
  }

  private candidatesAt(spot: Spot): Edit[] {
    const upstream = this.proof.upstreamOf(this.subject, String(spot.path[0]));
    const { earlier, current } = this.proof.trials;
    if (upstream.readsFiles) for (const { world } of [earlier, current]) spot.termIn(world);
    return this.proof.candidatesIn(upstream);
  }

  private outcomeAt(spot: Spot): Outcome {
    const { trials, effects, suspected } = this.proof;
    const candidates = this.candidatesAt(spot);
    const outcome = trials.outcomeOf(candidates, (a, b) => effects.between(spot.termIn(a.world), spot.termIn(b.world)));
    if (outcome.isOpen) for (const edit of candidates) suspected.add(edit);
    return outcome;
  }

  private rootsAt(spot: Spot, whole: Spot, { steps, isSure, isJoint }: Outcome, reasons: Reason[]): Reason[] {
    if (steps.length === 0) return [];
    const certainty = isSure ? this.certaintyAt(spot, whole) : "likely";
    const traced = reasons.find((reason) => this.isOwnRoot(reason) && overlaps(reason.into, spot.path))?.start;
    const start = { ...valueStart(this.subject, spot, []), origins: traced?.origins ?? [] };
    return steps.map((step) => {
      const attribution = { ...fromStep(step, certainty), isJoint, inModule: this.moduleEditsAt(step, spot) };
      const root = rootReason(this.subject, spot.path, { ...start, attribution }, isSure ? "traced" : "inferred");
      const named = isUpgrade(step) ? undefined : step;
      return { ...root, route: named && spot.term ? routeTo(named, this.tracing.everything.walk(spot.term)) : [] };
    });
  }

  private certaintyAt(spot: Spot, whole: Spot): Certainty {
    const { earlier, current } = this.proof.trials;
    if ([spot, whole].some((at) => this.gives(earlier, at, at.old))) return "proved";
    const isStoredAsWritten =
      spot.old !== undefined && !!spot.termIn(earlier.world)?.known && this.gives(current, spot, spot.now);
    // The state has a third value, so something beside the edit has changed it too.
    return isStoredAsWritten && givenValue(spot.termIn(earlier.world)) !== null ? "likely" : "only";
  }

  private gives({ world }: Trial, spot: Spot, value: Spot["old"]): boolean {
    const term = spot.termIn(world);
    return !(term && hasMark(term, Mark.gaveUp)) && mayBeStoredAs(givenValue(term), value);
  }

  /** Which lines of an upgraded module the new value cannot do without. */
  private moduleEditsAt(step: Step, spot: Spot): Edit[] | undefined {
    if (!isUpgrade(step)) return undefined;
    const { trials, effects } = this.proof;
    const inner = this.candidatesAt(spot).filter(
      (edit) => edit.target.kind === "block" && edit.target.upgrade === step,
    );
    const now = spot.termIn(trials.current.world);
    return inner
      .slice(0, MAX_MODULE_EDITS_TRIED)
      .filter((edit) => effects.between(spot.termIn(trials.without(edit).world), now) === "changes");
  }

  /** The earlier configuration gives the old value, so what the value reads explains all of its change. */
  private isAccountedFor(root: Reason, spot: Spot, reasons: Reason[]): boolean {
    const isExplained = reasons.some(
      (other) => !other.aside && !this.isOwnRoot(other) && overlaps(other.into, root.into),
    );
    return isExplained && this.gives(this.proof.trials.earlier, spot, spot.old);
  }

  /** `timestamp()` is from this change only if the earlier configuration did not call it. */
  private everChanging(reason: Reason, spot: Spot, edited: Reason[]): Reason {
    const earlier = spot.termIn(this.proof.trials.earlier.world);
    const isOld = !!earlier && hasMark(earlier, Mark.everChanging);
    const attribution: Attribution | undefined = isOld ? { edits: [] } : edited[0]?.start?.attribution;
    return attributed(reason, attribution ?? withoutEdit(this.proof, reason, spot, true));
  }
}

/** Replaces guesses at where an instance's differences start with what the edits show. */
export function proveValues(
  tracing: Tracing,
  subject: Subject,
  compared: ComparedArgument[],
  reasons: Reason[],
): Reason[] {
  const { proof } = tracing;
  if (!proof) return reasons;
  const values = new ValueProof(proof, tracing, subject);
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
    const { spot, attribution, fallback } = reason.start ?? {};
    const isOwn = proof && spot && !attribution && /^(value|unset)$/.test(fallback?.kind ?? "");
    return isOwn ? attributed(reason, withoutEdit(proof, reason, spot, false)) : reason;
  });
}
