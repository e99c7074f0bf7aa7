import type { Edit, IsApplied, ModuleUpgrade } from "../../language/edits/edit.ts";
import type { Edits } from "../../language/edits/index.ts";
import { Evaluator } from "../../language/evaluate/evaluator.ts";
import { TRIED_OBJECTS } from "../../language/evaluate/plan-objects.ts";
import type { ModuleTree } from "../../language/module-tree.ts";
import { within } from "../../model/address.ts";
import { remember, unique } from "../../model/collections.ts";
import type { Effect } from "./effect.ts";

/** What is tried as one: an edit, or all the edits of a module's upgrade. */
export type Step = Edit | ModuleUpgrade;

export const isUpgrade = (step: Step): step is ModuleUpgrade => "isCompared" in step;

/** A configuration with only some of the edits made, evaluated on the resources as they were. */
export interface Trial {
  evaluator: Evaluator;
  isApplied: IsApplied;
}

export interface TrialOutcome {
  /** The steps that account for a difference. */
  steps: Step[];
  /** False if they only probably do, because the value cannot be worked out. */
  isSure: boolean;
  /** None of them does anything alone. */
  isJoint: boolean;
  /** Some step that is not among them cannot be ruled out. */
  isOpen: boolean;
}

/** Up to this many steps are each tried alone at once. */
const MAX_WITHOUT_HALVING = 16;

type EffectBetween = (a: Trial, b: Trial) => Effect;

/** Tries edits one at a time, as Terraform would if each were planned alone. */
export class Trials {
  readonly earlier: Trial;
  readonly current: Trial;
  private readonly alone = new Map<Step, Trial>();
  private readonly reverted = new Map<Step, Trial>();
  private readonly steps = new Map<Edit, Step>();
  private readonly numbers = new Map<Step, number>();
  private readonly halves = new Map<number, [Trial, Trial]>();
  /** Many values have the same candidates, so each list of them is turned into steps, and split, only once. */
  private readonly stepLists = new WeakMap<Edit[], Step[]>();
  private readonly splits = new WeakMap<Step[], Map<number, [set: Step[], unset: Step[]]>>();
  private readonly constants: Evaluator["constants"] = new Map();
  private readonly tree: ModuleTree;
  private readonly edits: Edits;

  constructor(tree: ModuleTree, edits: Edits) {
    this.tree = tree;
    this.edits = edits;
    this.earlier = this.trialOf(() => false);
    this.current = this.trialOf(() => true);
  }

  stepOf(edit: Edit): Step {
    return remember(this.steps, edit, () => this.upgradeOf(edit) ?? edit);
  }

  with(step: Step): Trial {
    return remember(this.alone, step, () => this.trialOf((edit) => edit === step || this.stepOf(edit) === step));
  }

  without(step: Step): Trial {
    return remember(this.reverted, step, () => this.trialOf((edit) => edit !== step && this.stepOf(edit) !== step));
  }

  /** Where no edit does anything alone, those count that the result cannot do without. */
  outcomeOf(candidates: Edit[], effectBetween: EffectBetween): TrialOutcome {
    const all = remember(this.stepLists, candidates, () => unique(candidates.map((edit) => this.stepOf(edit))));
    const steps = all.length > MAX_WITHOUT_HALVING ? this.narrowed(all, effectBetween) : all;
    // No other edit bears on the value, so one that is left by itself does what all of them do.
    const alone = steps.map((step) => effectBetween(this.earlier, steps.length > 1 ? this.with(step) : this.current));
    const needsOthers = !alone.includes("changes") && steps.length > 1;
    const undone = needsOthers ? steps.map((step) => effectBetween(this.without(step), this.current)) : alone;
    const having = (effect: Effect): Step[] => steps.filter((_, at) => alone[at] === effect || undone[at] === effect);
    const sure = having("changes");
    const isOpen = having("open").some((step) => !changesOnlyValue(step));
    return { steps: sure.length > 0 ? sure : having("likely"), isSure: sure.length > 0, isJoint: needsOthers, isOpen };
  }

  /**
   * Rules out half of the steps at a time: those that do nothing to the value, neither first nor last. The halves go by
   * the bits of each step's number, so all values share a few trials.
   */
  private narrowed(steps: Step[], effectBetween: EffectBetween): Step[] {
    const isIdle = (some: Step[], withThem: Trial, withoutThem: Trial): boolean =>
      [effectBetween(this.earlier, withThem), effectBetween(withoutThem, this.current)].every(
        (effect) => effect === "none" || (effect === "open" && some.every(changesOnlyValue)),
      );
    let left = steps;
    for (let bit = 1; left.length > 1 && bit <= Math.max(this.numbers.size, 1); bit *= 2) {
      const hasBit = (step: Step): boolean => (remember(this.numbers, step, () => this.numbers.size) & bit) > 0;
      const split = (): [Step[], Step[]] => [left.filter(hasBit), left.filter((step) => !hasBit(step))];
      const byBit = remember(this.splits, left, () => new Map());
      const [set, unset] = remember(byBit, bit, split);
      if (set.length === 0 || unset.length === 0) continue;
      const half = (isSet: boolean): Trial => this.trialOf((edit) => hasBit(this.stepOf(edit)) === isSet);
      const [withSet, withUnset] = remember(this.halves, bit, (): [Trial, Trial] => [half(true), half(false)]);
      if (isIdle(set, withSet, withUnset)) left = unset;
      else if (isIdle(unset, withUnset, withSet)) left = set;
    }
    return left;
  }

  private trialOf(isApplied: IsApplied): Trial {
    const revision = this.edits.revision(isApplied);
    return { isApplied, evaluator: new Evaluator(this.tree, TRIED_OBJECTS, revision, this.constants) };
  }

  /** An input that only the old or only the new module takes is edited because of the upgrade. */
  private upgradeOf(edit: Edit): ModuleUpgrade | undefined {
    const { target, path } = edit;
    const root = this.edits.modules.get("");
    if (root?.upgrade?.isNew) return root.upgrade;
    if (target.kind === "assignment" && target.isUsed) {
      const sides = [root?.edits.earlier, root?.edits.current];
      return sides.every((side) => side?.variables.has(target.variable)) ? undefined : root?.upgrade;
    }
    if (target.kind !== "block") return undefined;
    const called = this.edits.modules.get(within(target.module, target.block));
    if (target.upgrade || !called?.upgrade || path.length === 0) return target.upgrade;
    const { earlier, current } = called.edits;
    const isInput = (name: string): boolean => earlier.variables.has(name) && current.variables.has(name);
    const staysValid = isInput(String(path[0])) || /^(count|for_each|depends_on|providers)$/.test(String(path[0]));
    return staysValid ? undefined : called.upgrade;
  }
}

/** Such an edit shows in the values that a result is made from. Another operator or function does not. */
function changesOnlyValue(step: Step): boolean {
  if (isUpgrade(step)) return false;
  return (
    !step.before ||
    !step.after ||
    [step.before, step.after].every(({ expression }) => !expression || expression.kind === "literal")
  );
}
