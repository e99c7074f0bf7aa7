// Which objects a destroy takes along. It is planned object by object, by the dependencies in the state.
import { modulePrefixOf } from "../../model/apply/operations.ts";
import { append, groupBy, reachable, remember } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../stack-index.ts";
import { configuredGraph, isData } from "./blocks.ts";

/** What the objects of one block depend on, when a destroy is planned. */
interface Needs {
  /** All that is upstream in the configuration. */
  configured: boolean;
  listed: readonly string[];
}

/** The objects of one block in one module instance. */
interface Cell {
  block: string;
  /** The module instance and the module call, each with a dot after it. */
  module: string;
  call: string;
  instances: number[];
}

interface TakenAlong {
  instances: Set<number>;
  /** For each block that is taken along, the one that takes it. */
  takenBy: Map<string, string>;
}

/** A destroy first refreshes what its options cover, which adds the configuration's dependencies to those objects. */
function needsOf(stack: Stack, block: string, isRefreshed: boolean): Needs {
  // The state records no dependencies for a data source.
  if (isData(block)) return { configured: false, listed: [] };
  const { appliedDependencies, storedDependencies, priorDependencies } = stack.detail.blocks[block] ?? {};
  const listed = stack.detail.hasAppliedDependencies ? appliedDependencies : (storedDependencies ?? priorDependencies);
  if (!listed) return { configured: true, listed: [] };
  const actions = indexOf(stack)
    .ofBlock(block)
    .map((at) => stack.instances[at]?.action);
  const isUnchanged = actions.every((action) => action === "no-op" || action === "create");
  if (isRefreshed && isUnchanged) return { configured: true, listed: [] };
  const isDeclared = stack.detail.mode === "destroy" || actions.some((action) => action !== "delete");
  return { configured: isRefreshed && isDeclared, listed };
}

/**
 * The objects that depend on the named ones, or with `upstream` those that they depend on, at any distance.
 * Between two blocks of one module, that holds only within a module instance.
 */
export function takenAlongByDestroy(
  stack: Stack,
  named: number[],
  upstream: boolean,
  isRefreshed: (block: string) => boolean,
  exists: (instance: number) => boolean,
): TakenAlong {
  const index = indexOf(stack);
  const graph = configuredGraph(stack);
  const needs = new Map(graph.blocks.map((block) => [block, needsOf(stack, block, isRefreshed(block))]));
  const calls = new Map(graph.blocks.map((block) => [block, modulePrefixOf(block)]));
  const listedBy = new Map<string, string[]>();
  for (const [block, { listed }] of needs) for (const other of listed) append(listedBy, other, block);

  const moduleOf = (at: number): string => modulePrefixOf(stack.instances[at]?.address ?? "");
  const cells = new Map<string, Map<string, Cell>>();
  const cellsOf = (block: string): Map<string, Cell> =>
    remember(cells, block, () => {
      const byModule = groupBy(index.ofBlock(block).filter(exists), moduleOf);
      return new Map(
        Array.from(byModule, ([module, instances]) => [
          module,
          { block, module, call: calls.get(block) ?? "", instances },
        ]),
      );
    });

  // Each walk through the configuration goes on from where those for the same module instance stopped.
  const walked = new Map<string, Set<string>>();
  function neighboursOf({ block, module, call }: Cell): string[] {
    const seen = remember(walked, module === call ? "" : module, () => new Set<string>());
    const next = (from: string): string[] =>
      (upstream ? graph.before(from) : graph.after(from)).filter((other) => !seen.has(other));
    const own = needs.get(block);
    const first = upstream && !own?.configured ? [] : next(block);
    const found = first.length > 0 ? [...reachable(first, next).keys()] : first;
    for (const other of found) seen.add(other);
    if (upstream) return [...found, ...(own?.listed ?? [])];
    return [...found.filter((other) => needs.get(other)?.configured), ...(listedBy.get(block) ?? [])];
  }

  const takenBy = new Map<string, string>();
  const takenWhole = new Set<string>();
  const instances = new Set<number>();
  function take(from: Cell): Cell[] {
    return neighboursOf(from).flatMap((block) => {
      if (takenWhole.has(block)) return [];
      const isSameModule = calls.get(block) === from.call;
      if (!isSameModule) takenWhole.add(block);
      const taken = isSameModule ? [cellsOf(block).get(from.module) ?? []].flat() : [...cellsOf(block).values()];
      if (taken.length > 0) remember(takenBy, block, () => from.block);
      for (const cell of taken) for (const at of cell.instances) instances.add(at);
      return taken;
    });
  }

  reachable(
    named.filter(exists).flatMap((at) => cellsOf(index.blockOf(at)).get(moduleOf(at)) ?? []),
    take,
  );
  return { instances, takenBy };
}
