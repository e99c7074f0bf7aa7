import type { Expression } from "../../model/expression.ts";
import { scalarText } from "../../model/value.ts";
import type { Term } from "./term.ts";
import { convertTo, type DeclaredObject } from "./types/conversion.ts";
import { ANY, BOOL, listType, mapType, NUMBER, STRING, type Type, UNSURE } from "./types/type.ts";

type Evaluate = (expression: Expression) => Term;

const KEYWORDS = new Map<string, Type>(
  Object.entries({ string: STRING, number: NUMBER, bool: BOOL, any: ANY, list: listType(ANY), map: mapType(ANY) }),
);

function declaredObject(attributes: Extract<Expression, { kind: "object" }>, evaluate: Evaluate): Type {
  const type: DeclaredObject = { kind: "object", fields: new Map(), optional: new Map() };
  for (const { key, value } of attributes.entries) {
    const name = scalarText(evaluate(key).value) ?? "";
    const isOptional = value.kind === "call" && value.name === "optional";
    const [declared, fallback] = isOptional ? value.arguments : [value];
    type.fields.set(name, declared ? declaredType(declared, evaluate) : UNSURE);
    if (isOptional) type.optional.set(name, fallback && evaluate(fallback));
  }
  return type.optional.size > 0 ? type : { kind: "object", fields: type.fields };
}

/** Reads a type constraint, such as `map(object({ size = optional(number, 1) }))`. */
function declaredType(expression: Expression, evaluate: Evaluate): Type {
  if (expression.kind === "traversal") return KEYWORDS.get(expression.root) ?? UNSURE;
  const [inner] = expression.kind === "call" ? expression.arguments : [];
  if (expression.kind !== "call" || !inner) return UNSURE;
  const { name } = expression;
  if (name === "list" || name === "set" || name === "map")
    return { kind: name, element: declaredType(inner, evaluate) };
  if (name === "object" && inner.kind === "object") return declaredObject(inner, evaluate);
  if (name !== "tuple" || inner.kind !== "tuple") return UNSURE;
  return { kind: "tuple", items: inner.items.map((item) => declaredType(item, evaluate)) };
}

/** Gives a value its variable's declared type, which fills in `optional` defaults and turns lists into sets. */
export function convert(term: Term, type: Expression | undefined, evaluate: Evaluate): Term {
  return type ? convertTo(term, declaredType(type, evaluate)) : term;
}
