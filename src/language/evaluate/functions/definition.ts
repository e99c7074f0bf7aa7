import type { Value } from "../../../model/value.ts";
import { knownNumber } from "../access.ts";
import { required } from "../operators.ts";
import { failure, hasFailed, plain, type Term, typed, undecided } from "../term.ts";
import { convertTo } from "../types/conversion.ts";
import { ANY, isPrimitive, STRING, type Type } from "../types/type.ts";

/** A function of the Terraform language. */
export type TermFunction = (terms: Term[]) => Term;

/** Stands for a parameter that takes any value, null included. No other parameter takes null. */
export const NULLABLE: Type = { ...ANY };

/** No function may make a longer string, so that a few lines of source cannot use up the memory. */
export const MAX_TEXT_LENGTH = 8_000_000;

class InvalidArgument extends Error {}

/** Ends a call as Terraform ends it: with an error, which `try` catches. To give up instead, return undefined. */
export function invalid(): never {
  throw new InvalidArgument();
}

/** Runs a library that rejects the same input as Terraform. */
export function orInvalid<Result>(run: () => Result): Result {
  try {
    return run();
  } catch {
    return invalid();
  }
}

/** The value of a known argument that has to be a whole number. */
export function wholeNumber(term: Term): number {
  const number = knownNumber(term);
  return number !== undefined && Number.isInteger(number) ? number : invalid();
}

interface Signature<Parameters> {
  parameters: Parameters;
  /** The type of any further arguments. */
  rest?: Type;
  /** The type of the result, where it is always the same. */
  result?: Type;
}

type Each<Parameters extends Type[], Item> = { [At in keyof Parameters]: Item };

/** `run` gets the arguments converted to their types. They may be unknown, wholly or in part. */
export function define<const Parameters extends Type[]>(
  { parameters, rest, result }: Signature<Parameters>,
  run: (fixed: Each<Parameters, Term>, further: Term[]) => Term | undefined,
): TermFunction {
  return (given) => {
    if (given.length < parameters.length || (given.length > parameters.length && !rest)) return failure(given);
    const terms = given.map((term, at) => {
      const type = parameters[at] ?? rest ?? ANY;
      return type === NULLABLE ? convertTo(term, type) : required(term, type);
    });
    if (terms.some(hasFailed)) return failure(terms);
    try {
      const fixed = terms.slice(0, parameters.length) as Each<Parameters, Term>;
      const term = run(fixed, terms.slice(parameters.length)) ?? undecided(terms);
      return result && !(term.known && isPrimitive(result)) ? typed(term, result) : term;
    } catch (error) {
      if (error instanceof InvalidArgument) return failure(terms);
      throw error;
    }
  };
}

/** A function that needs all its arguments known, and whose result comes from all of them. */
export function onKnown<const Parameters extends Type[]>(
  signature: Signature<Parameters>,
  run: (fixed: Each<Parameters, Term>, further: Term[]) => Value | undefined,
): TermFunction {
  return define(signature, (fixed, further) => {
    const terms: Term[] = [...fixed, ...further];
    const value = terms.every((term) => term.known) ? run(fixed, further) : undefined;
    return value === undefined ? undefined : plain(typeof value === "string" ? value.normalize() : value, terms);
  });
}

/** A function of as many strings as `run` has parameters. */
export function onStrings(result: Type | undefined, run: (...texts: string[]) => Value | undefined): TermFunction {
  const parameters = Array.from({ length: run.length }, () => STRING);
  return onKnown({ parameters, result }, (terms) => run(...terms.map(({ value }) => String(value))));
}
