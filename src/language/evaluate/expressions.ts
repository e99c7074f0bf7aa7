import { append } from "../../model/collections.ts";
import type { Expression, NestedBlock, Traversal } from "../../model/expression.ts";
import { Unknown, type Value } from "../../model/value.ts";
import type { ModuleInstance } from "../module-tree.ts";
import type { Revision } from "../revision/index.ts";
import { isUnknown, iterationOf, keyAndValue, knownText, orderedItemsOf, select, shapeOf } from "./access.ts";
import { conditional } from "./conditional.ts";
import { convert } from "./convert.ts";
import { decodeFile } from "./functions/files.ts";
import { callFunction, PURE_FUNCTIONS } from "./functions/index.ts";
import { nameHop, passageOf } from "./hops.ts";
import { index, splat } from "./indexing.ts";
import { freeNames, readsFile, SPLAT_ITEM } from "./names.ts";
import { binary, required, unary } from "./operators.ts";
import type { Origin, Site } from "./origin.ts";
import {
  coreOf,
  failure,
  gap,
  giveUp,
  hasFailed,
  list,
  Mark,
  mayFailWith,
  object,
  plain,
  type Term,
  text,
  typed,
  undecided,
  via,
} from "./term.ts";
import { BOOL, STRING, sequenceType, UNSURE } from "./types/type.ts";

/** What evaluation needs from the plan around an expression. */
export interface Surroundings {
  resolve(traversal: Traversal, module: ModuleInstance): Term;
  /** Terms that are the same for every instance in a module instance. */
  cacheFor(module: ModuleInstance): Map<Expression, Term>;
  /** Those that refer to nothing, and read no file. */
  readonly constants: Map<Expression, Term>;
  readonly revision: Revision;
  /** How deep evaluation is nested now. */
  depth: number;
  /** How many more expressions loops may evaluate. */
  fuel: number;
}

export interface Context {
  around: Surroundings;
  module: ModuleInstance;
  site: Site;
  /** `each`, `count`, and the names that loops bind. */
  bindings: ReadonlyMap<string, Term>;
  /** Set inside a template that is itself a value, all of whose text has one origin. */
  origin?: Origin;
}

type Kind<Name extends Expression["kind"]> = Extract<Expression, { kind: Name }>;

function bind(context: Context, ...pairs: [string | undefined, Term][]): Context {
  const bindings = new Map(context.bindings);
  for (const [name, term] of pairs) if (name) bindings.set(name, term);
  return { ...context, bindings };
}

function written(expression: Expression, { origin, site }: Context): Origin {
  return origin ?? { kind: "written", site, expression };
}

function traverse(traversal: Traversal, context: Context): Term {
  const { root, steps } = traversal;
  const bound = context.bindings.get(root);
  const term = bound ? steps.reduce(select, bound) : context.around.resolve(traversal, context.module);
  if (bound && root !== "each") return term;
  const reached = via(term, passageOf(traversal));
  // An error inside a local or variable would have ended the plan, so only this reference itself can fail.
  if (!isUnknown(term)) reached.marks &= ~Mark.mayFail;
  return reached;
}

const normalised = (value: Value): Value => (typeof value === "string" ? value.normalize() : value);
/** Such a key is its own value, with nothing to normalise. */
const PLAIN_KEY = /^[ -~]*$/;

function objectOf(expression: Kind<"object">, context: Context): Term {
  const fields = new Map<string, Term>();
  const computedKeys: Term[] = [];
  const undecidedFields: Term[] = [];
  for (const entry of expression.entries) {
    if (entry.key.kind === "literal" && typeof entry.key.value === "string" && PLAIN_KEY.test(entry.key.value)) {
      fields.set(entry.key.value, evaluate(entry.value, context));
      continue;
    }
    const [key, value] = [required(evaluate(entry.key, context), STRING), evaluate(entry.value, context)];
    const name = knownText(key);
    if (entry.key.kind !== "literal" || !key.known) computedKeys.push(key);
    if (name === undefined) undecidedFields.push(value);
    else fields.set(name, value);
  }
  if (undecidedFields.length > 0) return undecided([...computedKeys, ...undecidedFields, ...fields.values()]);
  return object(fields, computedKeys, written(expression, context));
}

function loop(expression: Kind<"for">, context: Context): Term {
  const collection = evaluate(expression.collection, context);
  if (hasFailed(collection) || collection.value === null || typeof collection.value !== "object")
    return failure([collection]);
  const pairs = context.around.fuel > 0 ? iterationOf(collection) : undefined;
  const deciders = [shapeOf(collection)];
  const results = new Map<string, Term[]>();
  let decided = !!pairs;
  // One turn with a stand-in finds what the body reads when the collection itself is not known.
  for (const [key, value] of pairs ?? [[gap([collection]), gap([collection])] as const]) {
    const inner = bind(context, [expression.keyName, key], [expression.valueName, value]);
    const condition = expression.condition && required(evaluate(expression.condition, inner), BOOL);
    if (condition) deciders.push(condition);
    const included = !condition || condition.value;
    if (included === false) continue;
    const resultKey = expression.key && required(evaluate(expression.key, inner), STRING);
    if (resultKey) deciders.push(resultKey);
    const name = resultKey ? knownText(resultKey) : "";
    decided &&= included === true && name !== undefined;
    append(results, name ?? "", evaluate(expression.value, inner));
  }
  const values = [...results.values()].flat();
  if (pairs && deciders.some(hasFailed)) return failure(deciders);
  if (!decided) {
    const open = gap([...deciders, ...values], collection.known && !pairs ? Mark.gaveUp : 0);
    return expression.key ? open : typed(open, sequenceType(UNSURE, false));
  }
  if (!expression.key) return list(values, deciders);
  if (!expression.grouped && values.length > results.size) return failure(deciders);
  const merged = (terms: Term[]): Term => (!expression.grouped && terms[0]) || list(terms, deciders);
  return object(new Map(Array.from(results, ([name, terms]) => [name, merged(terms)])), deciders);
}

