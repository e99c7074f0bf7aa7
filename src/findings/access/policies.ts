// Finds the policies in a resource. Those of Azure, Google and Kubernetes are put in the form that AWS uses.

import { listed, parsePolicy, type Statement, statementOf, textOf } from "../../language/policies/policy.ts";
import { parseStructure } from "../../language/structure.ts";
import { childOf, type Value } from "../../model/value.ts";
import type { Read } from "./ingress.ts";

/** An argument that holds a policy. `statements` is undefined while too little of it is known. */
export interface PolicyHolder {
  argument: string;
  statements(read: Read): Statement[] | undefined;
}

const AWS_POLICY_ARGUMENT = /^(?:\w+_)?polic(?:y|ies)(?:_document)?$/;
const ORGANIZATION_POLICY = "aws_organizations_policy";
const GOOGLE_GRANT = /^google_\w+_iam_(member|binding|policy)$/;
const KUBERNETES_ROLE = /^kubernetes_(?:cluster_)?role(?:_v1)?$/;
const EVERYONE = new Set(["allUsers", "allAuthenticatedUsers"]);

function awsStatements(value: Value | undefined): Statement[] | undefined {
  if (value === undefined || value === null || value === "") return [];
  if (!Array.isArray(value)) return parsePolicy(value)?.Statement;
  const policies = value.map((block) => awsStatements(childOf(block, "policy")));
  return policies.every((statements) => !!statements) ? policies.flat() : undefined;
}

function googleBinding(read: Read): Statement {
  const members = listed(read("members") ?? read("member")).map(textOf);
  return statementOf({
    Action: read("role") ?? null,
    Resource: "this",
    Principal: { member: members.map((member) => (EVERYONE.has(member) ? "*" : member)) },
    Condition: listed(read("condition")).length > 0 ? { is: { condition: "met" } } : {},
  });
}

function googlePolicy(read: Read): Statement[] | undefined {
  const policy = parseStructure(read("policy_data"));
  return policy
    ? listed(childOf(policy, "bindings")).map((binding) => googleBinding((name) => childOf(binding, name)))
    : undefined;
}

function azureRole(read: Read): Statement[] {
  const all = (...names: string[]): Value[] =>
    listed(read("permissions")).flatMap((block) => names.flatMap((name) => listed(childOf(block, name))));
  const statements = [
    { Effect: "Allow", Action: all("actions", "data_actions"), Resource: "*" },
    { Effect: "Deny", Action: all("not_actions", "not_data_actions"), Resource: "*" },
  ];
  return statements.filter(({ Action }) => Action.length > 0).map(statementOf);
}

function azureAssignment(read: Read): Statement[] {
  const Condition: Value = textOf(read("condition")) ? { is: { condition: "met" } } : {};
  return [statementOf({ Action: "role", Resource: "scope", Condition })];
}

function kubernetesRole(read: Read): Statement[] {
  const statementFor = (rule: Value): Statement =>
    statementOf({ Action: childOf(rule, "verbs") ?? null, Resource: listed(childOf(rule, "resources")).concat("url") });
  return listed(read("rule")).map(statementFor);
}

/** `names` are the resource's attributes. */
export function policyHoldersOf(type: string, names: string[]): PolicyHolder[] {
  if (type.startsWith("aws_"))
    return names
      .filter((name) => AWS_POLICY_ARGUMENT.test(name) || (type === ORGANIZATION_POLICY && name === "content"))
      .map((argument) => ({ argument, statements: (read) => awsStatements(read(argument)) }));
  if (type === "azurerm_role_definition") return [{ argument: "permissions", statements: azureRole }];
  if (type === "azurerm_role_assignment") return [{ argument: "condition", statements: azureAssignment }];
  if (KUBERNETES_ROLE.test(type)) return [{ argument: "rule", statements: kubernetesRole }];
  const kind = GOOGLE_GRANT.exec(type)?.[1];
  if (kind === "policy") return [{ argument: "policy_data", statements: googlePolicy }];
  return kind
    ? [{ argument: kind === "member" ? "member" : "members", statements: (read) => [googleBinding(read)] }]
    : [];
}
