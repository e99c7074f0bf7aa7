import type { InstanceKey } from "../../model/address.ts";
import type { Expression, Traversal } from "../../model/expression.ts";
import { isArriving, isLeaving, isManaged, type ModuleInstance, resourcesUnder } from "../module-tree.ts";
import { select, shapeOf } from "./access.ts";
import { convert } from "./convert.ts";
import type { DeclaredBlock } from "./declared-block.ts";
import type { Evaluator } from "./evaluator.ts";
import { instanceAt, keysOf } from "./instances.ts";
import { resourceNamed } from "./names.ts";
import type { Site } from "./origin.ts";
import { readInstance } from "./reading.ts";
import { gap, giveUp, hasMark, list, Mark, members, object, plain, type Term, via } from "./term.ts";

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
function collection({ declaration }: DeclaredBlock, instances: Map<InstanceKey, Term>, from: Term[]): Term {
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

/** In a trial, a block has the instances that the trial's own configuration asks for. */
function triedResource(evaluator: Evaluator, declaredBlock: DeclaredBlock): Term | undefined {
  const repetition = evaluator.repetition(declaredBlock);
  const read = (key: InstanceKey): [InstanceKey, Term] => {
    const resource = instanceAt(evaluator.tree, declaredBlock, key);
    return [key, resource ? readInstance(evaluator, resource, []) : gap([])];
  };
  const keys = keysOf(declaredBlock, repetition);
  return keys && collection(declaredBlock, new Map(keys.map(read)), repetition ? [shapeOf(repetition)] : []);
}

function resource(evaluator: Evaluator, declaredBlock: DeclaredBlock): Term {
  return evaluator.named(declaredBlock.module, declaredBlock.block, () => {
    const tried = evaluator.isTrial && triedResource(evaluator, declaredBlock);
    if (tried) return tried;
    const resources = declaredBlock.module.blocks.get(declaredBlock.block) ?? [];
    const present = resources.filter((resource) => !(evaluator.time === "after" ? isLeaving : isArriving)(resource));
    const instances = new Map(
      present.map((resource) => [resource.instance.key, readInstance(evaluator, resource, [])]),
    );
    // A data source's instances come and go with no action to show for it.
    const repetition = declaredBlock.block.startsWith("data.") ? evaluator.repetition(declaredBlock) : undefined;
    const changing = resources.filter((resource) => isArriving(resource) || isLeaving(resource));
    return collection(declaredBlock, instances, repetition ? [shapeOf(repetition)] : members(changing));
  });
}

function moduleOutputs(evaluator: Evaluator, module: ModuleInstance): Term {
  const names = [...evaluator.configurationOf(module).outputs.keys()];
  return object(new Map(names.map((name) => [name, output(evaluator, module, name)])), [], undefined, true);
}

function moduleCall(evaluator: Evaluator, declaredBlock: DeclaredBlock, name: string): Term {
  return evaluator.named(declaredBlock.module, declaredBlock.block, () => {
    const repetition = evaluator.repetition(declaredBlock);
    const planned = [...(declaredBlock.module.children.get(name)?.values() ?? [])];
    const trusted = declaredBlock.module.node.configuration.fromSource || planned.length === 0;
    const keys = trusted ? keysOf(declaredBlock, repetition) : undefined;
    const modules = new Set([
      ...planned,
      ...(keys ?? []).map((key) => evaluator.tree.childModule(declaredBlock.module, name, key)),
    ]);
    const wanted = keys && new Set(keys);
    const isGone = (module: ModuleInstance): boolean =>
      wanted ? !wanted.has(module.key) : module.existed && !module.remains;
    const isNew = (module: ModuleInstance): boolean => module.remains && !module.existed;
    const followsKeys = evaluator.time === "after" || (evaluator.isTrial && wanted);
    const present = [...modules].filter((module) => (followsKeys ? !isGone(module) : !isNew(module)));
    const changing = [...modules].filter((module) => isGone(module) || isNew(module)).flatMap(resourcesUnder);
    const from = [...members(changing.filter(isManaged)), ...(repetition ? [shapeOf(repetition)] : [])];
    if (repetition && !keys && present.length === 0 && !hasMark(repetition, Mark.loose)) return giveUp(from);
    return collection(
      declaredBlock,
      new Map(present.map((module) => [module.key, moduleOutputs(evaluator, module)])),
      from,
    );
  });
}

function moduleReference(evaluator: Evaluator, { steps }: Traversal, parent: ModuleInstance): Term {
  const name = String(steps[0]);
  const call = evaluator.configurationOf(parent).calls.get(name);
  if (!call) return giveUp();
  const keyed = call.count ?? call.forEach ?? (parent.children.has(name) && !parent.children.get(name)?.has(undefined));
  const [outputName, ...rest] = steps.slice(keyed ? 2 : 1);
  const module = keyed ? parent.children.get(name)?.get(steps[1]) : evaluator.tree.childModule(parent, name, undefined);
  // Naming one output must not evaluate the others, which may depend on this very reference.
  if (module && outputName !== undefined) return rest.reduce(select, output(evaluator, module, String(outputName)));
  const declaredBlock = { declaration: call, block: `module.${name}`, module: parent };
  return steps.slice(1).reduce(select, moduleCall(evaluator, declaredBlock, name));
}

function pathValue(name: string, { node }: ModuleInstance): Term {
  if (name === "root") return plain(".");
  return name === "module" && node.configuration.folder ? plain(node.configuration.folder) : giveUp();
}

export function resolve(evaluator: Evaluator, traversal: Traversal, module: ModuleInstance): Term {
  const [name = "", ...steps] = traversal.steps;
  if (traversal.root === "var") return steps.reduce(select, variable(evaluator, module, String(name)));
  if (traversal.root === "local") return steps.reduce(select, local(evaluator, module, String(name)));
  if (traversal.root === "module") return moduleReference(evaluator, traversal, module);
  if (traversal.root === "path") return pathValue(String(name), module);
  const { workspace } = evaluator.tree.plan;
  if (traversal.root === "terraform" && name === "workspace" && workspace) return plain(workspace);
  if (traversal.root === "ephemeral") return gap([], Mark.gaveUp | Mark.sensitive);
  const { localBlock, rest } = resourceNamed(traversal);
  const declaration = evaluator.configurationOf(module).resources.get(localBlock);
  return declaration ? rest.reduce(select, resource(evaluator, { declaration, block: localBlock, module })) : giveUp();
}
