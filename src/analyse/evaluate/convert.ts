import type { Expression } from "../../model/expression.ts";
import { scalarText } from "../../model/value.ts";
import { fieldsOf, findChild, isUnknown, itemsOf, knownBool, knownNumber, setOf, shapeOf } from "./access.ts";
import { list, object, plain, type Term } from "./term.ts";

type Evaluate = (expression: Expression) => Term;

export function toScalar(term: Term, type: string): Term {
  if (!term.known) return term;
  const conversions: Record<string, string | number | boolean | undefined> = {
    string: scalarText(term.value),
    number: knownNumber(term),
    bool: knownBool(term),
  };
  const value = Object.hasOwn(conversions, type) ? conversions[type] : undefined;
  return value === undefined || value === term.value ? term : plain(value, [term]);
}

function toObject(term: Term, attributes: Expression, evaluate: Evaluate): Term {
  if (attributes.kind !== "object" || !fieldsOf(term)) return term;
  const fields = new Map<string, Term>();
  for (const { key, value: declared } of attributes.entries) {
    const name = scalarText(evaluate(key).value) ?? "";
    const [type, fallback] = declared.kind === "call" && declared.name === "optional" ? declared.arguments : [declared];
    const given = findChild(term, name) ?? plain(null, [shapeOf(term)]);
    fields.set(name, convert(given.value === null && fallback ? evaluate(fallback) : given, type, evaluate));
  }
  return object(fields, [shapeOf(term)]);
}

/** Gives a value its variable's declared type, which fills in `optional` defaults and turns lists into sets. */
export function convert(term: Term, type: Expression | undefined, evaluate: Evaluate): Term {
  if (!type || term.value === null || isUnknown(term)) return term;
  if (type.kind === "traversal") return toScalar(term, type.root);
  const [element] = type.kind === "call" ? type.arguments : [];
  if (type.kind !== "call" || !element) return term;
  const converted = (part: Term): Term => convert(part, element, evaluate);
  if (type.name === "object") return toObject(term, element, evaluate);
  if (type.name === "map") {
    const fields = fieldsOf(term)?.map(([key, field]): [string, Term] => [key, converted(field)]);
    return fields ? object(new Map(fields), [shapeOf(term)]) : term;
  }
  const items = type.name === "list" || type.name === "set" ? itemsOf(term)?.map(converted) : undefined;
  if (!items) return term;
  return type.name === "set" ? setOf(items, [shapeOf(term)]) : list(items, [shapeOf(term)]);
}
