import { type Body, blocksOf } from "../../model/body.ts";
import { lazy, remember } from "../../model/collections.ts";
import { type Arguments, type Expression, subexpressions, type Traversal, withParts } from "../../model/expression.ts";
import { formatPath } from "../../model/path.ts";
import { type ClosedExpressions, notKnown, objectOf } from "./closed.ts";
import type { Disk } from "./disk.ts";
import { closedCall } from "./functions.ts";

/** A few locals that each use the last one twice would make an expression of any size. */
const MAX_SIZE = 100_000;
const MAX_DEPTH = 100;

const measures = new WeakMap<Expression, { size: number; depth: number }>();

function measureOf(expression: Expression): { size: number; depth: number } {
  return remember(measures, expression, () =>
    subexpressions(expression)
      .map(measureOf)
      .reduce((all, part) => ({ size: all.size + part.size, depth: Math.max(all.depth, part.depth + 1) }), {
        size: 1,
        depth: 0,
      }),
  );
}

/** What a file sees of the configuration that it is a part of. */
export interface Around {
  readonly disk: Disk;
  readonly closed: ClosedExpressions;
  /** `get_terragrunt_dir()`, which for an included file is the folder of the file that includes it. */
  readonly folder: string;
  /** The folder of an included file, by the name of its `include` block. */
  includeFolder(name?: string): string;
  /** The value of `include`, `values` or `feature`. */
  named(root: string): Expression | undefined;
  /** What `read_terragrunt_config` gives. */
  configAt(path: string): Expression | undefined;
}

/** Closes the expressions of one file: it puts in place all that they refer to, apart from dependencies. */
export class FileScope implements Around {
  readonly path: string;
  readonly body: Body;
  readonly disk: Disk;
  readonly closed: ClosedExpressions;
  readonly folder: string;
  readonly includeFolder: Around["includeFolder"];
  readonly named: Around["named"];
  readonly configAt: Around["configAt"];
  private readonly written: Arguments;
  private readonly closedLocals = new Map<string, Expression>();
  private depth = 0;
  readonly locals = lazy(() => objectOf(Array.from(this.written.keys(), (name) => [name, this.local(name)] as const)));

  constructor(path: string, body: Body, around: Around) {
    this.path = path;
    this.body = body;
    this.disk = around.disk;
    this.closed = around.closed;
    this.folder = around.folder;
    this.includeFolder = around.includeFolder;
    this.named = around.named;
    this.configAt = around.configAt;
    this.written = new Map(blocksOf(body, "locals").flatMap(({ attributes }) => [...attributes]));
  }

  /** `bound` are the names that loops around it give. */
  close(expression: Expression, bound: (string | undefined)[] = []): Expression {
    const result = this.substituted(expression, bound);
    const { size, depth } = measureOf(result);
    return size > MAX_SIZE || depth > MAX_DEPTH ? notKnown(expression.place) : result;
  }

  closeAll({ attributes }: Body): Arguments {
    return new Map(Array.from(attributes, ([name, value]) => [name, this.close(value)]));
  }

  private substituted(expression: Expression, bound: (string | undefined)[]): Expression {
    if (expression.kind === "literal") return expression;
    if (expression.kind === "references") return notKnown(expression.place);
    if (expression.kind === "traversal")
      return bound.includes(expression.root) ? expression : this.reference(expression);
    const inner = expression.kind === "for" ? [...bound, expression.keyName, expression.valueName] : bound;
    const parts = subexpressions(expression).map((part, at) => this.close(part, at === 0 ? bound : inner));
    const result = withParts(expression, parts);
    if (result.kind === "call") return closedCall(this, result);
    if (result.kind !== "index" || result.key.kind !== "literal" || typeof result.key.value !== "string") return result;
    const value = this.closed.part(result.of, result.key.value);
    return { kind: "inlined", name: `.${result.key.value}`, isReference: false, value, place: result.place };
  }

  private reference(traversal: Traversal): Expression {
    const { root, steps, place } = traversal;
    if (root === "dependency") return traversal;
    const [name, ...rest] = steps;
    const isLocal = root === "local" && name !== undefined;
    const whole = isLocal ? this.local(String(name)) : root === "local" ? this.locals() : this.named(root);
    if (!whole) return notKnown(place);
    const value = (isLocal ? rest : steps).reduce((outer, step) => this.closed.part(outer, step), whole);
    return { kind: "inlined", name: formatPath([root, ...steps]), isReference: true, value, place };
  }

  private local(name: string): Expression {
    const [known, written] = [this.closedLocals.get(name), this.written.get(name)];
    if (known || !written || this.depth > MAX_DEPTH) return known ?? notKnown();
    // The stand-in ends a circle of references.
    this.closedLocals.set(name, notKnown(written.place));
    this.depth++;
    const value = this.close(written);
    this.depth--;
    this.closedLocals.set(name, value);
    return value;
  }
}
