// What `data "aws_iam_policy_document"` gives for its arguments. It calls no API, so whyplan can work it out.

import { groupBy } from "../../model/collections.ts";
import { childOf, type Fields, isEmpty, UNKNOWN, type Value } from "../../model/value.ts";
import { HOLE } from "../evaluate/term.ts";
import { listed, type Policy, parsePolicy, type Statement, statementOf, textOf } from "./policy.ts";

const DEFAULT_VERSION = "2012-10-17";
const UNKNOWN_POLICY: Policy = { Version: "", Id: "", Statement: [statementOf(HOLE)] };

/** In these arguments, `&{aws:username}` stands for `${aws:username}`, which HCL would take for its own. */
const withVariables = (value: Value | undefined): string[] =>
  listed(value).map((item) => textOf(item).replaceAll("&{", "${"));

/** Blocks that share a key are joined. */
function joinedBy(blocks: Value[], key: string, join: (alike: Value[]) => Value): Fields {
  const groups = groupBy(blocks, (block) => textOf(childOf(block, key)));
  return Object.fromEntries([...groups].map(([name, alike]) => [name, join(alike)]));
}

function statementFrom(block: Value): Statement {
  const argument = (name: string): Value => childOf(block, name) ?? null;
  const allOf =
    (name: string) =>
    (blocks: Value[]): string[] =>
      blocks.flatMap((each) => withVariables(childOf(each, name)));
  const principals = (name: string): Fields => joinedBy(listed(argument(name)), "type", allOf("identifiers"));
  return statementOf({
    Sid: argument("sid"),
    Effect: argument("effect") ?? "Allow",
    Action: argument("actions"),
    NotAction: argument("not_actions"),
    Resource: withVariables(argument("resources")),
    NotResource: withVariables(argument("not_resources")),
    Principal: principals("principals"),
    NotPrincipal: principals("not_principals"),
    Condition: joinedBy(listed(argument("condition")), "test", (alike) => joinedBy(alike, "variable", allOf("values"))),
  });
}

/** A later statement takes the place of an earlier one with the same `Sid`. */
function merged(policies: Policy[]): Policy {
  const statements = new Map<unknown, Statement>();
  for (const statement of policies.flatMap(({ Statement }) => Statement)) {
    const isNamed = statement.Sid !== "" && !statement.Sid.includes(HOLE);
    statements.set(isNamed ? statement.Sid : statements.size, statement);
  }
  return {
    Version:
      policies
        .map(({ Version }) => Version)
        .sort()
        .at(-1) ?? "",
    Id: policies.findLast(({ Id }) => Id)?.Id ?? "",
    Statement: [...statements.values()],
  };
}

/** The document as JSON, with `HOLE` for each part that is not known. It means what the provider's text will mean. */
export function policyDocument(argument: (name: string) => Value): string {
  const documents = (...names: string[]): Policy[] =>
    names
      .flatMap((name) => listed(argument(name)))
      .filter((json) => !isEmpty(json) && json !== "{}")
      .map((json) => parsePolicy(json) ?? UNKNOWN_POLICY);
  const own = {
    Version: textOf(argument("version")) || DEFAULT_VERSION,
    Id: textOf(argument("policy_id")),
    Statement: listed(argument("statement")).map((block) => statementFrom(block === HOLE ? UNKNOWN : block)),
  };
  const sources = documents("source_json", "source_policy_documents");
  return JSON.stringify(merged([...sources, own, ...documents("override_policy_documents", "override_json")]));
}
