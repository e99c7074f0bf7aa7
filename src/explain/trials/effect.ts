import { agrees } from "../../language/agreement.ts";
import { coreOf, hasMark, Mark, partsOf, type Term } from "../../language/evaluate/term.ts";
import { remember } from "../../model/collections.ts";
import { sameValue, type Value } from "../../model/value.ts";

/**
 * What an edit does to a value. `likely`: the value cannot be worked out, but what it is made from differs.
 * `open`: it cannot be worked out, and is made from the same values.
 */
export type Effect = "changes" | "likely" | "open" | "none";

const MAX_DEPTH = 100;

/** A term that stands for a missing key has its map's keys, and no value. */
export function givenValue(term: Term | undefined): Value {
  const core = term && coreOf(term);
  return !core || ("shapeOnly" in core && core.shapeOnly && core.known) ? null : core.value;
}

/** Compares what an expression gives with and without an edit. */
export class Effects {
  private readonly numbers = new Map<string, number>();
  private readonly ids = new WeakMap<Term, number>();

  between(a: Term | undefined, b: Term | undefined): Effect {
    const terms = [a, b].filter((term) => !!term);
    if (terms.every((term) => term.known)) return sameValue(givenValue(a), givenValue(b)) ? "none" : "changes";
    const gaveUp = terms.some((term) => hasMark(term, Mark.gaveUp));
    if (a && b && this.idOf(a, 0) === this.idOf(b, 0)) return gaveUp ? "open" : "none";
    return gaveUp && agrees(givenValue(a), givenValue(b)) !== "no" ? "likely" : "changes";
  }

  /** Equal for terms that are made from the same things in the same way. */
  private idOf(term: Term, depth: number): number {
    return remember(this.ids, term, () => {
      const core = coreOf(term);
      const parts =
        core.known || depth > MAX_DEPTH ? [] : [...partsOf(core), ...(core.kind === "gap" ? core.from : [])];
      const source = core.kind === "read" && !core.known ? [core.resource.index, core.path] : core.origin?.label;
      const text = JSON.stringify([core.value, !core.known && source, parts.map((part) => this.idOf(part, depth + 1))]);
      return remember(this.numbers, text, () => this.numbers.size);
    });
  }
}
