import type { BinaryOperator } from "../../model/expression.ts";
import { childOf, isFields, scalarText, Unknown, type Value } from "../../model/value.ts";
import { shapeOf } from "./access.ts";
import { arithmetic, floatOf, negated } from "./numbers/arithmetic.ts";
import { compareFractions } from "./numbers/fraction.ts";
import { failure, hasFailed, plain, type Term, typed, undecided } from "./term.ts";
import { convertTo } from "./types/conversion.ts";
import { typeOf } from "./types/infer.ts";
import { BOOL, isSure, NUMBER, sameType, type Type } from "./types/type.ts";

const COMPARISONS = {
  "<": (order: number) => order < 0,
  "<=": (order: number) => order <= 0,
  ">": (order: number) => order > 0,
  ">=": (order: number) => order >= 0,
};

/** Converts an operand or argument that must not be null. */
export function required(term: Term, type: Type): Term {
  return term.value === null ? failure([term]) : convertTo(term, type);
}

export function resultType(operator: BinaryOperator | "!"): Type {
  return "+-*/%".includes(operator) ? NUMBER : BOOL;
}

/** Whether two values would be equal if they had the same type. */
function readTheSame(a: Value | undefined, b: Value | undefined): boolean {
  if (!Array.isArray(a) && !isFields(a)) return a === null ? b === null : scalarText(a) === scalarText(b);
  if (Array.isArray(a) ? !Array.isArray(b) : !isFields(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b ?? {}).length && keys.every((key) => readTheSame(childOf(a, key), childOf(b, key)))
  );
}

const isNotNull = ({ value }: Term): boolean => !(value instanceof Unknown) || !!value.hints.notNull;

/** Values of different types are never equal, not even an empty list and `[]`. Undefined if it cannot be told. */
export function areEqual(left: Term, right: Term): boolean | undefined {
  if (left.value === null || right.value === null)
    return isNotNull(left) && isNotNull(right) ? left.value === right.value : undefined;
  if (!left.known || !right.known) return undefined;
  if (!readTheSame(left.value, right.value)) return false;
  const types = [typeOf(left), typeOf(right)] as const;
  return types.every(isSure) ? sameType(...types) : undefined;
}

function equality(equal: boolean, left: Term, right: Term): Term {
  const result = areEqual(left, right);
  if (result === undefined) return undecided([left, right]);
  // Whether something is null does not hang on its contents.
  const other = left.value === null ? right : right.value === null ? left : undefined;

  return plain(result === equal, other ? [shapeOf(other)] : [left, right]);
}

/** An operand that decides the result hides an error in the other, as it does from Terraform 1.12 and OpenTofu 1.10. */
function logical(decisive: boolean, terms: Term[]): Term {
  const operands = terms.map((term) => convertTo(term, BOOL));
  if (operands.some((operand, at) => hasFailed(operand) && !hasFailed(terms[at] ?? operand))) return failure(terms);
  const deciders = operands.filter(({ value }) => value === decisive);
  if (deciders.length > 0) return plain(decisive, deciders);
  return operands.every(({ value }) => value === !decisive) ? plain(!decisive, operands) : undecided(operands);
}

function numeric(operator: Exclude<BinaryOperator, "&&" | "||" | "==" | "!=">, terms: [Term, Term]): Term {
  const [left, right] = [required(terms[0], NUMBER), required(terms[1], NUMBER)];
  if (!left.known || !right.known) return undecided([left, right]);
  if (operator !== "<" && operator !== "<=" && operator !== ">" && operator !== ">=")
    return arithmetic(operator, left, right);
  return plain(COMPARISONS[operator](compareFractions(floatOf(left), floatOf(right))), [left, right]);
}

export function binary(operator: BinaryOperator, left: Term, right: Term): Term {
  let result: Term;
  if (operator === "&&" || operator === "||") result = logical(operator === "||", [left, right]);
  else if (operator === "==" || operator === "!=") result = equality(operator === "==", left, right);
  else result = numeric(operator, [left, right]);
  return result.known ? result : typed(result, resultType(operator));
}

export function unary(operator: "-" | "!", term: Term): Term {
  const operand = required(term, resultType(operator));
  if (!operand.known) return typed(undecided([operand]), resultType(operator));
  return operator === "-" ? negated(operand) : plain(!operand.value, [operand]);
}
