// The value of the expression that a reader points at, masked like any other.

import type { Evaluator } from "../../language/evaluate/evaluator.ts";
import { keyIn, keysOf } from "../../language/evaluate/instances.ts";
import { placeOf } from "../../language/evaluate/origin.ts";
import { hasMark, Mark, type Term } from "../../language/evaluate/term.ts";
import {
  isLeaving,
  isManaged,
  isPending,
  type ModuleInstance,
  type ResourceInstance,
} from "../../language/module-tree.ts";
import { MAX_ORIGINS } from "../../language/walk.ts";
import { uniqueBy } from "../../model/collections.ts";
import type { Range } from "../../model/expression.ts";
import { lineOf } from "../../model/lines.ts";
import { formatPath } from "../../model/path.ts";
import { referenceOf } from "../../model/reference.ts";
import { SENSITIVE, type Shown } from "../../model/shown.ts";
import { childOf, isFields } from "../../model/value.ts";
import type { Analysis } from "../assemble/stack.ts";
import { definitionOf, expressionAt, type Position } from "./expression-at.ts";

export interface ValueAt {
  /** Where the expression stands in its file, as offsets. */
  range: Range;
  /** The instance that it is worked out for, where there are several. */
  instance?: { address: string; of: number };
  /** Each is missing where whyplan cannot tell. */
  before?: Shown;
  after?: Shown;
  /** The attributes that are not known until apply, and make it unknown. */
  unknowns: { address: string; path: string; action: string }[];
  definition?: { file: string; line: number };
}

type Found = NonNullable<ReturnType<typeof expressionAt>>;
interface Spot {
  found: Found;
  module: ModuleInstance;
  resource?: ResourceInstance;
}

const addressOf = ({ module, resource }: Spot): string => resource?.instance.address ?? module.address;

/** Every instance that the expression is evaluated for. */
function spotsAt({ tracing: { tree } }: Analysis, at: Position): Spot[] {
  const found = new Map(Array.from(tree.nodes.values(), (node) => [node, expressionAt(node.configuration, at)]));
  return [...tree.modules.values()].flatMap((module): Spot[] => {
    const own = found.get(module.node);
    const resources = (module.blocks.get(own?.block ?? "") ?? []).filter((one) => !isLeaving(one));
    if (!own) return [];
    return resources.length > 0 && !/^(count|for_each)$/.test(own.name)
      ? resources.map((resource) => ({ found: own, module, resource }))
      : [{ found: own, module }];
  });
}

/** For a module call with several instances, it is the term of the first. */
function termOf(evaluator: Evaluator, { found: { block, name, expression }, module, resource }: Spot): Term {
  const declared = block === undefined ? undefined : evaluator.blockAt(module, block);
  if (!declared)
    return evaluator.evaluateSite({ role: "local", name: [name], module: module.node, expression }, module);
  const key = resource ? keyIn(evaluator, declared, resource) : keysOf(declared, evaluator.repetition(declared))?.[0];
  return evaluator.evaluateIn(declared, key, name, expression);
}

function shownOf(term: Term, { found, resource }: Spot, analysis: Analysis): Shown | undefined {
  const { tracing, secrets, sourceSecrets, masker } = analysis;
  if (hasMark(term, Mark.gaveUp) && !term.known) return undefined;
  const { origins } = tracing.everything.walk(term);
  const isSecret =
    hasMark(term, Mark.sensitive) ||
    (resource && secrets.touches(resource, [found.name])) ||
    origins.length >= MAX_ORIGINS ||
    [found.expression.place, ...origins.map(({ origin }) => placeOf(origin))].some(
      (place) => place && sourceSecrets.touches(place),
    );
  return isSecret ? SENSITIVE : masker.mask(term.value, undefined, found.name);
}

/** Without the earlier configuration, only what an object stores has a known old value. */
function oldValue(spot: Spot, analysis: Analysis): Shown | undefined {
  const { tracing, secrets, masker } = analysis;
  const { found, resource } = spot;
  if (found.expression === found.whole && resource && isManaged(resource) && isFields(resource.instance.before)) {
    const stored = childOf(resource.instance.before, found.name) ?? null;
    return secrets.touches(resource, [found.name]) ? SENSITIVE : masker.mask(stored, undefined, found.name);
  }
  if (found.expression.kind !== "traversal") return undefined;
  const { kind } = referenceOf(found.expression);
  const evaluator = tracing.proof?.trials.earlier.evaluator ?? (kind === "resource" ? tracing.before : undefined);
  const term = evaluator && termOf(evaluator, spot);
  return term?.known ? shownOf(term, spot, analysis) : undefined;
}

/** `preferred` is the address of the instance to work it out for, if the expression belongs to that one. */
export function valueAt(analysis: Analysis, at: Position, preferred?: string): ValueAt | undefined {
  const { tracing, secrets, masker } = analysis;
  const spots = spotsAt(analysis, at);
  const spot =
    spots.find((one) => addressOf(one) === preferred) ??
    spots.find(({ resource }) => resource && isPending(resource)) ??
    spots[0];
  if (!spot) return undefined;
  const { expression, name, block } = spot.found;
  const term = termOf(tracing.after, spot);
  const call = block?.startsWith("module.") && !/^(count|for_each)$/.test(name) ? block.slice("module.".length) : "";
  const [first, ...others] = spot.module.children.get(call)?.values() ?? [];
  const of = spots.length * (others.length + 1);
  const unknowns = (term.known ? [] : tracing.pending.walk(term).reaches).flatMap(({ effect, resources, path }) =>
    (effect === "unknown" ? resources.slice(0, 1) : []).map(({ instance, block: source }) => ({
      address: masker.text(instance.address),
      path: formatPath(masker.safePath(path, secrets.placesOf(source))),
      action: instance.action,
    })),
  );
  const definition = definitionOf(expression, spot.module.node.configuration);
  return {
    range: [expression.place?.start ?? at.offset, expression.place?.end ?? at.offset],
    instance: of > 1 ? { address: masker.text(first?.address ?? addressOf(spot)), of } : undefined,
    before: oldValue(spot, analysis),
    after: shownOf(term, spot, analysis),
    unknowns: uniqueBy(unknowns),
    definition: definition && lineOf(definition),
  };
}
