import { remember, unique } from "../../model/collections.ts";
import { type Expression, subexpressions, type Traversal } from "../../model/expression.ts";

/** The name under which a splat binds each item; no identifier can spell it. */
export const SPLAT_ITEM = "*";

const READS_FILE = /^(core::)?(templatefile|file|fileset|fileexists|file(base64)?(md5|sha\d+)?)$/;

export const isFileCall = (part: Expression | undefined): boolean =>
  part?.kind === "call" && READS_FILE.test(part.name);

const fileReaders = new WeakMap<Expression, boolean>();

export function readsFile(whole: Expression | undefined): boolean {
  if (!whole || whole.kind === "literal") return false;
  return remember(fileReaders, whole, () => isFileCall(whole) || subexpressions(whole).some(readsFile));
}

const NO_NAMES: string[] = [];
const freeNamesCache = new WeakMap<Expression, string[]>();

function withoutNames(parts: (Expression | undefined)[], bound: (string | undefined)[]): string[] {
  return parts.flatMap((part) => (part ? freeNames(part) : [])).filter((name) => !bound.includes(name));
}

function findFreeNames(expression: Expression): string[] {
  switch (expression.kind) {
    case "traversal":
      return [expression.root];
    case "item":
      return [SPLAT_ITEM];
    case "splat":
      return [...freeNames(expression.of), ...withoutNames([expression.each], [SPLAT_ITEM])];
    case "for": {
      const { collection, key, value, condition, keyName, valueName } = expression;
      return [...freeNames(collection), ...withoutNames([key, value, condition], [keyName, valueName])];
    }
    case "blocks":
      return expression.blocks.flatMap(({ dynamic, arguments: parts }) => [
        ...(dynamic ? freeNames(dynamic.forEach) : []),
        ...withoutNames([...parts.values()], [dynamic?.iterator]),
      ]);
    default:
      return subexpressions(expression).flatMap(freeNames);
  }
}

/** The root names that an expression takes from outside itself. */
export function freeNames(expression: Expression): string[] {
  if (expression.kind === "literal") return NO_NAMES;
  return remember(freeNamesCache, expression, () => unique(findFreeNames(expression)));
}

/** An expression and all that it is made of. */
export function everyPart(expressions: Iterable<Expression | undefined>): Expression[] {
  const parts = [...expressions].filter((expression) => !!expression);
  for (const part of parts) for (const inner of subexpressions(part)) parts.push(inner);
  return parts;
}

const traversals = new WeakMap<Expression, Traversal[]>();

export function traversalsIn(expressions: Iterable<Expression | undefined>): Traversal[] {
  const inside = (whole: Expression): Traversal[] => everyPart([whole]).filter((part) => part.kind === "traversal");
  const found: Traversal[] = [];
  for (const whole of expressions)
    if (whole) for (const one of remember(traversals, whole, () => inside(whole))) found.push(one);
  return found;
}
