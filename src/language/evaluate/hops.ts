import { remember } from "../../model/collections.ts";
import type { Expression } from "../../model/expression.ts";
import { formatPath } from "../../model/path.ts";
import type { Hop, Passage } from "./term.ts";

const hops = new WeakMap<Expression, { hop: Hop }>();

/** A reference with the steps after its computed keys, as in `module.service[…].version`, and where it starts. */
function spell(expression: Expression): { base: Expression; name: string } {
  if (expression.kind === "traversal")
    return { base: expression, name: formatPath([expression.root, ...expression.steps]) };
  if (expression.kind !== "index" && expression.kind !== "splat") return { base: expression, name: "" };
  const { base, name } = spell(expression.of);
  if (expression.kind === "splat") return { base, name: `${name}[*]${spell(expression.each).name}` };
  const { key } = expression;
  const isName = key.kind === "literal" && typeof key.value === "string";
  return { base, name: name + (isName ? formatPath(["_", String(key.value)]).slice(1) : "[…]") };
}

const spelled = new WeakSet<Expression>();

/** The outermost expression is evaluated first, so it names the hop of the traversal inside it. */
export function nameHop(expression: Expression): void {
  if (spelled.has(expression)) return;
  spelled.add(expression);
  const { base, name } = spell(expression);
  remember(hops, base, () => ({ hop: { name, place: expression.place } }));
}

/** How a value's route names this reference. */
export const passageOf = (traversal: Expression): Passage => hops.get(traversal) ?? {};
