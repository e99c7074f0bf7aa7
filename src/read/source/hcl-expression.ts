import type { BinaryOperator, Expression, Place } from "../../model/expression.ts";
import { ExactNumber, type Value } from "../../model/value.ts";
import { type Fragment, MAX_NESTING, note, placeOf, type Span, textOf, unparsedBag } from "./fragment.ts";
import { convertTemplate } from "./hcl-template.ts";
import { numberOf, unescapeQuoted } from "./literals.ts";
import { childrenOf, findChild, required, type Syntax, Unreadable } from "./syntax.ts";

const OPERATORS = new Set(["+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "&&", "||"]);
const KEYWORDS = new Map<string, Value>([
  ["true", true],
  ["false", false],
  ["null", null],
]);

/** Runs a conversion. If that gives up, its span becomes a bag of references. */
export function orBag(fragment: Fragment, span: Span, convert: () => Expression): Expression {
  const { literals } = fragment.file;
  const listed = literals.length;
  try {
    return convert();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    literals.length = listed;
    return unparsedBag(fragment, span);
  }
}

export function convertExpression(fragment: Fragment, node: Syntax | undefined, depth: number): Expression {
  return convertTerm(fragment, required(node).children, depth + 1);
}

/** The grammar has no node for a term: it is a value, or three nodes for brackets, and then its steps as siblings. */
function convertTerm(fragment: Fragment, nodes: Syntax[], depth: number): Expression {
  if (depth > MAX_NESTING) throw new Unreadable();
  const first = required(nodes[0]);
  const bracketed = first.type === "(";
  const value = bracketed ? convertExpression(fragment, nodes[1], depth) : convertValue(fragment, first, depth);
  const steps = nodes.slice(bracketed ? 3 : 1).flatMap(stepsOf);
  return steps.length === 0 ? value : applySteps(fragment, value, first, steps, depth);
}

/** Lays steps out in one row, with each splat's star as a step of its own. */
function stepsOf(node: Syntax): Syntax[] {
  if (node.type === "get_attr") return [node];
  const inner = required(node.children[0]);
  return node.type === "index" ? [inner] : [required(inner.children[0]), ...inner.children.slice(1).flatMap(stepsOf)];
}

function applySteps(fragment: Fragment, base: Expression, first: Syntax, steps: Syntax[], depth: number): Expression {
  let result = base;
  for (let at = 0; at < steps.length; at++) {
    if (depth + at > MAX_NESTING) throw new Unreadable();
    const step = required(steps[at]);
    if (step.type === "[*]" || step.type === ".*") {
      const reach = splatReach(step, steps.slice(at + 1));
      const item: Expression = { kind: "item", place: placeOf(fragment, step) };
      const each = applySteps(fragment, item, step, reach, depth + at + 1);
      result = { kind: "splat", of: result, each, place: placeOf(fragment, first, reach.at(-1) ?? step) };
      at += reach.length;
    } else {
      const key = keyOf(fragment, step, depth + at);
      result = withKey(result, key, placeOf(fragment, first, step), first.type === "variable_expr");
    }
  }
  return result;
}

/** `[*]` applies all that follows to each item, and `.*` only the steps written with a dot. */
function splatReach(star: Syntax, following: Syntax[]): Syntax[] {
  if (star.type === "[*]") return following;
  const end = following.findIndex((step) => step.type !== "get_attr" && step.type !== "legacy_index");
  return end < 0 ? following : following.slice(0, end);
}

function keyOf(fragment: Fragment, step: Syntax, depth: number): Expression {
  if (step.type === "new_index") return convertExpression(fragment, step.children[1], depth);
  const place = placeOf(fragment, step);
  if (step.type === "get_attr") return { kind: "literal", value: textOf(fragment, required(step.children[1])), place };
  return { kind: "literal", value: required(numberOf(textOf(fragment, step).slice(1).trim())), place };
}

function withKey(of: Expression, key: Expression, place: Place, startsWithName: boolean): Expression {
  const step = key.kind === "literal" ? key.value : undefined;
  if (startsWithName && of.kind === "traversal" && (typeof step === "string" || typeof step === "number")) {
    return { kind: "traversal", root: of.root, steps: [...of.steps, step], place };
  }
  return { kind: "index", of, key, place };
}

function convertValue(fragment: Fragment, node: Syntax, depth: number): Expression {
  const place = placeOf(fragment, node);
  switch (node.type) {
    case "variable_expr":
      return { kind: "traversal", root: textOf(fragment, node), steps: [], place };
    case "literal_value":
      return { kind: "literal", value: literalValue(fragment, node), place };
    case "collection_value":
    case "template_expr":
    case "for_expr":
    case "operation":
      return convertValue(fragment, required(node.children[0]), depth);
    case "quoted_template":
    case "heredoc_template":
      return convertTemplate(fragment, node, (inner, nesting) => convertExpression(fragment, inner, depth + nesting));
    case "tuple":
      return { kind: "tuple", items: convertAll(fragment, node, depth), place };
    case "object":
      return convertObject(fragment, node, depth);
    case "function_call":
      return convertCall(fragment, node, depth);
    case "unary_operation":
      return convertUnary(fragment, node, depth);
    case "binary_operation":
      return convertBinary(fragment, node, depth);
    case "conditional":
      return convertConditional(fragment, node, depth);
    case "for_tuple_expr":
    case "for_object_expr":
      return convertFor(fragment, node, depth);
    default:
      throw new Unreadable();
  }
}

function convertAll(fragment: Fragment, node: Syntax, depth: number): Expression[] {
  return childrenOf(node, "expression").map((child) => convertExpression(fragment, child, depth));
}

function literalValue(fragment: Fragment, node: Syntax): Value {
  const text = textOf(fragment, node);
  if (text.startsWith('"')) {
    if (text.includes("\n")) throw new Unreadable();
    note(fragment, "literals", { start: node.start + 1, end: node.end - 1 });
    return unescapeQuoted(text.slice(1, -1));
  }
  const keyword = KEYWORDS.get(text);
  if (keyword !== undefined) return keyword;
  note(fragment, "literals", node);
  return required(numberOf(text));
}

function convertObject(fragment: Fragment, node: Syntax, depth: number): Expression {
  const entries = childrenOf(node, "object_elem").map((element) => {
    note(fragment, "statements", element);
    const key = convertKey(fragment, required(element.children[0]), depth);
    return { key, value: convertExpression(fragment, element.children[2], depth) };
  });
  return { kind: "object", entries, place: placeOf(fragment, node) };
}

function convertKey(fragment: Fragment, node: Syntax, depth: number): Expression {
  const type = node.children.length === 1 ? node.children[0]?.type : undefined;
  if (type !== "variable_expr" && type !== "literal_value") return convertExpression(fragment, node, depth);
  const text = textOf(fragment, node);
  const value = text.startsWith('"') ? unescapeQuoted(text.slice(1, -1)) : text;
  return { kind: "literal", value, place: placeOf(fragment, node) };
}

function convertCall(fragment: Fragment, node: Syntax, depth: number): Expression {
  const list = findChild(node, "function_arguments");
  return {
    kind: "call",
    name: textOf(fragment, required(node.children[0])),
    arguments: list ? convertAll(fragment, list, depth) : [],
    expandsLast: list?.children.at(-1)?.type === "ellipsis",
    place: placeOf(fragment, node),
  };
}

function convertUnary(fragment: Fragment, node: Syntax, depth: number): Expression {
  const operator = node.children[0]?.type === "-" ? "-" : "!";
  const operand = convertTerm(fragment, node.children.slice(1), depth + 1);
  const place = placeOf(fragment, node);
  const value = operator === "-" && operand.kind === "literal" ? operand.value : undefined;
  if (typeof value === "number") return { kind: "literal", value: 0 - value, place };
  if (value instanceof ExactNumber && !value.text.startsWith("-")) {
    return { kind: "literal", value: new ExactNumber(`-${value.text}`), place };
  }
  return { kind: "unary", operator, operand, place };
}

function convertBinary(fragment: Fragment, node: Syntax, depth: number): Expression {
  const at = node.children.findIndex((child) => OPERATORS.has(child.type));
  return {
    kind: "binary",
    operator: required(node.children[at]).type as BinaryOperator,
    left: convertTerm(fragment, node.children.slice(0, at), depth + 1),
    right: convertTerm(fragment, node.children.slice(at + 1), depth + 1),
    place: placeOf(fragment, node),
  };
}

/** The grammar groups `a ? b : c ? d : e` to the left and HCL to the right, so the chain is taken apart and rebuilt. */
function convertConditional(fragment: Fragment, node: Syntax, depth: number): Expression {
  const row: Syntax[] = [];
  for (let link: Syntax | undefined = node; link; ) {
    const head: Syntax = required(link.children[0]);
    row.push(required(link.children[4]), required(link.children[2]));
    link = findChild(head, "conditional");
    if (!link) row.push(head);
  }
  const convertNext = (nesting: number): Expression => {
    const head = required(row.pop());
    const condition = convertExpression(fragment, head, nesting);
    if (row.length === 0) return condition;
    const whenTrue = convertExpression(fragment, row.pop(), nesting);
    const place = placeOf(fragment, head, node);
    return { kind: "conditional", condition, whenTrue, whenFalse: convertNext(nesting + 1), place };
  };
  return convertNext(depth);
}

function convertFor(fragment: Fragment, node: Syntax, depth: number): Expression {
  const intro = required(findChild(node, "for_intro"));
  const names = childrenOf(intro, "identifier").map((name) => textOf(fragment, name));
  const collection = convertExpression(fragment, findChild(intro, "expression"), depth);
  const results = convertAll(fragment, node, depth);
  const filter = findChild(node, "for_cond");
  return {
    kind: "for",
    keyName: names.at(-2),
    valueName: required(names.at(-1)),
    collection,
    key: results.at(-2),
    value: required(results.at(-1)),
    condition: filter && convertExpression(fragment, filter.children[1], depth),
    grouped: findChild(node, "ellipsis") !== undefined,
    place: placeOf(fragment, node),
  };
}
