import type { InstanceKey } from "../../model/address.ts";
import type { Expression, Traversal } from "../../model/expression.ts";
import { isArriving, isLeaving, isManaged, type ModuleInstance, subjectsUnder } from "../estate.ts";
import { select, shapeOf } from "./access.ts";
import { convert } from "./convert.ts";
import type { Holder } from "./holder.ts";
import { instanceAt, keysOf } from "./instances.ts";
import { resourceNamed } from "./names.ts";
import type { Site } from "./origin.ts";
import { readInstance } from "./reading.ts";
import { gap, giveUp, hasMark, list, Mark, members, object, plain, type Term, via } from "./term.ts";
import type { World } from "./world.ts";

function local(world: World, module: ModuleInstance, name: string): Term {
  return world.named(module, `local.${name}`, () => {
    const expression = world.configurationOf(module).locals.get(name);
    const site: Site = { role: "local", name: ["local", name], module: module.node };
    if (expression) return world.evaluateSite({ ...site, expression }, module);
    return gap([], Mark.hidden | Mark.loose | Mark.gaveUp, { kind: "hidden", site, module });
  });
}

function givenValue(world: World, module: ModuleInstance, name: string): Term | undefined {
  if (module.parent) {
    const holder = world.holderAt(module.parent, `module.${module.name}`);
    const input = holder?.declaration.arguments.get(name);
    return holder && input && world.evaluateIn(holder, module.key, name, input);
  }
  const expression = world.revision.assignmentOf(name);
  return (
    expression && world.evaluateSite({ role: "variable", name: ["var", name], module: module.node, expression }, module)
  );
}

export function variable(world: World, module: ModuleInstance, name: string): Term {
  return world.named(module, `var.${name}`, () => {
    const declared = world.configurationOf(module).variables.get(name);
    const role = module.parent ? "default" : "variable";
    const constant = (expression: Expression): Term =>
      world.evaluateSite({ role, name: ["var", name], module: module.node, expression }, module);
    const fallback = declared?.default && constant(declared.default);
    const given = givenValue(world, module, name);
    const usesDefault = !given || (given.value === null && declared?.nullable === false);
    const term = convert((usesDefault ? fallback : given) ?? giveUp(), declared?.type, constant);
    return declared?.sensitive ? via(term, { sensitive: true }) : term;
  });
}

export function output(world: World, module: ModuleInstance, name: string): Term {
  return world.named(module, `output.${name}`, () => {
    const declared = world.configurationOf(module).outputs.get(name);
    if (!declared) return giveUp();
    const site = { role: "output", name: ["output", name], module: module.node, expression: declared.value } as const;
    const term = world.evaluateSite(site, module);
    return declared.sensitive ? via(term, { sensitive: true }) : term;
  });
}

