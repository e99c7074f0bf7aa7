import type { Path } from "../../model/path.ts";
import { hasUnknown, sameValue, UNKNOWN, type Value, valueAt } from "../../model/value.ts";
import { isManaged, isPending, lastApplied, type Subject } from "../estate.ts";
import { unprintedAttribute } from "../printed/reading.ts";
import { child } from "./access.ts";
import { echoedArgument } from "./echo.ts";
import { failure, hasFailed, Mark, read, type Term, via } from "./term.ts";
import type { World } from "./world.ts";

/** What a data source gave last time. With no record of it, a result read while planning is the best there is. */
function earlierResult(world: World, subject: Subject): Value {
  const previous = world.estate.plan.previousResult(subject.instance.address);
  return previous ?? (isPending(subject) ? UNKNOWN : subject.instance.after);
}

function valuesIn(world: World, subject: Subject): Value {
  if (world.time === "after") return subject.instance.after;
  return isManaged(subject) ? (lastApplied(subject) ?? subject.instance.after) : earlierResult(world, subject);
}

function echoOf(world: World, subject: Subject, path: Path): Term | undefined {
  if (isManaged(subject) || path.length === 0) return undefined;
  const { address, after } = subject.instance;
  const sample = (isPending(subject) && world.estate.plan.previousResult(address)) || after;
  const [name, ...steps] = echoedArgument(subject, path, sample) ?? [];
  if (name === undefined) return undefined;
  const argument = world.named(
    subject.module,
    `${address} ${name}`,
    () => world.argument(subject, String(name)) ?? failure(),
  );
  const echo = steps.reduce(child, argument);
  if (hasFailed(echo) || echo.value === null) return undefined;
  // A provider may normalise what it is given, and then the result is no longer the argument.
  const planned = valueAt(after, path);
  return world.time === "after" && echo.known && !hasUnknown(planned) && !sameValue(echo.value, planned)
    ? undefined
    : echo;
}

/** A part of an instance's values. */
export function readInstance(world: World, subject: Subject, path: Path): Term {
  const echo = echoOf(world, subject, path);
  if (echo && world.time === "before") return via(echo, { through: subject });
  const value = valueAt(valuesIn(world, subject), path) ?? null;
  const pending = isPending(subject);
  const marks = (pending ? Mark.pending : 0) | (world.isSensitive(subject, path) ? Mark.sensitive : 0);
  const deeper = (step: string | number): Term => readInstance(world, subject, [...path, step]);
  const term = read({ subject, path, echo, deeper }, value, !pending || !hasUnknown(value), marks);
  return (world.estate.plan.input === "printed-plan" && unprintedAttribute(world, subject, path, term)) || term;
}
