import { constantExpression } from "../../model/constants.ts";
import { type Expression, subexpressions, withParts } from "../../model/expression.ts";
import { childOf, type Value } from "../../model/value.ts";
import { headOf, SyntaxIds } from "../edits/syntax-ids.ts";
import { everyPart } from "../evaluate/names.ts";
import type { ClosedExpressions } from "./closed.ts";

/**
 * The plan's variables stand in for what whyplan does not work out, such as a dependency's output or `run_cmd`. The
 * rest of such an input can then be compared as usual.
 */
export class StandIns {
  private readonly ids = new SyntaxIds();
  private readonly values = new Map<number, Expression>();

  /** Finds what each unknown part of an input is in the plan. */
  learn(closed: ClosedExpressions, input: Expression, planned: Value | undefined): void {
    if (planned === undefined || closed.termOf(input).known) return;
    if (input.kind === "inlined") this.learn(closed, input.value, planned);
    else if (input.kind === "tuple" && Array.isArray(planned) && planned.length === input.items.length)
      for (const [at, item] of input.items.entries()) this.learn(closed, item, planned[at]);
    else if (!closed.entriesOf(input).isOpen && /^(object|call)$/.test(input.kind) && isWrittenOut(input))
      for (const [key, field] of closed.entriesOf(input).fields) this.learn(closed, field, childOf(planned, key));
    else this.values.set(this.ids.of(input), constantExpression(planned));
  }

  /** The same expression, where nothing stands in. */
  filled(input: Expression): Expression {
    const value = this.values.get(this.ids.of(input));
    if (value)
      return {
        kind: "inlined",
        name: `plan ${everyPart([input]).map(headOf)}`,
        isReference: false,
        value,
        place: input.place,
      };
    const parts = subexpressions(input);
    const filled = this.values.size > 0 ? parts.map((part) => this.filled(part)) : parts;
    return filled.every((part, at) => part === parts[at]) ? input : withParts(input, filled);
  }
}

function isWrittenOut(value: Expression): boolean {
  if (value.kind === "inlined") return isWrittenOut(value.value);
  return (
    value.kind === "object" || (value.kind === "call" && value.name === "merge" && value.arguments.every(isWrittenOut))
  );
}
