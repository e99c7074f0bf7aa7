import type { Block } from "../../model/body.ts";
import { remember } from "../../model/collections.ts";
import { type Expression, subexpressions } from "../../model/expression.ts";

/** All that tells an expression from another, apart from its parts and its place. */
export function headOf(expression: Expression): string {
  switch (expression.kind) {
    case "literal":
      return JSON.stringify(expression.value);
    case "traversal":
      return `→ ${JSON.stringify([expression.root, ...expression.steps])}`;
    case "call":
      return `${expression.name}(${expression.expandsLast}`;
    case "inlined":
      return `← ${expression.name}`;
    case "unary":
    case "binary":
      return `${expression.kind} ${expression.operator}`;
    case "for":
      return `for ${[expression.keyName, expression.valueName, !expression.key, !expression.condition, expression.grouped]}`;
    case "references":
      // Source that would not parse can only be compared as text.
      return `unparsed ${expression.place?.file.text.slice(expression.place.start, expression.place.end)}`;
    default:
      return expression.kind;
  }
}

/** Gives equal numbers to syntax that differs only in comments, layout and the order of arguments. */
export class SyntaxIds {
  private readonly numbers = new Map<string, number>();
  private readonly ids = new WeakMap<Expression | Block, number>();

  of = (node: Expression | Block): number =>
    remember(this.ids, node, () => remember(this.numbers, this.describe(node), () => this.numbers.size));

  /** How many of their direct parts two nodes share. */
  likeness = (a: Expression | Block, b: Expression | Block): number => {
    const parts = new Set(this.partsOf(a));
    return this.partsOf(b).filter((part) => parts.has(part)).length;
  };

  private describe(node: Expression | Block): string {
    return `${"kind" in node ? headOf(node) : JSON.stringify([node.type, ...node.labels])} ${this.partsOf(node)}`;
  }

  private partsOf(node: Expression | Block): (string | number)[] {
    if ("kind" in node) return subexpressions(node).map(this.of);
    const attributes = Array.from(node.attributes, ([name, value]) => `${name}=${this.of(value)}`);
    return [...attributes.sort(), ...node.blocks.map(this.of)];
  }
}
