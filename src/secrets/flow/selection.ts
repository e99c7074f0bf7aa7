import type { VariableBlock } from "../../model/configuration.ts";
import type { Expression } from "../../model/expression.ts";
import type { Path } from "../../model/path.ts";
import type { ModuleScope } from "./scopes.ts";

/** Any key or position. */
export const ANY = Symbol("any");
/** The keys of a collection, without its values. */
export const KEYS = Symbol("keys");
/** The steps after this one lead into the JSON or YAML that a string holds. */
export const DECODED = Symbol("decoded");
/** The value only if it is a string, or a list of strings. */
export const STRINGS = Symbol("strings");

export type Selector = readonly (string | number | symbol)[];

/** A part of the value of an expression or variable, in one module call. */
export interface Selection {
  scope: ModuleScope;
  of: Expression | VariableBlock;
  selector: Selector;
}

/** Where a selection may take its value from. */
export interface Input extends Selection {
  /**
   * `same`: it may be this very value. `member`: it is a collection that may hold this value, or one of that
   * collection's members. `piece`: it is computed from this value, as a template is.
   */
  role: "same" | "member" | "piece";
}

export const isExpression = (of: Selection["of"]): of is Expression => "kind" in of;

export const expressionOf = ({ of }: Selection): Expression | undefined => (isExpression(of) ? of : undefined);

/** Whether a step of a selector can stand for a key or position. */
export function admits(step: Selector[number] | undefined, key: Selector[number] | undefined): boolean {
  return step === ANY || key === ANY || (typeof step !== "symbol" && typeof key !== "symbol" && `${step}` === `${key}`);
}

/**
 * How many steps of a path the selector takes to reach what it selects. Infinity if the path ends above that, and
 * undefined if it leads elsewhere. List positions that the selector does not mention are passed over.
 */
export function stepsToReach(selector: Selector, path: Path): number | undefined {
  let taken = 0;
  for (const step of selector) {
    if (step === DECODED) continue;
    if (step === KEYS || step === STRINGS) break;
    while (typeof step === "string" && typeof path[taken] === "number") taken++;
    if (taken === path.length) return Number.POSITIVE_INFINITY;
    if (!admits(step, path[taken++])) return undefined;
  }
  return taken;
}
