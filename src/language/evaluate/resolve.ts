import type { Expression, Traversal } from "../../model/expression.ts";
import type { Path } from "../../model/path.ts";
import { type Reference, referenceOf } from "../../model/reference.ts";
import type { ModuleInstance } from "../module-tree.ts";
import { select } from "./access.ts";
import { convert } from "./convert.ts";
import type { DeclaredBlock } from "./declared-block.ts";
import type { Evaluator } from "./evaluator.ts";
import { hasKey } from "./instances.ts";
import type { Members } from "./objects.ts";
import type { Site } from "./origin.ts";
import { gap, giveUp, list, Mark, object, plain, type Term, via } from "./term.ts";

function local(evaluator: Evaluator, module: ModuleInstance, name: string): Term {
  return evaluator.named(module, `local.${name}`, () => {
    const expression = evaluator.configurationOf(module).locals.get(name);
    const site: Site = { role: "local", name: ["local", name], module: module.node };
    if (expression) return evaluator.evaluateSite({ ...site, expression }, module);
    return gap([], Mark.hidden | Mark.loose | Mark.gaveUp, { kind: "hidden", site, module });
  });
}

function givenValue(evaluator: Evaluator, module: ModuleInstance, name: string): Term | undefined {
  if (module.parent) {
    const declaredBlock = evaluator.blockAt(module.parent, `module.${module.name}`);
    const input = declaredBlock?.declaration.arguments.get(name);
    return declaredBlock && input && evaluator.evaluateIn(declaredBlock, module.key, name, input);
  }
  const expression = evaluator.revision.assignmentOf(name);
  return (
    expression &&
    evaluator.evaluateSite({ role: "variable", name: ["var", name], module: module.node, expression }, module)
  );
}

export function variable(evaluator: Evaluator, module: ModuleInstance, name: string): Term {
  return evaluator.named(module, `var.${name}`, () => {
    const declared = evaluator.configurationOf(module).variables.get(name);
    const role = module.parent ? "default" : "variable";
    const constant = (expression: Expression): Term =>
      evaluator.evaluateSite({ role, name: ["var", name], module: module.node, expression }, module);
    const fallback = declared?.default && constant(declared.default);
    const given = givenValue(evaluator, module, name);
    const usesDefault = !given || (given.value === null && declared?.nullable === false);
    const term = convert((usesDefault ? fallback : given) ?? giveUp(), declared?.type, constant);
    return declared?.sensitive ? via(term, { sensitive: true }) : term;
  });
}

export function output(evaluator: Evaluator, module: ModuleInstance, name: string): Term {
  return evaluator.named(module, `output.${name}`, () => {
    const declared = evaluator.configurationOf(module).outputs.get(name);
    if (!declared) return giveUp();
    const site = { role: "output", name: ["output", name], module: module.node, expression: declared.value } as const;
    const term = evaluator.evaluateSite(site, module);
    return declared.sensitive ? via(term, { sensitive: true }) : term;
  });
}

/** One instance, a list or a map, as the keys say. Plan JSON can hide a `for_each`, so they outrank the declaration. */
function collection<Member>(
  { declaration }: DeclaredBlock,
  { byKey, from }: Members<Member>,
  termOf: (member: Member) => Term,
): Term {
  if (!byKey) return giveUp(from);
  const instances = new Map(Array.from(byKey, ([key, member]) => [key, termOf(member)]));
  const [firstKey] = instances.keys();
  const single = instances.get(undefined);
  if (single) return single;
  if (typeof firstKey === "string" || declaration.forEach) {
    return object(new Map(Array.from(instances, ([key, term]) => [String(key), term])), from);
  }
  if (typeof firstKey !== "number" && !declaration.count) return declaration.enabled ? plain(null, from) : giveUp(from);
  const items = Array.from({ length: instances.size }, (_, index) => instances.get(index));
  return items.every((item) => !!item) ? list(items, from) : giveUp([...instances.values(), ...from]);
}

function resource(evaluator: Evaluator, declaredBlock: DeclaredBlock): Term {
  const { objects } = evaluator;
  return evaluator.named(declaredBlock.module, declaredBlock.block, () =>
    collection(declaredBlock, objects.instancesOf(evaluator, declaredBlock), (one) =>
      one ? objects.valueOf(evaluator, one, []) : gap([]),
    ),
  );
}

function moduleOutputs(evaluator: Evaluator, module: ModuleInstance): Term {
  const names = [...evaluator.configurationOf(module).outputs.keys()];
  return object(new Map(names.map((name) => [name, output(evaluator, module, name)])), [], undefined, true);
}

function moduleCall(evaluator: Evaluator, call: DeclaredBlock): Term {
  return evaluator.named(call.module, call.block, () =>
    collection(call, evaluator.objects.modulesOf(evaluator, call), (module) => moduleOutputs(evaluator, module)),
  );
}

function moduleReference(evaluator: Evaluator, { address, name, rest }: Reference, parent: ModuleInstance): Term {
  const declaration = evaluator.configurationOf(parent).calls.get(name);
  if (!declaration) return giveUp();
  const call = { declaration, block: address, module: parent };
  const siblings = parent.children.get(name);
  const keyed = declaration.count ?? declaration.forEach ?? (siblings && !siblings.has(undefined));
  const [key, outputName, ...steps] = keyed ? rest : [undefined, ...rest];
  // Naming one output must not evaluate the others, which may depend on this very reference.
  if (outputName === undefined || (keyed && !siblings?.has(key) && !hasKey(evaluator, call, key)))
    return rest.reduce(select, moduleCall(evaluator, call));
  const module = evaluator.tree.childModule(parent, name, key);
  return (steps as Path).reduce(select, output(evaluator, module, String(outputName)));
}

function contextValue({ tree }: Evaluator, address: string, { node }: ModuleInstance): Term {
  const isWorkspace = address === "terraform.workspace" || address === "tofu.workspace";
  const value = isWorkspace
    ? tree.plan.workspace
    : { "path.root": ".", "path.module": node.configuration.folder }[address];
  return value ? plain(value) : giveUp();
}

export function resolve(evaluator: Evaluator, traversal: Traversal, module: ModuleInstance): Term {
  const reference = referenceOf(traversal);
  const { kind, address, name, rest } = reference;
  if (kind === "variable") return rest.reduce(select, variable(evaluator, module, name));
  if (kind === "local") return rest.reduce(select, local(evaluator, module, name));
  if (kind === "module") return moduleReference(evaluator, reference, module);
  if (kind === "context") return contextValue(evaluator, address, module);
  if (traversal.root === "ephemeral") return gap([], Mark.gaveUp | Mark.sensitive);
  const declaration = evaluator.configurationOf(module).resources.get(address);
  return declaration ? rest.reduce(select, resource(evaluator, { declaration, block: address, module })) : giveUp();
}
