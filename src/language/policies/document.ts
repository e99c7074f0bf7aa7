// What `data "aws_iam_policy_document"` gives for its arguments. It calls no API, so whyplan can work it out.

import { compareText, groupBy, unique } from "../../model/collections.ts";
import { childOf, type Fields, isEmpty, isFields, Unknown, type Value } from "../../model/value.ts";
import { HOLE } from "../evaluate/term.ts";
import { parseStructure } from "../structure.ts";
import { listed, textOf } from "./policy.ts";

const DEFAULT_VERSION = "2012-10-17";
const STATEMENT_FIELDS = "Sid Effect Action NotAction Resource NotResource Principal NotPrincipal Condition".split(" ");

const isOpen = (value: Value | undefined): boolean => value instanceof Unknown || value === HOLE;
const texts = (value: Value | undefined): string[] => listed(value).map(textOf);
/** In these arguments, `&{aws:username}` stands for `${aws:username}`, which HCL would take for its own. */
const withVariables = (value: Value | undefined): string[] => texts(value).map((text) => text.replaceAll("&{", "${"));
const oneOrMany = (items: string[]): Value => (items.length === 1 ? (items[0] ?? "") : items);
/** The provider writes a set from last to first. */
const asSet = (items: string[]): Value => oneOrMany(unique(items).sort(compareText).reverse());

/** Blocks that share a key are joined. */
function joinedBy(blocks: Value | undefined, key: string, join: (alike: Value[]) => Value): Value {
  if (isOpen(blocks)) return HOLE;
  const groups = [...groupBy(listed(blocks), (block) => textOf(childOf(block, key)))];
  return Object.fromEntries(groups.sort(([a], [b]) => compareText(a, b)).map(([name, alike]) => [name, join(alike)]));
}

const allOf = (blocks: Value[], name: string): string[] => blocks.flatMap((one) => withVariables(childOf(one, name)));

function principalsFrom(blocks: Value | undefined): Value {
  const principals = joinedBy(blocks, "type", (alike) => asSet(allOf(alike, "identifiers")));
  return childOf(principals, "*") === "*" && listed(blocks).length === 1 ? "*" : principals;
}

function inOrder(statement: Value): Value {
  if (!isFields(statement)) return HOLE;
  const entries = STATEMENT_FIELDS.map((name) => [name, childOf(statement, name) ?? null] as const);
  return Object.fromEntries(entries.filter(([, value]) => !isEmpty(value)));
}

function statementFrom(block: Value): Value {
  if (isOpen(block)) return HOLE;
  const argument = (name: string): Value | undefined => childOf(block, name);
  return {
    Sid: textOf(argument("sid")),
    Effect: textOf(argument("effect")) || "Allow",
    Action: asSet(texts(argument("actions"))),
    NotAction: asSet(texts(argument("not_actions"))),
    Resource: asSet(withVariables(argument("resources"))),
    NotResource: asSet(withVariables(argument("not_resources"))),
    Principal: principalsFrom(argument("principals")),
    NotPrincipal: principalsFrom(argument("not_principals")),
    Condition: joinedBy(argument("condition"), "test", (alike) =>
      joinedBy(alike, "variable", (same) => oneOrMany(allOf(same, "values"))),
    ),
  };
}

/** A later statement takes the place of an earlier one with the same `Sid`. */
function merged(documents: Value[]): Fields {
  const statements = new Map<unknown, Value>();
  for (const statement of documents.flatMap((document) => listed(childOf(document, "Statement")))) {
    const sid = textOf(childOf(statement, "Sid"));
    statements.set(sid !== "" && !sid.includes(HOLE) ? sid : statements.size, inOrder(statement));
  }
  const all = (name: string): string[] => documents.map((document) => textOf(childOf(document, name)));
  const fields = {
    Version: all("Version").sort().at(-1) ?? "",
    Id: all("Id").findLast((id) => id) ?? "",
    Statement: [...statements.values()],
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)));
}

/** Go escapes the characters that matter in HTML. */
const asGoWrites = (document: Fields, indent?: number): string =>
  JSON.stringify(document, undefined, indent).replace(/[<>&]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);

/** The document as the provider writes it, with `HOLE` for each part that is not known. */
export function policyDocument(argument: (name: string) => Value): { json: string; minified_json: string } {
  const documents = (...names: string[]): Value[] =>
    names
      .flatMap((name) => listed(argument(name)))
      .filter((json) => !isEmpty(json))
      .map((json) => parseStructure(json) ?? { Statement: [HOLE] });
  const own = {
    Version: textOf(argument("version")) || DEFAULT_VERSION,
    Id: textOf(argument("policy_id")),
    Statement: listed(argument("statement")).map(statementFrom),
  };
  const sources = documents("source_json", "source_policy_documents");
  const document = merged([...sources, own, ...documents("override_policy_documents", "override_json")]);
  return { json: asGoWrites(document, 2), minified_json: asGoWrites(document) };
}
