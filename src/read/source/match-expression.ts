import { type Expression, subexpressions, type Traversal } from "../../model/expression.ts";
import { childOf, isFields, scalarText, type Value } from "../../model/value.ts";
import { constantText, pathOf } from "./arguments.ts";

/** The value of an expression that is only literals. */
export function constantOf(expression: Expression | undefined): Value | undefined {
  if (expression?.kind === "literal") return expression.value;
  if (expression?.kind === "tuple") {
    const items = expression.items.map(constantOf);
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (expression?.kind !== "object") return undefined;
  const entries = expression.entries.map(({ key, value }) => [constantText(key), constantOf(value)] as const);
  return entries.some((entry) => entry.includes(undefined)) ? undefined : Object.fromEntries(entries);
}

/** The CLI normalises Unicode, and keeps the line endings that a heredoc had on the machine that planned. */
function sameScalar(written: Value | undefined, planned: Value | undefined): boolean {
  const [a, b] = [written, planned].map((value) => scalarText(value)?.normalize().replaceAll("\r\n", "\n"));
  if (a === undefined || b === undefined) return false;
  const isNumeric = typeof written !== "string" || typeof planned !== "string";
  return a === b || (isNumeric && Number(a) === Number(b));
}

function sameConstant(written: Value | undefined, planned: Value | undefined): boolean {
  if (written === null || planned === null) return written === planned;
  if (Array.isArray(written)) {
    if (!Array.isArray(planned) || written.length !== planned.length) return false;
    return written.every((item, index) => sameConstant(item, planned[index]));
  }
  if (!isFields(written)) return sameScalar(written, planned);
  if (!isFields(planned) || Object.keys(written).length !== Object.keys(planned).length) return false;
  return Object.entries(written).every(([key, item]) => sameConstant(item, childOf(planned, key.normalize())));
}

/** For a value that was converted to a type, which adds and drops attributes, fills in nulls and sorts sets. */
export function couldConvertTo(written: Value | undefined, planned: Value | undefined): boolean {
  if (written === null || written === undefined || planned === undefined) return true;
  if (isFields(written)) {
    return (
      isFields(planned) && Object.entries(written).every(([key, item]) => couldConvertTo(item, childOf(planned, key)))
    );
  }
  if (!Array.isArray(written))
    return sameScalar(written, planned) || (typeof planned === "boolean" && typeof written === "string");
  if (!Array.isArray(planned) || planned.length > written.length) return false;
  if (!written.every((item) => typeof item === "string") || !planned.every((item) => typeof item === "string"))
    return true;
  const spelled = (items: string[]): Set<string> =>
    new Set(items.map((item) => item.normalize().replaceAll("\r\n", "\n")));
  const [a, b] = [spelled(written), spelled(planned)];
  return a.size === b.size && [...a].every((item) => b.has(item));
}

/** The references that leave an expression. Undefined if part of its source did not parse. */
function freeReferences(expression: Expression, bound: string[], found: Traversal[]): Traversal[] | undefined {
  if (expression.kind === "references" && expression.place) return undefined;
  if (expression.kind === "traversal" && expression.steps.length > 0 && !bound.includes(expression.root)) {
    found.push(expression);
  }
  const loop = expression.kind === "for" ? expression : undefined;
  const inner = loop ? [...bound, loop.keyName ?? "", loop.valueName] : bound;
  for (const part of subexpressions(expression)) {
    if (!freeReferences(part, part === loop?.collection ? bound : inner, found)) return undefined;
  }
  return found;
}

/** Each reference has one in `others` that it starts with or that starts with it: old CLIs cut references short. */
export function allHaveCounterparts(references: Traversal[], others: Traversal[]): boolean {
  const prefixesOf = (reference: Traversal): string[] =>
    reference.steps.map((_, index) =>
      pathOf(reference)
        .slice(0, index + 2)
        .join("\n"),
    );
  const wholes = new Set(others.map((other) => pathOf(other).join("\n")));
  const prefixes = new Set(others.flatMap(prefixesOf));
  return references.every(
    (reference) =>
      prefixes.has(pathOf(reference).join("\n")) || prefixesOf(reference).some((prefix) => wholes.has(prefix)),
  );
}

/**
 * Whether `planned` could be the plan JSON form of `written`. Plan JSON omits an expression that has no constant value
 * and no references.
 */
export function expressionMatches(written: Expression, planned: Expression | undefined): boolean {
  const writtenReferences = freeReferences(written, [], []);
  if (!writtenReferences) return true;
  const plannedReferences = (planned && freeReferences(planned, [], [])) ?? [];
  if (!allHaveCounterparts(writtenReferences, plannedReferences)) return false;
  if (!allHaveCounterparts(plannedReferences, writtenReferences)) return false;
  const [writtenValue, plannedValue] = [constantOf(written), constantOf(planned)];
  if (writtenValue === undefined) return isJsonSyntax(written) || written.kind !== "call" || plannedValue === undefined;
  if (plannedValue === undefined) return writtenValue === null;
  // For JSON syntax the plan holds strings as they were typed, escapes and all.
  return sameConstant(writtenValue, plannedValue) || (isJsonSyntax(written) && hasTemplateSyntax(written));
}

export function isJsonSyntax({ place }: Expression): boolean {
  return place?.file.path.endsWith(".json") ?? false;
}

function hasTemplateSyntax({ place }: Expression): boolean {
  return /[$%]\{|"\/\/"/.test(place?.file.text.slice(Math.max(0, place.start - 2), place.end) ?? "");
}
