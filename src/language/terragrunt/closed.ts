// Works on closed expressions: those that refer to nothing but `dependency`, because all else has been put in place.

import { emptyModule } from "../../model/configuration.ts";
import { constantKey } from "../../model/constants.ts";
import type { Arguments, Expression, Place, Traversal } from "../../model/expression.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { isFields, type Value } from "../../model/value.ts";
import { knownText, select } from "../evaluate/access.ts";
import { type Context, evaluate, type Surroundings } from "../evaluate/expressions.ts";
import { giveUp, plain, type Term } from "../evaluate/term.ts";
import { Files } from "../revision/files.ts";
import type { Revision } from "../revision/index.ts";

const FUEL = 1_000_000;

export const literal = (value: Value, place?: Place): Expression => ({ kind: "literal", value, place });

export const notKnown = (place?: Place): Expression => ({ kind: "references", references: [], place });

export const callOf = (name: string, parts: Expression[], place?: Place): Expression => ({
  kind: "call",
  name,
  arguments: parts,
  expandsLast: false,
  place,
});

export const objectOf = (fields: Iterable<readonly [string, Expression]>, place?: Place): Expression => ({
  kind: "object",
  entries: Array.from(fields, ([key, value]) => ({ key: literal(key, value.place), value })),
  place,
});

/** A value that comes from another file, which is named at `place`. */
export const fromFile = (name: string, value: Expression, place?: Place): Expression => ({
  kind: "inlined",
  name,
  isReference: false,
  value,
  place,
});

/** The fields of an object. `isOpen` if there may be others, which may also override these. */
export interface Entries {
  fields: Arguments;
  isOpen: boolean;
}

export class ClosedExpressions implements Surroundings {
  readonly revision: Revision;
  depth = 0;
  fuel = FUEL;
  readonly constants = new Map<Expression, Term>();
  private readonly entries = new Map<Expression, Entries>();
  private readonly outputsOf: (dependency: string) => Value | undefined;

  constructor(folder: SourceFolder, outputsOf: (dependency: string) => Value | undefined = () => undefined) {
    const files = new Files(folder);
    this.outputsOf = outputsOf;
    this.revision = {
      configurationOf: emptyModule,
      assignmentOf: () => undefined,
      contentOf: (read) => files.contentOf(read),
    };
  }

  termOf(expression: Expression): Term {
    // Nothing that is written here belongs to a module.
    const context = { around: this, module: {}, site: { role: "variable", name: [] }, bindings: new Map() };
    return evaluate(expression, context as unknown as Context);
  }

  textOf(expression: Expression | undefined): string | undefined {
    return expression && knownText(this.termOf(expression));
  }

  valueOf(expression: Expression | undefined): Value | undefined {
    const term = expression && this.termOf(expression);
    return term?.known ? term.value : undefined;
  }

  cacheFor(): Map<Expression, Term> {
    return this.constants;
  }

  resolve({ root, steps: [name, attribute, ...steps] }: Traversal): Term {
    const outputs = root === "dependency" ? this.outputsOf(String(name)) : undefined;
    if (outputs === undefined || (attribute ?? "outputs") !== "outputs") return giveUp();
    return attribute ? steps.reduce(select, plain(outputs)) : plain({ outputs });
  }

  /** Keeps only what a part is made from, so that an edit elsewhere in the whole is no edit to the part. */
  part(whole: Expression, step: string | number): Expression {
    if (whole.kind === "inlined") return { ...whole, value: this.part(whole.value, step) };
    if (whole.kind === "traversal") return { ...whole, steps: [...whole.steps, step] };
    const { fields, isOpen } = this.entriesOf(whole);
    const field = isOpen ? undefined : fields.get(String(step));
    const isMissing = !isOpen && whole.kind === "object";
    return field ?? { kind: "index", of: isMissing ? objectOf([]) : whole, key: literal(step), place: whole.place };
  }

  entriesOf(whole: Expression): Entries {
    const found = this.entries.get(whole) ?? this.findEntries(whole);
    this.entries.set(whole, found);
    return found;
  }

  /** As Terragrunt merges inputs deeply: maps by key, lists by joining them, and all else by taking the later one. */
  deepMerged(base: Expression | undefined, later: Expression): Expression {
    if (!base) return later;
    const values = [base, later].map((side) => this.termOf(side).value);
    if (values.every(Array.isArray)) return callOf("concat", [base, later], later.place);
    if (!values.every(isFields)) return later;
    const fields = new Map(this.entriesOf(base).fields);
    for (const [key, value] of this.entriesOf(later).fields) fields.set(key, this.deepMerged(fields.get(key), value));
    return objectOf(fields, later.place);
  }

  private findEntries(whole: Expression): Entries {
    if (whole.kind === "inlined") {
      const { fields, isOpen } = this.entriesOf(whole.value);
      return { fields: new Map(Array.from(fields, ([key, value]) => [key, { ...whole, value }])), isOpen };
    }
    if (whole.kind === "object") {
      const pairs = whole.entries.map((entry) => [constantKey(entry) ?? this.textOf(entry.key), entry.value] as const);
      const named = pairs.flatMap(([key, value]) => (key === undefined ? [] : [[key, value] as const]));
      return { fields: new Map(named), isOpen: named.length < pairs.length };
    }
    if (whole.kind === "call" && whole.name === "merge" && !whole.expandsLast) {
      const parts = whole.arguments.map((part) => this.entriesOf(part));
      return {
        fields: new Map(parts.flatMap(({ fields }) => [...fields])),
        isOpen: parts.some(({ isOpen }) => isOpen),
      };
    }
    const { value } = this.termOf(whole);
    const picked = (key: string): Expression => ({ kind: "index", of: whole, key: literal(key), place: whole.place });
    const keys = isFields(value) ? Object.keys(value) : [];
    return { fields: new Map(keys.map((key) => [key, picked(key)])), isOpen: !isFields(value) && value !== null };
  }
}
