import type { VariableBlock } from "../../model/configuration.ts";
import type { Expression, Traversal } from "../../model/expression.ts";
import { referenceOf } from "../../model/reference.ts";
import { argumentCopiedTo } from "../../providers/copies.ts";
import type { Binding, ModuleScope } from "./scopes.ts";
import { ANY, admits, type Input, KEYS, type Selector } from "./selection.ts";

/** Where a selection takes its value from, and whether it is declared to be a secret (`same`) or to hold one. */
export interface Inputs {
  inputs: Input[];
  secret?: "same" | "member";
}

export function input(
  scope: ModuleScope,
  of: Expression | VariableBlock | undefined,
  selector: Selector,
  role: Input["role"] = "same",
): Input[] {
  return of ? [{ scope, of, selector, role }] : [];
}

export function boundInputs(scope: ModuleScope, { collection, gives }: Binding, selector: Selector): Input[] {
  if (gives === "key") return input(scope, collection, [KEYS]);
  if (gives === "value") return input(scope, collection, [ANY, ...selector]);
  const [field, ...rest] = selector;
  return field === "key" ? input(scope, collection, [KEYS]) : input(scope, collection, [ANY, ...rest]);
}

export function variableInputs(scope: ModuleScope, declared: VariableBlock, selector: Selector): Inputs {
  const given = scope.parent && scope.call?.arguments.get(variableName(scope, declared));
  return {
    inputs: [...input(scope.parent ?? scope, given, selector), ...input(scope, declared.default, selector)],
    secret: declared.sensitive ? "same" : undefined,
  };
}

const variableNames = new WeakMap<VariableBlock, string>();

function variableName({ configuration }: ModuleScope, declared: VariableBlock): string {
  if (!variableNames.has(declared)) for (const [name, block] of configuration.variables) variableNames.set(block, name);
  return variableNames.get(declared) ?? "";
}

function outputInputs(child: ModuleScope, selector: Selector): Inputs {
  const isRepeated = child.call?.count ?? child.call?.forEach;
  const [name = ANY, ...rest] = selector.slice(isRepeated ? 1 : 0);
  const { outputs } = child.configuration;
  const named = typeof name === "string" ? [outputs.get(name)] : name === KEYS ? [] : [...outputs.values()];
  const role = typeof name === "string" ? "same" : "member";
  return {
    inputs: named.flatMap((declared) => input(child, declared?.value, rest, role)),
    secret: named.some((declared) => declared?.sensitive) ? role : undefined,
  };
}

/** Other attributes than copies are not followed to their arguments: the plan shows those, or marks them itself. */
function resourceInputs(scope: ModuleScope, traversal: Traversal, selector: Selector): Inputs {
  const { address: localBlock, rest } = referenceOf(traversal);
  const block = scope.configuration.resources.get(localBlock);
  if (!block) return { inputs: [] };
  const inside = [...rest, ...selector].slice(block.count || block.forEach ? 1 : 0);
  const names = inside.filter((step) => typeof step === "string");
  const met = scope
    .sensitivePaths(localBlock)
    .filter((path) => path.every((step, index) => index >= names.length || admits(step, names[index])));
  const isInside = met.some((path) => path.length <= names.length);
  const copied = argumentCopiedTo(block.type, inside[0]);
  return {
    inputs: input(scope, copied === undefined ? undefined : block.arguments.get(copied), inside.slice(1)),
    secret: isInside ? "same" : met.length > 0 && !inside.includes(KEYS) ? "member" : undefined,
  };
}

export function referenceInputs(scope: ModuleScope, traversal: Traversal, selector: Selector): Inputs {
  const [name, ...steps] = traversal.steps;
  const inside = [...steps, ...selector];
  const { variables, locals } = scope.configuration;
  if (traversal.root === "var") return { inputs: input(scope, variables.get(String(name)), inside) };
  if (traversal.root === "local") return { inputs: input(scope, locals.get(String(name)), inside) };
  if (traversal.root === "ephemeral") return { inputs: [], secret: "same" };
  const child = traversal.root === "module" && scope.children.get(String(name));
  return child ? outputInputs(child, inside) : resourceInputs(scope, traversal, selector);
}