function blockBody(block: NestedBlock, context: Context): Term {
  const fields = Array.from(block.arguments, ([name, part]): [string, Term] => [name, evaluate(part, context)]);
  return object(new Map(fields), [], undefined, true);
}

function nestedBlocks(expression: Kind<"blocks">, context: Context): Term {
  const deciders: Term[] = [];
  let decided = true;
  const bodies = expression.blocks.flatMap((block) => {
    if (!block.dynamic) return [blockBody(block, context)];
    const { forEach, iterator } = block.dynamic;
    const collection = evaluate(forEach, context);
    const pairs = context.around.fuel > 0 ? iterationOf(collection) : undefined;
    deciders.push(shapeOf(collection));
    decided &&= !!pairs;
    return (pairs ?? [[gap([collection]), gap([collection])]]).map(([key, value]) =>
      blockBody(block, bind(context, [iterator, keyAndValue(key, value)])),
    );
  });
  const isStatic = expression.blocks.some((block) => !block.dynamic);
  return decided
    ? list(bodies, deciders, isStatic ? written(expression, context) : undefined)
    : gap([...deciders, ...bodies]);
}

function call(expression: Kind<"call">, context: Context): Term {
  const [value, type] = expression.arguments;
  if (expression.name === "convert" && value && type)
    return convert(evaluate(value, context), type, (part) => evaluate(part, context));
  const decoded = decodeFile(expression, PURE_FUNCTIONS.get(expression.name), context, evaluate);
  if (decoded) return decoded;
  const terms = expression.arguments.map((argument) => evaluate(argument, context));
  const last = expression.expandsLast ? terms.pop() : undefined;
  if (!last) return callFunction(expression, terms, context, evaluate);
  const items = orderedItemsOf(last);
  if (!items) return last.known ? failure([last]) : undecided([...terms, last]);
  const result = callFunction(expression, [...terms, ...items], context, evaluate);
  const core = coreOf(result);
  const shape = shapeOf(last);
  // Which arguments there are decides the members of the result, not their values.
  if (result !== core || (core.kind !== "object" && core.kind !== "list")) return via(result, { control: shape });
  return { ...core, from: [...core.from, shape], marks: core.marks | shape.marks };
}

function compute(expression: Expression, context: Context): Term {
  const all = (parts: Expression[]): Term[] => parts.map((part) => evaluate(part, context));
  if (expression.kind === "traversal" || expression.kind === "index" || expression.kind === "splat")
    nameHop(expression);
  switch (expression.kind) {
    case "literal":
      // Terraform is given a value here, which whyplan does not have.
      if (expression.value instanceof Unknown) return gap([], Mark.gaveUp | Mark.unsure, written(expression, context));
      return plain(normalised(expression.value), [], written(expression, context));
    case "traversal":
      return traverse(expression, context);
    case "inlined": {
      const { name, isReference, place, value } = expression;
      return via(evaluate(value, context), { hop: isReference ? { name, place } : undefined });
    }
    case "item":
      return context.bindings.get(SPLAT_ITEM) ?? giveUp();
    case "index": {
      const [collection, { key }] = [evaluate(expression.of, context), expression];
      const isName = key.kind === "literal" && typeof key.value === "string";
      const picked = isName ? select(collection, String(key.value)) : index(collection, evaluate(key, context));
      return mayFailWith([collection], picked);
    }
    case "splat":
      return splat(evaluate(expression.of, context), (item) =>
        evaluate(expression.each, bind(context, [SPLAT_ITEM, item])),
      );
    case "template":
      return text(all(expression.parts));
    case "tuple":
      return list(all(expression.items), [], written(expression, context));
    case "object":
      return objectOf(expression, context);
    case "call":
      return call(expression, context);
    case "unary":
      return unary(expression.operator, evaluate(expression.operand, context));
    case "binary":
      return binary(expression.operator, evaluate(expression.left, context), evaluate(expression.right, context));
    case "conditional":
      return conditional(expression, (part) => evaluate(part, context));
    case "for":
      return loop(expression, context);
    case "blocks":
      return nestedBlocks(expression, context);
    case "references":
      return gap(all(expression.references), Mark.loose | Mark.gaveUp, written(expression, context));
  }
}

/** Evaluates as far as the plan's values allow. What does not vary by instance is evaluated once. */
export function evaluate(expression: Expression, context: Context): Term {
  const { around, bindings, module } = context;
  const names = freeNames(expression);
  let varies = !!context.origin;
  if (bindings.size > 0) for (const name of names) varies ||= bindings.has(name);
  const isConstant = names.length === 0 && !readsFile(expression);
  const cache = varies ? undefined : isConstant ? around.constants : around.cacheFor(module);
  let term = cache?.get(expression);
  if (term) return term;
  around.fuel--;
  around.depth++;
  term = compute(expression, context);
  around.depth--;
  cache?.set(expression, term);
  return term;
}
