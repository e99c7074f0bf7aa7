// The expressions that decide what becomes of an instance, a block or a variable.

import { shapeOf } from "../../../language/evaluate/access.ts";
import type { Evaluator } from "../../../language/evaluate/evaluator.ts";
import { output, variable } from "../../../language/evaluate/resolve.ts";
import type { Term } from "../../../language/evaluate/term.ts";
import type { ModuleInstance, ResourceInstance } from "../../../language/module-tree.ts";
import type { InstanceKey } from "../../../model/address.ts";
import { ignoredPart } from "../../../model/configuration.ts";
import { isFields } from "../../../model/value.ts";

export function argumentTerms(evaluator: Evaluator, resource: ResourceInstance): Map<string, Term> {
  const { declaration } = resource;
  const entries = [...(declaration?.arguments.keys() ?? [])].flatMap((name) => {
    const term = ignoredPart(declaration, [name]) !== "all" && evaluator.argument(resource, name);
    return term ? [[name, term] as const] : [];
  });
  return new Map(entries);
}

/** What decides the keys of a block, and those of each module call around it. */
export function keyTerms(
  evaluator: Evaluator,
  module: ModuleInstance,
  block: string,
  key?: InstanceKey,
): { term: Term; key: InstanceKey }[] {
  const declared = evaluator.blockAt(module, block);
  const whole = declared && evaluator.repetition(declared);
  const own = whole ? [{ term: whole.known && !isFields(whole.value) ? whole : shapeOf(whole), key }] : [];
  return module.parent ? [...keyTerms(evaluator, module.parent, `module.${module.name}`, module.key), ...own] : own;
}

/** For a block, module call, variable or output by its address without keys, in each instance of its module. */
export function termsOfBlock(evaluator: Evaluator, address: string): Term[] {
  const [, outer = "", block = ""] = /^((?:module\.[^.]+\.)*?)((?:data\.)?[^.]+\.[^.]+)$/.exec(address) ?? [];
  const modules = [...evaluator.tree.modules.values()].filter(({ node }) => node.address === outer.slice(0, -1));
  const [kind, name = ""] = block.split(".");
  return modules.flatMap((module) => {
    if (kind === "var") return [variable(evaluator, module, name)];
    if (kind === "output") return [output(evaluator, module, name)];
    return keyTerms(evaluator, module, block).map(({ term }) => term);
  });
}

export function conditionTerms(evaluator: Evaluator, resource: ResourceInstance): Term[] {
  const declared = evaluator.blockAt(resource.module, resource.localBlock);
  const conditions = resource.declaration?.conditions ?? [];
  return declared
    ? conditions.map((one) => evaluator.evaluateIn(declared, resource.instance.key, "condition", one))
    : [];
}
