import { agrees } from "../../language/agreement.ts";
import { Evaluator } from "../../language/evaluate/evaluator.ts";
import { hasKey } from "../../language/evaluate/instances.ts";
import { TRIED_OBJECTS } from "../../language/evaluate/plan-objects.ts";
import { isArriving, type ModuleTree } from "../../language/module-tree.ts";
import { plannedRevision } from "../../language/revision/index.ts";
import type { FoundOrigin } from "../../language/walk.ts";
import { append, lazy, remember, unique } from "../../model/collections.ts";
import type { Expression } from "../../model/expression.ts";
import { sameValue, type Value } from "../../model/value.ts";
import type { Reason } from "../reasons/reason.ts";
import { earlierNumbers, earlierTexts, numberTransition, otherChoices, type Transition } from "./earlier-values.ts";
import type { Probe, Usage } from "./usage.ts";

/** What follows from giving one literal other values. */
export interface Result {
  /** Each of the nearest other values would also have changed something that stays the same. */
  isRuledOut: boolean;
  /** The roots whose old values come out with one other value for it, while nothing else changes. */
  fits: Set<Reason>;
}

/** How many expressions all the experiments on one plan may evaluate. */
const BUDGET = 400_000;
const SAMPLED_ROOTS = 6;
const MAX_TESTED_ROOTS = 100;

const spread = <Item>(items: Item[], count: number): Item[] =>
  items.filter((_, at) => at % Math.ceil(items.length / count) === 0);

function valueIn(evaluator: Evaluator, { start }: Reason): Value | undefined {
  const term = start?.diff?.termIn(evaluator);
  return term?.known ? term.value : undefined;
}

/** Whether an evaluator gives a root its old value, or the instance its old existence. */
export function reproduces(evaluator: Evaluator, root: Reason): boolean {
  const { level, diff } = root.start ?? {};
  if (level) return hasKey(evaluator, level.declaredBlock, level.key) === !isArriving(root.to);
  const value = valueIn(evaluator, root);
  return value !== undefined && agrees(value, diff?.old) === "yes";
}

/** Tries other values for the literals behind a change, to see which of them could have been edited. */
export class Experiments {
  private readonly tree: ModuleTree;
  private readonly usage: () => Usage;
  private readonly roots = new Map<Expression, Reason[]>();
  private readonly results = new Map<Expression, Result>();
  private readonly baseline = lazy(() => this.newEvaluator());
  private readonly unchanged = new Map<Probe, { value?: Value }>();
  private budget = BUDGET;

  /** `originsOf` has all that each root's value is made from. */
  constructor(tree: ModuleTree, usage: () => Usage, originsOf: Map<Reason, FoundOrigin[]>) {
    this.tree = tree;
    this.usage = usage;
    for (const [root, origins] of originsOf) {
      const { diff, level } = root.start ?? {};
      if (!(diff || level) || !root.to.module.node.configuration.fromSource) continue;
      for (const literal of unique(origins.map(({ origin }) => origin.expression)))
        if (literal?.kind === "literal") append(this.roots, literal, root);
    }
  }

  /** Undefined for what is no literal, and once the budget is used up. */
  resultFor(literal: Expression | undefined): Result | undefined {
    const roots = literal && this.roots.get(literal);
    if (!roots || literal.kind !== "literal" || (this.budget <= 0 && !this.results.has(literal))) return undefined;
    return remember(this.results, literal, () => this.run(literal, literal.value, roots));
  }

  /** Whether a literal that has been tried accounts for a root. */
  hasFit(literal: Expression | undefined, root: Reason): boolean {
    return !!literal && !!this.results.get(literal)?.fits.has(root);
  }

