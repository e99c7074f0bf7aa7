import { remember } from "../../model/collections.ts";
import type { Expression } from "../../model/expression.ts";
import { scalarText } from "../../model/value.ts";
import { required, resultType } from "./operators.ts";
import { failure, gap, hasFailed, type Term, typed, via } from "./term.ts";
import { convertTo } from "./types/conversion.ts";
import { typeOf } from "./types/infer.ts";
import { ANY, BOOL, isSure, STRING, sequenceType, type Type, UNSURE } from "./types/type.ts";
import { unify } from "./types/unify.ts";

type Evaluate = (expression: Expression) => Term;

/** Terraform ignores an error in the result that is not chosen, but still uses what it can tell of its type. */
function branchType(expression: Expression, evaluate: Evaluate): Type {
  const term = evaluate(expression);
  if (!hasFailed(term)) return typeOf(term);
  switch (expression.kind) {
    case "template":
      return STRING;
    case "unary":
    case "binary":
      return resultType(expression.operator);
    case "tuple":
      return { kind: "tuple", items: expression.items.map((item) => branchType(item, evaluate)) };
    case "object": {
      const fields = expression.entries.map(
        ({ key, value }) => [scalarText(evaluate(key).value) ?? "", branchType(value, evaluate)] as const,
      );
      return fields.some(([name]) => name === "") ? ANY : { kind: "object", fields: new Map(fields) };
    }
    case "for":
      if (hasFailed(evaluate(expression.collection))) return ANY;
      return expression.key ? UNSURE : sequenceType(ANY, false);
    default:
      return ANY;
  }
}

/** A long list that thousands of instances choose is converted once. */
const conversions = new WeakMap<Term, WeakMap<Type, Term>>();

function unifiedWith(chosen: Term, other: Type): Term {
  const byType = remember(conversions, chosen, () => new WeakMap<Type, Term>());
  return remember(byType, other, () => {
    const type = typeOf(chosen) === ANY ? other : unify([typeOf(chosen), other]);
    if (!type) return isSure(typeOf(chosen)) && isSure(other) ? failure([chosen]) : convertTo(chosen, UNSURE);
    return convertTo(chosen, type);
  });
}

/** Both results are converted to one type, so `true ? 1 : "a"` is the string "1". */
export function conditional(expression: Extract<Expression, { kind: "conditional" }>, evaluate: Evaluate): Term {
  const { condition, whenTrue, whenFalse } = expression;
  const control = required(evaluate(condition), BOOL);
  if (hasFailed(control)) return control;
  if (!control.known) {
    const results = [evaluate(whenTrue), evaluate(whenFalse)];
    return typed(gap([control, ...results]), unify(results.map(typeOf)) ?? UNSURE);
  }
  const [chosen, other] = control.value ? [evaluate(whenTrue), whenFalse] : [evaluate(whenFalse), whenTrue];
  return via(hasFailed(chosen) ? chosen : unifiedWith(chosen, branchType(other, evaluate)), { control });
}
