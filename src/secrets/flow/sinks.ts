import type { Arguments, Expression } from "../../model/expression.ts";
import { isSecretName, namesSecrets } from "../credentials.ts";
import { keyOf } from "./calls.ts";
import { input } from "./references.ts";
import { type ModuleScope, syntaxOf } from "./scopes.ts";
import { ANY, type Selection, STRINGS } from "./selection.ts";

/** What the configuration, a provider's schema or the plan declares to be sensitive. */
export function declaredSecrets(scope: ModuleScope): Selection[] {
  const { variables, outputs, resources } = scope.configuration;
  const wrapped = syntaxOf(scope).expressions.filter((part) => part.kind === "call" && part.name === "sensitive");
  return [
    ...[...variables.values()].flatMap((declared) => (declared.sensitive ? input(scope, declared, []) : [])),
    ...[...outputs.values()].flatMap(({ sensitive, value }) => (sensitive ? input(scope, value, []) : [])),
    ...wrapped.flatMap((call) => input(scope, call, [])),
    ...[...resources].flatMap(([localBlock, block]) =>
      scope.sensitivePaths(localBlock).flatMap(([name, ...rest]) => {
        const values = name === undefined ? [...block.arguments.values()] : [block.arguments.get(String(name))];
        return values.flatMap((value) => input(scope, value, rest));
      }),
    ),
  ];
}

const DIGESTS = /^(core::)?((base64)?sha\d+|md5|bcrypt|uuidv5|base64gzip)$/;

/** Calls whose result hides what they are given. People use them on what Terraform must not print. */
export function digests(scope: ModuleScope): Selection[] {
  const calls = syntaxOf(scope).expressions.filter((part) => part.kind === "call" && DIGESTS.test(part.name));
  return calls.flatMap((call) => input(scope, call, []));
}

/** Data sources and ephemeral resources give secrets without any argument being one. */
export function hasSecretResults(scope: ModuleScope): boolean {
  return [...scope.configuration.resources].some(
    ([block, { mode }]) => mode === "ephemeral" || scope.sensitivePaths(block).length > 0,
  );
}

function namedParts(expression: Expression): Arguments[] {
  if (expression.kind === "blocks") return expression.blocks.map((block) => block.arguments);
  if (expression.kind !== "object") return [];
  return [new Map(expression.entries.map(({ key, value }) => [String(keyOf(key)), value]))];
}

/** The strings that are named like a secret, as the value in `{ name = "DB_PASSWORD", value = … }` is too. */
export function namedSecrets(scope: ModuleScope): Selection[] {
  const { variables, locals, outputs, resources, calls, providers } = scope.configuration;
  const groups: Arguments[] = [
    locals,
    new Map(Array.from(outputs, ([name, { value }]) => [name, value])),
    ...[...resources.values(), ...calls.values()].map((block) => block.arguments),
    ...providers.values(),
    ...syntaxOf(scope).expressions.flatMap(namedParts),
  ];
  const named = groups.flatMap((group) => {
    const label = keyOf(group.get("name") ?? group.get("key"));
    return [...group].filter(([name]) => isSecretName(name === "value" && typeof label === "string" ? label : name));
  });
  return [...named, ...[...variables].filter(([name]) => isSecretName(name))].flatMap(([name, of]) => [
    ...input(scope, of, [STRINGS]),
    ...(namesSecrets(name) ? input(scope, of, [ANY, STRINGS]) : []),
  ]);
}
