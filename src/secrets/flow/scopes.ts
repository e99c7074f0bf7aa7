import { SPLAT_ITEM } from "../../language/evaluate/names.ts";
import { within } from "../../model/address.ts";
import { type MadeFrom, remember, rememberWhile } from "../../model/collections.ts";
import type { ModuleCall, ModuleConfiguration, Repeatable } from "../../model/configuration.ts";
import { type Expression, subexpressions } from "../../model/expression.ts";
import type { Path } from "../../model/path.ts";
import { schemaSensitivePaths } from "../../providers/sensitive.ts";

/** One module call in a tree of configurations. */
export interface ModuleScope {
  address: string;
  configuration: ModuleConfiguration;
  call?: ModuleCall;
  parent?: ModuleScope;
  children: Map<string, ModuleScope>;
  /** The sensitive attributes of one of its resource blocks, without list positions. */
  sensitivePaths(localBlock: string): readonly Path[];
}

/** What a name such as `each`, or the variable of a `for`, stands for. A `pair` has a `key` and a `value`. */
export interface Binding {
  collection: Expression;
  gives: "key" | "value" | "pair";
}

type Bindings = ReadonlyMap<string | undefined, Binding>;

export interface ModuleSyntax {
  /** Every expression of the module, nested ones included. */
  expressions: Expression[];
  bindings: Map<Expression, Binding>;
}

export function scopesOf(root: ModuleConfiguration, marked: (block: string) => Path[]): Map<string, ModuleScope> {
  const scopes = new Map<string, ModuleScope>();
  const add = (address: string, configuration: ModuleConfiguration, parent?: ModuleScope, call?: ModuleCall): void => {
    const known = new Map<string, readonly Path[]>();
    const sensitivePaths = (localBlock: string): Path[] => {
      const block = configuration.resources.get(localBlock);
      return block ? [...schemaSensitivePaths(block.mode, block.type), ...marked(within(address, localBlock))] : [];
    };
    const scope: ModuleScope = {
      address,
      configuration,
      parent,
      call,
      children: new Map(),
      sensitivePaths: (block) => remember(known, block, () => sensitivePaths(block)),
    };
    scopes.set(address, scope);
    if (call) parent?.children.set(call.name, scope);
  };
  add("", root);
  for (const scope of scopes.values()) {
    for (const [name, call] of scope.configuration.calls)
      add(within(scope.address, `module.${name}`), call.module, scope, call);
  }
  return scopes;
}

function partsInScope(expression: Expression, outer: Bindings): [Expression | undefined, Bindings][] {
  const bind = (...names: [string | undefined, Binding][]): Bindings => new Map([...outer, ...names]);
  if (expression.kind === "splat") {
    const inner = bind([SPLAT_ITEM, { collection: expression.of, gives: "value" }]);
    return [
      [expression.of, outer],
      [expression.each, inner],
    ];
  }
  if (expression.kind === "for") {
    const { collection, key, value, condition, keyName, valueName } = expression;
    const inner = bind([keyName, { collection, gives: "key" }], [valueName, { collection, gives: "value" }]);
    return [[collection, outer], ...[key, value, condition].map((part): [typeof part, Bindings] => [part, inner])];
  }
  if (expression.kind !== "blocks") return subexpressions(expression).map((part) => [part, outer]);
  return expression.blocks.flatMap(({ dynamic, arguments: parts }): [Expression | undefined, Bindings][] => {
    const inner = dynamic ? bind([dynamic.iterator, { collection: dynamic.forEach, gives: "pair" }]) : outer;
    return [[dynamic?.forEach, outer], ...Array.from(parts.values(), (part): [Expression, Bindings] => [part, inner])];
  });
}

function readSyntax({ resources, calls, locals, outputs, variables, providers }: ModuleConfiguration): ModuleSyntax {
  const syntax: ModuleSyntax = { expressions: [], bindings: new Map() };
  const waiting: [Expression | undefined, Bindings][] = [];
  const add = (expressions: Iterable<Expression | undefined>, forEach?: Repeatable["forEach"]): void => {
    const bindings: Bindings = new Map(forEach ? [["each", { collection: forEach, gives: "pair" }]] : []);
    for (const expression of expressions) waiting.push([expression, bindings]);
  };
  for (const block of [...resources.values(), ...calls.values()]) {
    add([block.count, block.forEach, block.enabled]);
    add(block.arguments.values(), block.forEach);
  }
  for (const { conditions, provisioning, forEach } of resources.values())
    add([...conditions, ...provisioning], forEach);
  for (const { value, conditions } of outputs.values()) add([value, ...conditions]);
  for (const declared of variables.values()) add([declared.default, ...declared.validations]);
  for (const settings of [locals, ...providers.values()]) add(settings.values());
  for (const [expression, bindings] of waiting) {
    if (!expression) continue;
    syntax.expressions.push(expression);
    const name = expression.kind === "item" ? SPLAT_ITEM : expression.kind === "traversal" && expression.root;
    const binding = name && bindings.get(name);
    if (binding) syntax.bindings.set(expression, binding);
    for (const part of partsInScope(expression, bindings)) waiting.push(part);
  }
  return syntax;
}

/** By the resources, which a module keeps from one prediction to the next for as long as its own files stay the same. */
const syntaxes = new WeakMap<ModuleConfiguration["resources"], MadeFrom<ModuleSyntax>>();

export function syntaxOf({ configuration }: ModuleScope): ModuleSyntax {
  const { resources, calls, locals, outputs, variables, providers } = configuration;
  const given = [...calls.values()].flatMap((call) => [call.arguments, call.count, call.forEach, call.enabled]);
  const inputs = [locals, outputs, variables, providers, ...given];
  return rememberWhile(syntaxes, resources, inputs, () => readSyntax(configuration));
}
