import type { Edit } from "../../language/edits/edit.ts";
import { shapeOf } from "../../language/evaluate/access.ts";
import { hasKey } from "../../language/evaluate/instances.ts";
import type { Term } from "../../language/evaluate/term.ts";
import { isArriving, type ResourceInstance } from "../../language/module-tree.ts";
import { attributed, named, type Reason, rootReason } from "../reasons/reason.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { fromStep, untied } from "../trials/attribution.ts";
import type { Effect } from "../trials/effect.ts";
import { type BlockLevel, levelsOf, type Proof } from "../trials/proof.ts";
import { repetitionsOf } from "../trials/reach.ts";
import { isUpgrade, type Step, type Trial } from "../trials/trials.ts";
import { routeTo } from "./route.ts";
import { fromUnseenUpgrade, unlessAssumed } from "./without-edit.ts";

function repetitionAt({ evaluator }: Trial, { module, block }: BlockLevel): Term | undefined {
  const declaredBlock = evaluator.blockAt(module, block);
  return declaredBlock && evaluator.repetition(declaredBlock);
}

/** Undefined if the keys cannot be worked out. */
function isCalledFor(proof: Proof, trial: Trial, level: BlockLevel): boolean | undefined {
  const edit = proof.wholeBlockEdit(level);
  if (edit && !(trial.isApplied(edit) ? edit.after : edit.before)) return false;
  const declaredBlock = trial.evaluator.blockAt(level.module, level.block);
  if (!declaredBlock) return false;
  // Terraform itself moves an object between no key and index 0.
  const twin = level.key === undefined ? 0 : level.key === 0 ? undefined : level.key;
  return hasKey(trial.evaluator, declaredBlock, level.key) || hasKey(trial.evaluator, declaredBlock, twin);
}

const isRemoved = (edit: Edit | undefined): boolean => !!edit && !edit.after;

function exists(proof: Proof, trial: Trial, levels: BlockLevel[]): boolean | undefined {
  let result: boolean | undefined = true;
  for (const level of levels) {
    const found = isCalledFor(proof, trial, level);
    if (found === false) return false;
    result &&= found;
    // What a removed module call held is known only from the state.
    if (isRemoved(proof.wholeBlockEdit(level))) break;
  }
  return result;
}

function effectOn(proof: Proof, levels: BlockLevel[], a: Trial, b: Trial): Effect {
  const [before, after] = [exists(proof, a, levels), exists(proof, b, levels)];
  if (before !== undefined && after !== undefined) return before === after ? "none" : "changes";
  const effects = levels.map((level) => proof.effects.between(repetitionAt(a, level), repetitionAt(b, level)));
  return effects.some((effect) => effect === "changes" || effect === "likely") ? "likely" : "open";
}

/** Ties an instance that comes or goes to the edits that add or remove its block, or change its keys. */
export function proveExistence(tracing: Tracing, resource: ResourceInstance, reasons: Reason[]): Reason[] {
  const { proof } = tracing;
  if (!proof) return reasons;
  const { trials, reach } = proof;
  const levels = levelsOf(resource);
  const upstream = reach.of(levels.flatMap(({ module, block }) => repetitionsOf(module.node.address, block)));
  const [existed] = [trials.earlier, trials.current].map((trial) => exists(proof, trial, levels));
  const candidates = proof.candidatesIn(upstream);
  const { steps, isSure, isJoint, isOpen } = trials.outcomeOf(candidates, (a, b) => effectOn(proof, levels, a, b));
  const [links, [root]] = [reasons.filter(({ start }) => !start), reasons.filter(({ start }) => start)];
  if (isOpen) for (const edit of candidates) proof.suspected.add(edit);
  if (steps.length === 0 || (!isSure && links.length > 0)) {
    if (!root?.start) return links;
    const cannotTell = existed === undefined && candidates.length > 0 ? untied("indirect") : undefined;
    const attribution =
      fromUnseenUpgrade(upstream, root.start) ?? cannotTell ?? unlessAssumed(proof, upstream, root.start);
    return [...links, attributed(root, attribution)];
  }
  const certainty = isSure && existed !== isArriving(resource) ? "proved" : "likely";
  const start = root?.start ?? { origins: [], fallback: named("keys", resource.block), keys: "some" };
  const rootFor = (step: Step): Reason => {
    const inModule = isUpgrade(step)
      ? candidates.filter((edit) => effectOn(proof, levels, trials.without(edit), trials.current) === "changes")
      : undefined;
    const attribution = { ...fromStep(step, certainty), isJoint, inModule };
    const terms = levels.flatMap(({ module, block }) => {
      const declaredBlock = tracing.after.blockAt(module, block);
      return (declaredBlock && tracing.after.repetition(declaredBlock)) ?? [];
    });
    const routes = isUpgrade(step) ? [] : terms.map((term) => routeTo(step, tracing.everything.walk(shapeOf(term))));
    const evidence = !isSure ? "inferred" : root?.evidence === "stated" ? "stated" : "traced";
    return {
      ...rootReason(resource, [], { ...start, attribution }, evidence),
      route: routes.find((route) => route.length > 0) ?? [],
    };
  };
  return [...links, ...steps.map(rootFor)];
}
