// Finds the expression at a position in a file, and the definition that a reference names.

import { freeNames, SPLAT_ITEM } from "../../language/evaluate/names.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import { type Expression, type Place, subexpressions } from "../../model/expression.ts";
import { statementOf } from "../../model/lines.ts";
import { referenceOf } from "../../model/reference.ts";

export interface Position {
  file: string;
  offset: number;
}

/** A named expression of a module. */
export interface Written {
  /** The resource block or module call that it is an argument of, by its address inside the module. */
  block?: string;
  name: string;
  whole: Expression;
}

function writtenIn({ resources, calls, locals, outputs, variables }: ModuleConfiguration): Written[] {
  const blocks = [...resources, ...Array.from(calls, ([name, call]) => [`module.${name}`, call] as const)];
  const all = [
    ...blocks.flatMap(([block, { arguments: values, count, forEach }]) =>
      [...values, ["count", count] as const, ["for_each", forEach] as const].map(([name, whole]) => ({
        block,
        name,
        whole,
      })),
    ),
    ...Array.from(locals, ([name, whole]) => ({ name: `local.${name}`, whole })),
    ...Array.from(outputs, ([name, { value }]) => ({ name: `output.${name}`, whole: value })),
    ...Array.from(variables, ([name, declared]) => ({ name: `var.${name}`, whole: declared.default })),
  ];
  return all.flatMap(({ whole, ...rest }) => (whole ? [{ ...rest, whole }] : []));
}

const holds = (place: Place | undefined, { file, offset }: Position): boolean =>
  place?.file.path === file && place.start <= offset && offset < place.end;

function boundBy(expression: Expression): (string | undefined)[] {
  if (expression.kind === "for") return [expression.keyName, expression.valueName];
  if (expression.kind === "blocks") return expression.blocks.map(({ dynamic }) => dynamic?.iterator);
  return expression.kind === "splat" ? [SPLAT_ITEM] : [];
}

/** The smallest part that has a value of its own: a name that a loop binds has many, and a literal shows its value. */
function innermost(expression: Expression, at: Position, bound: (string | undefined)[]): Expression | undefined {
  if (expression.place && expression.kind !== "blocks" && !holds(expression.place, at)) return undefined;
  for (const part of subexpressions(expression)) {
    const found = innermost(part, at, [...bound, ...boundBy(expression)]);
    if (found) return found;
  }
  const hasValue = !/^(literal|blocks)$/.test(expression.kind) && !freeNames(expression).some((n) => bound.includes(n));
  return hasValue && holds(expression.place, at) ? expression : undefined;
}

/** On an argument's name or on a literal, it is all of that argument. */
export function expressionAt(
  configuration: ModuleConfiguration,
  at: Position,
): (Written & { expression: Expression }) | undefined {
  for (const written of writtenIn(configuration)) {
    const { place, kind } = written.whole;
    const [start = 0, end = 0] = (place && kind !== "blocks" && statementOf(place)) || [];
    const isAround = !!place && holds({ file: place.file, start, end }, at);
    const expression = innermost(written.whole, at, []) ?? (isAround ? written.whole : undefined);
    if (expression) return { ...written, expression };
  }
  return undefined;
}

export function definitionOf(expression: Expression, configuration: ModuleConfiguration): Place | undefined {
  if (expression.kind !== "traversal") return undefined;
  const { kind, address, name, rest } = referenceOf(expression);
  if (kind === "variable") return configuration.variables.get(name)?.place;
  if (kind === "local") return configuration.locals.get(name)?.place;
  if (kind !== "module") return configuration.resources.get(address)?.place;
  const call = configuration.calls.get(name);
  const output = rest[(call?.count ?? call?.forEach) ? 1 : 0];
  return call?.module.outputs.get(String(output))?.place ?? call?.place;
}
