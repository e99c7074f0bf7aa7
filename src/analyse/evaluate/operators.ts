import type { BinaryOperator } from "../../model/expression.ts";
import { sameValue } from "../../model/value.ts";
import { isUnknown, knownBool, knownNumber, shapeOf } from "./access.ts";
import { failure, gap, giveUp, hasFailed, plain, type Term } from "./term.ts";

const ARITHMETIC: Partial<Record<BinaryOperator, (a: number, b: number) => number | boolean>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** Terraform computes with 512 bits, so only a result that a double holds exactly is the same here. */
function exactResult(result: number | boolean, from: readonly Term[]): Term {
  const exact = typeof result === "boolean" || Number.isSafeInteger(result * 1024) || Number.isSafeInteger(result);
  return exact ? plain(result, from) : giveUp(from);
}

/** The result of an operation that could not be carried out on these operands. */
export function undecided(operands: readonly Term[]): Term {
  if (operands.some(hasFailed)) return failure(operands);
  return operands.every((operand) => operand.known) ? giveUp(operands) : gap(operands);
}

function logical(decisive: boolean, operands: Term[]): Term {
  const deciders = operands.filter((operand) => knownBool(operand) === decisive);
  if (deciders.length > 0) return plain(decisive, deciders);
  return operands.every((operand) => knownBool(operand) !== undefined)
    ? plain(!decisive, operands)
    : undecided(operands);
}

function equality(equal: boolean, left: Term, right: Term): Term {
  const other = left.value === null ? right : right.value === null ? left : undefined;
  // Whether something is null does not hang on its contents.
  if (other && !isUnknown(other)) return plain((other.value === null) === equal, [shapeOf(other)]);
  if (!left.known || !right.known) return undecided([left, right]);
  return plain(sameValue(left.value, right.value) === equal, [left, right]);
}

export function binary(operator: BinaryOperator, left: Term, right: Term): Term {
  if (operator === "&&" || operator === "||") return logical(operator === "||", [left, right]);
  if (operator === "==" || operator === "!=") return equality(operator === "==", left, right);
  const [a, b] = [knownNumber(left), knownNumber(right)];
  const result = a === undefined || b === undefined ? undefined : ARITHMETIC[operator]?.(a, b);
  return result === undefined ? undecided([left, right]) : exactResult(result, [left, right]);
}

export function unary(operator: "-" | "!", operand: Term): Term {
  const value = operator === "!" ? knownBool(operand) : knownNumber(operand);
  if (value === undefined) return undecided([operand]);
  return plain(typeof value === "boolean" ? !value : 0 - value, [operand]);
}
