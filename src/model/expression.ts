import type { Path } from "./path.ts";
import type { Value } from "./value.ts";

/** Start and end, as offsets into a file's text. */
export type Range = readonly [start: number, end: number];

export const intersects = ([start, end]: Range, [otherStart, otherEnd]: Range): boolean =>
  start < otherEnd && otherStart < end;

export const isWithin = ([start, end]: Range, [from, to]: Range): boolean => from <= start && end <= to;

export interface SourceFile {
  /** From the root module's folder, with forward slashes: `modules/zones/main.tf`. */
  path: string;
  /** With LF line endings and no byte order mark. */
  text: string;
  comments: Range[];
  /** Each number, and each run of literal text in a string or heredoc, without its quotes. Object keys are not listed. */
  literals: Range[];
  /** Each `key = value`, as an argument or inside an object, nested ones included, in order of their start. */
  statements: Range[];
}

export interface Place {
  file: SourceFile;
  start: number;
  end: number;
}

/** A name and the constant steps after it: `module.m["a"].out` is root `module` and steps `m`, `a`, `out`. */
export interface Traversal {
  kind: "traversal";
  root: string;
  steps: Path;
  place?: Place;
}

export interface NestedBlock {
  arguments: Arguments;
  /** Set for a `dynamic` block, whose `content` gives the arguments. */
  dynamic?: { forEach: Expression; iterator: string };
  /** The block's first line. */
  place?: Place;
}

export type BinaryOperator = "+" | "-" | "*" | "/" | "%" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "&&" | "||";

/** One line of a text that is written over several. */
export interface TextLine {
  value: string;
  place: Place;
}

type Form =
  | { kind: "literal"; value: Value; lines?: TextLine[] }
  /** A step that is not part of a traversal: a computed key, or any step after a call, a bracket or a computed key. */
  | { kind: "index"; of: Expression; key: Expression }
  /** `each` is the steps after the star, built on `item`. */
  | { kind: "splat"; of: Expression; each: Expression }
  | { kind: "item" }
  /** Two or more parts. `"${x}"` is just `x`; `%{if}` is a conditional; `%{for}` is a call of `join` on a `for`. */
  | { kind: "template"; parts: Expression[] }
  | { kind: "tuple"; items: Expression[] }
  | { kind: "object"; entries: { key: Expression; value: Expression }[] }
  | { kind: "call"; name: string; arguments: Expression[]; expandsLast: boolean }
  | { kind: "unary"; operator: "-" | "!"; operand: Expression }
  | { kind: "binary"; operator: BinaryOperator; left: Expression; right: Expression }
  | { kind: "conditional"; condition: Expression; whenTrue: Expression; whenFalse: Expression }
  | {
      kind: "for";
      keyName?: string;
      valueName: string;
      collection: Expression;
      /** Set when the result is an object. */
      key?: Expression;
      value: Expression;
      condition?: Expression;
      grouped: boolean;
    }
  /** A value that is written elsewhere, put where Terragrunt refers to it. `name` is the reference or the file. */
  | { kind: "inlined"; name: string; isReference: boolean; value: Expression }
  /** All the nested blocks of one type, in order. */
  | { kind: "blocks"; blocks: NestedBlock[] }
  /** The least precise kind: all that plan JSON keeps, and all that is left of source that would not parse. */
  | { kind: "references"; references: Traversal[] };

/** `place` is missing where there is no source. */
export type Expression = Traversal | (Form & { place?: Place });

/** The arguments and nested blocks of a body by name, without the meta-arguments. */
export type Arguments = Map<string, Expression>;

export function subexpressions(expression: Expression): Expression[] {
  switch (expression.kind) {
    case "index":
      return [expression.of, expression.key];
    case "splat":
      return [expression.of, expression.each];
    case "template":
      return expression.parts;
    case "tuple":
      return expression.items;
    case "object":
      return expression.entries.flatMap((entry) => [entry.key, entry.value]);
    case "call":
      return expression.arguments;
    case "inlined":
      return [expression.value];
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "conditional":
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case "for":
      return [expression.collection, expression.key, expression.value, expression.condition].filter((part) => !!part);
    case "blocks":
      return expression.blocks.flatMap((block) => [
        ...(block.dynamic ? [block.dynamic.forEach] : []),
        ...block.arguments.values(),
      ]);
    case "references":
      return expression.references;
    default:
      return [];
  }
}

/** Puts other parts into an expression, in the order of `subexpressions`. */
export function withParts(expression: Expression, parts: Expression[]): Expression {
  const rest = [...parts];
  const next = (): Expression => rest.shift() as Expression;
  switch (expression.kind) {
    case "index":
      return { ...expression, of: next(), key: next() };
    case "splat":
      return { ...expression, of: next(), each: next() };
    case "template":
      return { ...expression, parts };
    case "tuple":
      return { ...expression, items: parts };
    case "object":
      return { ...expression, entries: expression.entries.map(() => ({ key: next(), value: next() })) };
    case "call":
      return { ...expression, arguments: parts };
    case "inlined":
      return { ...expression, value: next() };
    case "unary":
      return { ...expression, operand: next() };
    case "binary":
      return { ...expression, left: next(), right: next() };
    case "conditional":
      return { ...expression, condition: next(), whenTrue: next(), whenFalse: next() };
    case "for": {
      const { key, condition } = expression;
      return { ...expression, collection: next(), key: key && next(), value: next(), condition: condition && next() };
    }
    default:
      return expression;
  }
}
