import type { ResourceBlock } from "../../model/configuration.ts";
import type { Path } from "../../model/path.ts";
import { childOf, type Fields, isFields, Unknown, type Value } from "../../model/value.ts";

function withPrior(given: Value | undefined, prior: Value | undefined, [step, ...rest]: Path): Value | undefined {
  if (step === undefined) return prior;
  if (given instanceof Unknown) return given;
  if (Array.isArray(given)) {
    // A single nested block is written with an index or without.
    const [at, inner] = typeof step === "number" ? [step, rest] : [0, [step, ...rest]];
    const [item, had] = [given[at], childOf(prior, at)];
    return item === undefined || had === undefined ? given : given.with(at, withPrior(item, had, inner) ?? null);
  }
  if (typeof step === "number") return isFields(given) ? withPrior(given, prior, rest) : given;
  const value = withPrior(childOf(given, step), childOf(prior, step), rest);
  const others = Object.entries(isFields(given) ? given : {}).filter(([key]) => key !== step);
  if (value === undefined && !isFields(given)) return given;
  return Object.fromEntries(value === undefined ? others : [...others, [step, value]]);
}

/** The configuration with the prior values in the places that `ignore_changes` names. */
export function withIgnored(config: Fields, prior: Value, { ignoreChanges }: ResourceBlock): Fields {
  const paths = ignoreChanges === "all" ? Object.keys(config).map((name) => [name]) : ignoreChanges;
  return paths.reduce<Value | undefined>((value, path) => withPrior(value, prior, path), config) as Fields;
}
