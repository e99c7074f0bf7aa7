import { shapeOf } from "../language/evaluate/access.ts";
import type { DeclaredBlock } from "../language/evaluate/declared-block.ts";
import type { Evaluator } from "../language/evaluate/evaluator.ts";
import type { Objects } from "../language/evaluate/objects.ts";
import { Mark, plain, read, type Term } from "../language/evaluate/term.ts";
import { isPending, isUnsureAt, type ResourceInstance } from "../language/module-tree.ts";
import { within } from "../model/address.ts";
import { overlaps, type Path } from "../model/path.ts";
import { childOf, hasUnknown, UNKNOWN, valueAt } from "../model/value.ts";
import { factsOf } from "../providers/facts/index.ts";
import type { Expansion } from "./modules.ts";
import type { Run } from "./run.ts";

/**
 * A part of a predicted instance. Here `Mark.pending` is only on what Terraform itself would not know until apply,
 * which tells that from what whyplan alone does not know.
 */
export function predictedValue(evaluator: Evaluator, resource: ResourceInstance, path: Path): Term {
  const { after, sensitiveAfter, mode, type } = resource.instance;
  const [name] = path;
  const attribute = name === undefined ? undefined : factsOf(mode, type)?.attributes[name];
  // A type without facts, or another version of its provider, may have attributes that whyplan has not heard of.
  const isMissing = name !== undefined && childOf(after, name) === undefined;
  const value = isMissing ? UNKNOWN : (valueAt(after, path) ?? null);
  const known = !hasUnknown(value);
  const isUnsure = isUnsureAt(resource, path);
  const marks =
    (isUnsure ? Mark.unsure : 0) |
    (!known && (isUnsure || isMissing) ? Mark.gaveUp : 0) |
    (!known && isPending(resource) ? Mark.pending : 0) |
    (attribute?.sensitive || sensitiveAfter.some((marked) => overlaps(marked, path)) ? Mark.sensitive : 0);
  const deeper = (step: string | number): Term => predictedValue(evaluator, resource, [...path, step]);
  return read({ resource, path, deeper, isOpen: path.length === 0 }, value, known, marks);
}

/** What decides a block's keys, and whether that is a guess. */
function deciders(evaluator: Evaluator, block: DeclaredBlock, isGuess: boolean): Term[] {
  const repetition = evaluator.repetition(block);
  return [...(repetition ? [shapeOf(repetition)] : []), ...(isGuess ? [{ ...plain(null), marks: Mark.unsure }] : [])];
}

/** The objects of a prediction. Blocks are predicted in order, so whatever is read has its outcome already. */
export function predictedObjects(outcomes: Run["outcomes"], expansionOf: (call: DeclaredBlock) => Expansion): Objects {
  return {
    valueOf: predictedValue,
    instancesOf(evaluator, declaredBlock) {
      const { module, block } = declaredBlock;
      const outcome = outcomes.get(within(module.node.address, block))?.get(module.address);
      const from = deciders(evaluator, declaredBlock, !!outcome?.isListed && !!outcome.doubt);
      return { byKey: outcome?.isListed ? outcome.current : undefined, from };
    },
    modulesOf(evaluator, call) {
      const { keys, doubt } = expansionOf(call);
      const modules = keys?.map(
        (key) => [key, evaluator.tree.childModule(call.module, call.declaration.name, key)] as const,
      );
      return { byKey: modules && new Map(modules), from: deciders(evaluator, call, !!keys && !!doubt) };
    },
  };
}
