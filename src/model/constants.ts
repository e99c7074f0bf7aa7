import type { Expression } from "./expression.ts";
import { type Fields, isFields, scalarText, type Value } from "./value.ts";

type Entry = Extract<Expression, { kind: "object" }>["entries"][number];

/** The key of an object's entry, unless it is computed. */
export function constantKey({ key }: Entry): string | undefined {
  return key.kind === "literal" ? scalarText(key.value) : undefined;
}

/** The value of an expression that is made of literals, lists and objects alone. */
export function constantValue(expression: Expression | undefined): Value | undefined {
  if (expression?.kind === "literal") return expression.value;
  if (expression?.kind === "tuple") {
    const items = expression.items.map(constantValue);
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (expression?.kind !== "object") return undefined;
  const entries = expression.entries.map((entry) => [constantKey(entry), constantValue(entry.value)]);
  return entries.flat().includes(undefined) ? undefined : (Object.fromEntries(entries) as Fields);
}

/** Writes a value as an expression without a source location. */
export function constantExpression(value: Value): Expression {
  if (Array.isArray(value)) return { kind: "tuple", items: value.map(constantExpression) };
  if (!isFields(value)) return { kind: "literal", value };
  const entries = Object.entries(value).map(
    ([key, field]): Entry => ({ key: { kind: "literal", value: key }, value: constantExpression(field) }),
  );
  return { kind: "object", entries };
}
