import type { Expression } from "../../model/expression.ts";
import { isEmpty } from "../../model/value.ts";
import { callInputs, keyOf } from "./calls.ts";
import { boundInputs, type Inputs, input, referenceInputs, variableInputs } from "./references.ts";
import { type ModuleScope, syntaxOf } from "./scopes.ts";
import { ANY, admits, type Input, isExpression, KEYS, type Selection, type Selector, STRINGS } from "./selection.ts";

interface Entry {
  key?: Expression;
  value: Expression;
}

function objectInputs(scope: ModuleScope, entries: Entry[], selector: Selector): Input[] {
  const [step = ANY, ...rest] = selector;
  // Some schemas have a list of blocks where the source has one object.
  if (typeof step === "number" && !entries.some(({ key }) => admits(step, keyOf(key))))
    return objectInputs(scope, entries, rest);
  const keys = selector.length === 0 || step === KEYS ? entries.filter(({ key }) => key?.kind !== "literal") : [];
  return [
    ...keys.flatMap(({ key }) => input(scope, key, [], "member")),
    ...entries
      .filter(({ key }) => step !== KEYS && step !== STRINGS && admits(step, keyOf(key)))
      .flatMap(({ key, value }) => input(scope, value, rest, step === ANY || keyOf(key) === ANY ? "member" : "same")),
  ];
}

/** A name passes on to every item, because schemas and marks give no list positions. */
function insideItem(selector: Selector): Selector {
  const [step] = selector;
  if (step === KEYS) return [STRINGS];
  return step === ANY || typeof step === "number" ? selector.slice(1) : selector;
}

function listInputs(scope: ModuleScope, items: Expression[], selector: Selector): Input[] {
  return items.flatMap((item) => input(scope, item, insideItem(selector), "member"));
}

function blockInputs(scope: ModuleScope, values: Map<string, Expression>, selector: Selector): Input[] {
  const [name, ...rest] = insideItem(selector);
  if (name === STRINGS) return [];
  const chosen = typeof name === "string" ? [values.get(name)] : [...values.values()];
  return chosen.flatMap((value) => input(scope, value, rest, "member"));
}

/** A test for presence, such as `var.x != null`, tells nothing of the value. */
const isBlank = (expression: Expression): boolean =>
  expression.kind === "literal" && (isEmpty(expression.value) || typeof expression.value === "boolean");

function operandInputs(scope: ModuleScope, operator: string, operands: Expression[]): Input[] {
  if (/^(&&|\|\||!)$/.test(operator) || operands.some(isBlank)) return [];
  return operands.flatMap((operand) => input(scope, operand, [], /^[=!]=$/.test(operator) ? "same" : "piece"));
}

function partInputs(scope: ModuleScope, expression: Expression, selector: Selector): Input[] {
  switch (expression.kind) {
    case "index":
      return input(scope, expression.of, [keyOf(expression.key), ...selector]);
    case "splat":
      return listInputs(scope, [expression.each], selector);
    case "tuple":
      // The other items of a list are of the same kind as the one that is taken.
      return [
        ...listInputs(scope, expression.items, selector),
        ...input(scope, typeof selector[0] === "number" ? expression.items[selector[0]] : undefined, selector.slice(1)),
      ];
    case "object":
      return objectInputs(scope, expression.entries, selector);
    case "for":
      if (!expression.key) return listInputs(scope, [expression.value], selector);
      return objectInputs(scope, [expression], expression.grouped ? selector.toSpliced(1, 1) : selector);
    case "blocks":
      return expression.blocks.flatMap((block) => blockInputs(scope, block.arguments, selector));
    case "conditional":
      return [expression.whenTrue, expression.whenFalse].flatMap((branch) => input(scope, branch, selector));
    case "template":
      return expression.parts.flatMap((part) => input(scope, part, [], "piece"));
    case "references":
      return expression.references.flatMap((part) => input(scope, part, [], "piece"));
    case "call":
      return callInputs(scope, expression, selector);
    case "unary":
      return operandInputs(scope, expression.operator, [expression.operand]);
    case "binary":
      return operandInputs(scope, expression.operator, [expression.left, expression.right]);
    default:
      return [];
  }
}

/** One step back from a selection, through every branch. A condition or a key only chooses, so it is no input. */
export function inputsOf({ scope, of, selector }: Selection): Inputs {
  if (!isExpression(of)) return variableInputs(scope, of, selector);
  const binding = syntaxOf(scope).bindings.get(of);
  const steps = of.kind === "traversal" ? of.steps : [];
  if (binding) return { inputs: boundInputs(scope, binding, [...steps, ...selector]) };
  if (of.kind === "traversal") return referenceInputs(scope, of, selector);
  const isWrapped = of.kind === "call" && of.name === "sensitive";
  return { inputs: partInputs(scope, of, selector), secret: isWrapped ? "same" : undefined };
}
