// The errors that would end a plan. Only those that need no provider to find are known.

import { blocksByAddress } from "../language/edits/blocks.ts";
import { knownBool } from "../language/evaluate/access.ts";
import type { DeclaredBlock } from "../language/evaluate/declared-block.ts";
import type { Evaluator } from "../language/evaluate/evaluator.ts";
import { freeNames, traversalsIn } from "../language/evaluate/names.ts";
import { variable } from "../language/evaluate/resolve.ts";
import type { Term } from "../language/evaluate/term.ts";
import type { ModuleInstance, ModuleNode } from "../language/module-tree.ts";
import { blockOf, type InstanceKey, parseAddress, within } from "../model/address.ts";
import { type Block, blocksOf } from "../model/body.ts";
import { remember } from "../model/collections.ts";
import { expressionsOf, type ModuleConfiguration } from "../model/configuration.ts";
import type { Expression, Place } from "../model/expression.ts";
import { lineOf } from "../model/lines.ts";
import type { Failure } from "../model/prediction.ts";
import { referenceOf } from "../model/reference.ts";
import { doubtOf, isFailing } from "./given.ts";

export function failureAt(kind: Failure["kind"], address: string, place?: Place, name?: string): Failure {
  return { kind, address, name, line: place && lineOf(place) };
}

const conditionsIn = (blocks: Block[], type: string): Expression[] =>
  blocks.flatMap((block) => blocksOf(block, type)).flatMap(({ attributes }) => attributes.get("condition") ?? []);

const isFalse = (term: Term): boolean => knownBool(term) === false && !doubtOf(term);

function undeclaredIn(configuration: ModuleConfiguration): Failure[] {
  const { variables, locals, calls, resources } = configuration;
  const waits = [...resources.values(), ...calls.values()].flatMap(({ dependsOn }) => dependsOn);
  return [...expressionsOf(configuration), ...waits].flatMap((whole) =>
    traversalsIn([whole]).flatMap((traversal) => {
      const { kind, address, name } = referenceOf(traversal);
      const names = {
        variable: variables,
        local: locals,
        module: calls,
        resource: resources,
        action: undefined,
        context: undefined,
      }[kind];
      const isMissing =
        names?.has(kind === "resource" ? address : name) === false && freeNames(whole).includes(traversal.root);
      return isMissing ? [failureAt("undeclared", "", traversal.place, address)] : [];
    }),
  );
}

const undeclared = new WeakMap<Block[], Failure[]>();

/** What `terraform validate` would find in a module and in its call. */
export function writtenFailures({ address, configuration, call }: ModuleNode): Failure[] {
  const { variables, resources, calls, refactorings, blocks } = configuration;
  if (!configuration.fromSource) return [];
  const missing = [...variables].filter(([name, declared]) => call && !declared.default && !call.arguments.has(name));
  const unsupported = [...(call?.arguments ?? [])].filter(([name]) => !variables.has(name));
  const stillDeclared = refactorings.filter(({ kind, from = "", to }) => {
    const isDeclared = resources.has(from) || (from.startsWith("module.") && calls.has(from.slice("module.".length)));
    return kind !== "import" && isDeclared && !to?.startsWith(`${from}[`) && !!parseAddress(from);
  });
  const importsNothing = refactorings.filter(
    ({ kind, to = "" }) => kind === "import" && !to.startsWith("module.") && !resources.has(blockOf(to)),
  );
  return [
    ...importsNothing.map(({ to = "", place }) => failureAt("undeclared", address, place, blockOf(to))),
    ...remember(undeclared, blocks, () => undeclaredIn(configuration)).map((failure) => ({ ...failure, address })),
    ...missing.map(([name]) => failureAt("missing-argument", address, call?.place, name)),
    ...unsupported.map(([name, { place }]) => failureAt("unsupported-argument", address, place, name)),
    ...stillDeclared.map(({ from = "", place }) => failureAt("still-declared", within(address, from), place)),
  ];
}

/** A value that does not fit its variable's type, or its validation. */
export function variableFailures(evaluator: Evaluator, module: ModuleInstance, name: string): Failure[] {
  const { node } = module;
  const [block, address] = [
    blocksByAddress(node.configuration).get(`var.${name}`),
    within(node.address, `var.${name}`),
  ];
  if (isFailing(variable(evaluator, module, name)))
    return [failureAt("expression", address, node.call?.arguments.get(name)?.place ?? block?.place)];
  const site = { role: "default", name: ["var", name], module: node } as const;
  return conditionsIn(block ? [block] : [], "validation")
    .filter((expression) => isFalse(evaluator.evaluateSite({ ...site, expression }, module)))
    .map(({ place }) => failureAt("condition", address, place));
}

export function preconditionFailures(evaluator: Evaluator, declaredBlock: DeclaredBlock, key: InstanceKey): Failure[] {
  const { module, block } = declaredBlock;
  const written = blocksByAddress(module.node.configuration).get(block);
  return conditionsIn(written ? blocksOf(written, "lifecycle") : [], "precondition")
    .filter((expression) => isFalse(evaluator.evaluateIn(declaredBlock, key, "lifecycle", expression)))
    .map(({ place }) => failureAt("condition", within(module.node.address, block), place));
}