/** One instance, a list or a map, as the keys say. Plan JSON can hide a `for_each`, so they outrank the declaration. */
function collection({ declaration }: Holder, instances: Map<InstanceKey, Term>, from: Term[]): Term {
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
function triedResource(world: World, holder: Holder): Term | undefined {
  const repetition = world.repetition(holder);
  const read = (key: InstanceKey): [InstanceKey, Term] => {
    const subject = instanceAt(world.estate, holder, key);
    return [key, subject ? readInstance(world, subject, []) : gap([])];
  };
  const keys = keysOf(holder, repetition);
  return keys && collection(holder, new Map(keys.map(read)), repetition ? [shapeOf(repetition)] : []);
}

function resource(world: World, holder: Holder): Term {
  return world.named(holder.module, holder.block, () => {
    const tried = world.isTrial && triedResource(world, holder);
    if (tried) return tried;
    const subjects = holder.module.blocks.get(holder.block) ?? [];
    const present = subjects.filter((subject) => !(world.time === "after" ? isLeaving : isArriving)(subject));
    const instances = new Map(present.map((subject) => [subject.instance.key, readInstance(world, subject, [])]));
    // A data source's instances come and go with no action to show for it.
    const repetition = holder.block.startsWith("data.") ? world.repetition(holder) : undefined;
    const changing = subjects.filter((subject) => isArriving(subject) || isLeaving(subject));
    return collection(holder, instances, repetition ? [shapeOf(repetition)] : members(changing));
  });
}

function moduleOutputs(world: World, module: ModuleInstance): Term {
  const names = [...world.configurationOf(module).outputs.keys()];
  return object(new Map(names.map((name) => [name, output(world, module, name)])), [], undefined, true);
}

function moduleCall(world: World, holder: Holder, name: string): Term {
  return world.named(holder.module, holder.block, () => {
    const repetition = world.repetition(holder);
    const planned = [...(holder.module.children.get(name)?.values() ?? [])];
    const trusted = holder.module.node.configuration.fromSource || planned.length === 0;
    const keys = trusted ? keysOf(holder, repetition) : undefined;
    const modules = new Set([
      ...planned,
      ...(keys ?? []).map((key) => world.estate.childModule(holder.module, name, key)),
    ]);
    const wanted = keys && new Set(keys);
    const isGone = (module: ModuleInstance): boolean =>
      wanted ? !wanted.has(module.key) : module.existed && !module.remains;
    const isNew = (module: ModuleInstance): boolean => module.remains && !module.existed;
    const followsKeys = world.time === "after" || (world.isTrial && wanted);
    const present = [...modules].filter((module) => (followsKeys ? !isGone(module) : !isNew(module)));
    const changing = [...modules].filter((module) => isGone(module) || isNew(module)).flatMap(subjectsUnder);
    const from = [...members(changing.filter(isManaged)), ...(repetition ? [shapeOf(repetition)] : [])];
    if (repetition && !keys && present.length === 0 && !hasMark(repetition, Mark.loose)) return giveUp(from);
    return collection(holder, new Map(present.map((module) => [module.key, moduleOutputs(world, module)])), from);
  });
}

function moduleReference(world: World, { steps }: Traversal, parent: ModuleInstance): Term {
  const name = String(steps[0]);
  const call = world.configurationOf(parent).calls.get(name);
  if (!call) return giveUp();
  const keyed = call.count ?? call.forEach ?? (parent.children.has(name) && !parent.children.get(name)?.has(undefined));
  const [outputName, ...rest] = steps.slice(keyed ? 2 : 1);
  const module = keyed ? parent.children.get(name)?.get(steps[1]) : world.estate.childModule(parent, name, undefined);
  // Naming one output must not evaluate the others, which may depend on this very reference.
  if (module && outputName !== undefined) return rest.reduce(select, output(world, module, String(outputName)));
  const holder = { declaration: call, block: `module.${name}`, module: parent };
  return steps.slice(1).reduce(select, moduleCall(world, holder, name));
}

function pathValue(name: string, { node }: ModuleInstance): Term {
  if (name === "root") return plain(".");
  return name === "module" && node.configuration.folder ? plain(node.configuration.folder) : giveUp();
}

export function resolve(world: World, traversal: Traversal, module: ModuleInstance): Term {
  const [name = "", ...steps] = traversal.steps;
  if (traversal.root === "var") return steps.reduce(select, variable(world, module, String(name)));
  if (traversal.root === "local") return steps.reduce(select, local(world, module, String(name)));
  if (traversal.root === "module") return moduleReference(world, traversal, module);
  if (traversal.root === "path") return pathValue(String(name), module);
  const { workspace } = world.estate.plan;
  if (traversal.root === "terraform" && name === "workspace" && workspace) return plain(workspace);
  if (traversal.root === "ephemeral") return gap([], Mark.gaveUp | Mark.sensitive);
  const { localBlock, rest } = resourceNamed(traversal);
  const declaration = world.configurationOf(module).resources.get(localBlock);
  return declaration ? rest.reduce(select, resource(world, { declaration, block: localBlock, module })) : giveUp();
}
