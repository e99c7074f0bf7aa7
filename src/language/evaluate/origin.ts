import { remember } from "../../model/collections.ts";
import { type Expression, type Place, subexpressions } from "../../model/expression.ts";
import type { Path } from "../../model/path.ts";
import { scalarText } from "../../model/value.ts";
import type { ModuleInstance, ModuleNode } from "../module-tree.ts";

/** A named expression: somewhere a person would look for a value. */
export interface Site {
  role: "variable" | "default" | "local" | "input" | "output" | "argument" | "file";
  /** `var.size` as `["var", "size"]`; an argument as its name alone. */
  name: Path;
  /** The block or call that it is written in, by its address inside `module`. */
  block?: string;
  /** For the content of a file that a function reads: its path. */
  file?: string;
  module: ModuleNode;
  expression?: Expression;
}

/** Where a value comes from when it comes from no resource. */
export interface Origin {
  /** `hidden` is a local that plan JSON mentions but does not define. */
  kind: "written" | "file" | "function" | "hidden";
  site: Site;
  expression?: Expression;
  /** The way on into a value that was given whole, such as a root variable's. */
  path?: Path;
  /** The file's path, or the function's name. */
  label?: string;
  /** The module instance of a hidden local. */
  module?: ModuleInstance;
}

interface Position {
  path: Path;
  /** A fragment of a computation, such as the dash in a template, and not a value in its own right. */
  inline: boolean;
  /** Only lists, objects and blocks lie between it and the top of its site. */
  isDirect?: boolean;
}

const TRANSPARENT_CALLS = new Set(["merge", "concat", "toset", "tolist", "tomap", "jsonencode", "yamlencode"]);
const positionsBySite = new WeakMap<Expression, Map<Expression, Position>>();

function placedParts(expression: Expression, { path, inline, isDirect }: Position): [Expression, Position][] {
  const at = (part: Expression, ...steps: Path): [Expression, Position] => [
    part,
    { path: [...path, ...steps], inline: false, isDirect },
  ];
  if (expression.kind === "inlined") return [at(expression.value)];
  if (expression.kind === "tuple") return expression.items.map((item, index) => at(item, index));
  if (expression.kind === "object") {
    return expression.entries.map(({ key, value }) => {
      const name = key.kind === "literal" ? scalarText(key.value) : undefined;
      return name === undefined ? at(value) : at(value, name);
    });
  }
  if (expression.kind === "blocks") {
    return expression.blocks.flatMap((block, index) => [
      ...(block.dynamic ? [at(block.dynamic.forEach)] : []),
      ...[...block.arguments].map(([name, part]) => (block.dynamic ? at(part, name) : at(part, index, name))),
    ]);
  }
  const transparent = expression.kind === "call" && TRANSPARENT_CALLS.has(expression.name);
  const encodes = expression.kind === "call" && expression.name.endsWith("encode");
  return subexpressions(expression).map((part) => [
    part,
    { path, inline: inline || !transparent, isDirect: isDirect && encodes },
  ]);
}

/** Where an origin stands inside its site: `profile` in `local.tags`. */
export function positionOf({ site, expression, path = [] }: Origin): Position {
  const whole = site.expression;
  if (!whole || !expression) return { path, inline: false };
  const positions = remember(positionsBySite, whole, () => {
    const found = new Map<Expression, Position>([[whole, { path: [], inline: false, isDirect: true }]]);
    for (const [part, position] of found) for (const entry of placedParts(part, position)) found.set(...entry);
    return found;
  });
  const position = positions.get(expression) ?? { path: [], inline: true };
  return path.length > 0 ? { path: [...position.path, ...path], inline: position.inline } : position;
}

export function placeOf(origin: Origin): Place | undefined {
  return origin.expression?.place;
}