  private run(literal: Expression, value: Value, roots: Reason[]): Result {
    const evaluators = new Map<Value, { evaluator: Evaluator; fuel: number }>();
    const assuming = (other: Value): Evaluator =>
      remember(evaluators, other, () => {
        const evaluator = this.newEvaluator();
        evaluator.assume(literal, other);
        return { evaluator, fuel: evaluator.fuel };
      }).evaluator;
    const disturbs = (other: Value): boolean => this.disturbs(assuming(other), literal);
    const nearest = nearestValues(value);
    const isRuledOut = nearest.length > 0 && nearest.every(disturbs);
    const sample = spread(roots, SAMPLED_ROOTS);
    let fits: Reason[] = [];
    for (const other of isRuledOut ? [] : unique([...this.guesses(value, sample, roots, assuming), ...nearest])) {
      const fitting = other === value ? [] : sample.filter((root) => reproduces(assuming(other), root));
      if (fitting.length === 0 || disturbs(other)) continue;
      const all =
        fitting.length === sample.length
          ? roots
          : roots.slice(0, MAX_TESTED_ROOTS).filter((root) => reproduces(assuming(other), root));
      if (all.length > fits.length) fits = all;
      if (fits === roots) break;
    }
    for (const { evaluator, fuel } of evaluators.values()) this.budget -= fuel - evaluator.fuel + 1;
    return { isRuledOut, fits: new Set(fits) };
  }

  private guesses(value: Value, sample: Reason[], roots: Reason[], assuming: (other: Value) => Evaluator): Value[] {
    const valued = sample.filter(({ start }) => start?.diff).slice(0, 2);
    const transitions = valued.map(
      (root): Transition => ({ old: root.start?.diff?.old, now: valueIn(this.baseline(), root) }),
    );
    const keyed = roots.filter(
      ({ start }) =>
        start?.level && start.level.declaredBlock.declaration === roots[0]?.start?.level?.declaredBlock.declaration,
    );
    const keys = (arriving: boolean): Value[] =>
      unique(keyed.filter(({ to }) => isArriving(to) === arriving).map(({ start }) => start?.level?.key ?? null));
    if (typeof value === "string") {
      const renamed = { old: keys(false)[0], now: keys(true)[0] };
      const [{ start, to } = {} as Partial<Reason>] = sample;
      const isChoice = start?.origins.some((found) => found.value === value && found.role === "control");
      const choices = isChoice ? otherChoices(value, start?.origins ?? [], [to?.instance.key, to?.module.key]) : [];
      return [...[...transitions, renamed].flatMap((transition) => earlierTexts(value, transition)), ...choices];
    }
    if (typeof value !== "number") return [];
    // The slope between two values gives the old one, if the result depends on it linearly.
    const solved = valued.flatMap((root, at) => {
      const [old, now] = numberTransition(transitions[at] as Transition) ?? [];
      const [, next] = numberTransition({ old: transitions[at]?.old, now: valueIn(assuming(value + 1), root) }) ?? [];
      return old === undefined || now === undefined || next === undefined ? [] : [value + (old - now) / (next - now)];
    });
    const numbers = [
      ...solved,
      ...transitions.flatMap((transition) => earlierNumbers(value, transition)),
      value + keys(false).length - keys(true).length,
    ];
    return numbers.filter(Number.isFinite).map((number) => (Number.isInteger(value) ? Math.round(number) : number));
  }

  private disturbs(evaluator: Evaluator, literal: Expression): boolean {
    return (this.usage().probes.get(literal) ?? []).some((probe) => {
      const { value } = remember(this.unchanged, probe, () => ({ value: probe(this.baseline()) }));
      const other = value === undefined ? undefined : probe(evaluator);
      return other !== undefined && !sameValue(other, value);
    });
  }

  private newEvaluator(): Evaluator {
    return new Evaluator(this.tree, TRIED_OBJECTS, plannedRevision(this.tree.plan));
  }
}

/** The least that a value can be changed, in each direction. */
function nearestValues(value: Value): Value[] {
  if (typeof value === "boolean") return [!value];
  if (typeof value === "number") return Number.isInteger(value) ? [value - 1, value + 1] : [value * 0.99, value * 1.01];
  return typeof value === "string" ? [`${value}a`, `a${value}`] : [];
}
