// AWS policies in one spelling, so that two that mean the same compare as equal.

import { compareText, unique } from "../../model/collections.ts";
import { childOf, hasUnknown, isFields, sameValue, scalarText, Unknown, type Value } from "../../model/value.ts";
import { HOLE } from "../evaluate/term.ts";
import { parseStructure } from "../structure.ts";

/** Each list is sorted and has no repeats. A part that is not known is `HOLE`. */
export type Statement = {
  Sid: string;
  Effect: string;
  Action: string[];
  NotAction: string[];
  Resource: string[];
  NotResource: string[];
  /** By kind, such as `AWS` or `Service`. A bare `"*"` is the kind `*`. */
  Principal: Record<string, string[]>;
  NotPrincipal: Record<string, string[]>;
  /** By operator, and then by key. */
  Condition: Record<string, Record<string, string[]>>;
};

export type Policy = { Version: string; Id: string; Statement: Statement[] };

export function listed(value: Value | undefined): Value[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export const textOf = (value: Value | undefined): string =>
  value instanceof Unknown ? HOLE : (scalarText(value) ?? "");

const sortedTexts = (value: Value | undefined): string[] => unique(listed(value).flat().map(textOf)).sort(compareText);

function mapFields<Item>(value: Value | undefined, convert: (field: Value) => Item): Record<string, Item> {
  if (value instanceof Unknown || value === HOLE) return { [HOLE]: convert(value) };
  return Object.fromEntries(Object.entries(isFields(value) ? value : {}).map(([key, field]) => [key, convert(field)]));
}

const principalsOf = (value: Value | undefined): Statement["Principal"] =>
  value === "*" ? { "*": ["*"] } : mapFields(value, sortedTexts);

export function statementOf(value: Value): Statement {
  const field = (name: string): Value | undefined => (value === HOLE ? HOLE : childOf(value, name));
  return {
    Sid: textOf(field("Sid")),
    Effect: textOf(field("Effect")),
    Action: sortedTexts(field("Action")),
    NotAction: sortedTexts(field("NotAction")),
    Resource: sortedTexts(field("Resource")),
    NotResource: sortedTexts(field("NotResource")),
    Principal: principalsOf(field("Principal")),
    NotPrincipal: principalsOf(field("NotPrincipal")),
    Condition: mapFields(field("Condition"), (keys) => mapFields(keys, sortedTexts)),
  };
}

/** The policy in a JSON string, or nothing if the string holds something else. */
export function parsePolicy(json: Value | undefined): Policy | undefined {
  const document = parseStructure(json);
  if (!isFields(document) || !("Statement" in document || "Version" in document)) return undefined;
  return {
    Version: textOf(childOf(document, "Version")),
    Id: textOf(childOf(document, "Id")),
    Statement: listed(childOf(document, "Statement")).map(statementOf),
  };
}

const isWhollyKnown = (value: Value | undefined): boolean =>
  value !== undefined && !hasUnknown(value) && !JSON.stringify(value).includes(HOLE);

/** Whether two known values are equal, or are two spellings of one policy. */
export function sameValueOrPolicy(one: Value | undefined, other: Value | undefined): boolean {
  if (!isWhollyKnown(one)) return false;
  const policy = parsePolicy(one);
  return sameValue(one, other) || (!!policy && sameValue(policy, parsePolicy(other)));
}
