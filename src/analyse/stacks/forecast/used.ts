// Which outputs of other stacks a stack uses.

import { DeclaredDependencies } from "../../../language/dependencies/declared.ts";
import { Evaluator } from "../../../language/evaluate/evaluator.ts";
import { plannedObjects } from "../../../language/evaluate/plan-objects.ts";
import { output } from "../../../language/evaluate/resolve.ts";
import type { Term } from "../../../language/evaluate/term.ts";
import { ModuleTree } from "../../../language/module-tree.ts";
import { Walker } from "../../../language/walk.ts";
import { append, compareText, unique } from "../../../model/collections.ts";
import type { Path } from "../../../model/path.ts";
import type { Plan } from "../../../model/plan.ts";
import { childOf, isFields } from "../../../model/value.ts";
import type { Join } from "../join/join.ts";
import { argumentTerms, keyTerms } from "./terms.ts";
import type { UnitInputs } from "./unit-inputs.ts";
import { outputAttributesIn } from "./upstream-values.ts";

/** Those of the blocks that depend on these, and of all outputs and providers. */
function termsAfter(evaluator: Evaluator, blocks: Set<string>): Term[] {
  const { tree } = evaluator;
  const { root } = tree;
  const readers = [...new DeclaredDependencies(tree).all()].filter(([, before]) =>
    before.some((one) => blocks.has(one)),
  );
  const resources = readers.flatMap(([block]) => tree.byBlock.get(block) ?? []);
  const { providers, outputs, resources: declared, calls } = root.node.configuration;
  const settings = [...providers].flatMap(([provider, all]) =>
    Array.from(all, ([name, expression]) =>
      evaluator.evaluateSite(
        { role: "argument", name: [name], block: `provider.${provider}`, module: root.node, expression },
        root,
      ),
    ),
  );
  // A block without instances still reads what decides its keys.
  const repeated = [...declared.keys(), ...Array.from(calls.keys(), (name) => `module.${name}`)];
  return [
    ...resources.flatMap((one) => [
      ...argumentTerms(evaluator, one).values(),
      ...keyTerms(evaluator, one.module, one.localBlock).map(({ term }) => term),
    ]),
    ...repeated.flatMap((block) => keyTerms(evaluator, root, block).map(({ term }) => term)),
    ...Array.from(outputs.keys(), (name) => output(evaluator, root, name)),
    ...settings,
  ];
}

function pathsRead(plan: Plan, joins: Join[]): Map<Join, Path[]> {
  const paths = new Map<Join, Path[]>();
  const byData = new Map(joins.flatMap((join) => (join.data && !join.object ? [[join.data, join] as const] : [])));
  if (byData.size === 0) return paths;
  const tree = new ModuleTree(plan);
  const blocks = new Set(tree.resources.filter(({ instance }) => byData.has(instance)).map(({ block }) => block));
  const walker = new Walker(false, ({ resource }) => (byData.has(resource.instance) ? ["value"] : []));
  const terms = unique(termsAfter(new Evaluator(tree, plannedObjects()), blocks));
  for (const { resources, path } of terms.flatMap((term) => walker.walk(term).reaches)) {
    for (const join of resources.flatMap(({ instance }) => byData.get(instance) ?? []))
      if (path.length === 0 || outputAttributesIn(join).includes(String(path[0]))) append(paths, join, path.slice(1));
  }
  return paths;
}

export function outputsUsed(plan: Plan, joins: Join[], inputs: UnitInputs | undefined): Map<Join, string[]> {
  const paths = pathsRead(plan, joins);
  for (const { join, path } of inputs?.allReads() ?? []) append(paths, join, path);
  const namesIn = (join: Join): string[] => {
    const read = paths.get(join) ?? [];
    if (read.every((path) => path.length > 0)) return read.map(([name]) => String(name));
    const held = outputAttributesIn(join).map((attribute) => childOf(join.data?.after, attribute));
    const sides = [...held, join.upstream?.outputs.before, join.upstream?.outputs.after];
    return sides.flatMap((outputs) => (isFields(outputs) ? Object.keys(outputs) : []));
  };
  return new Map(
    joins.filter(({ upstream }) => upstream).map((join) => [join, unique(namesIn(join)).sort(compareText)]),
  );
}
