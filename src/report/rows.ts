import { formatAddress, formatKey, type ModuleStep } from "../model/address.ts";
import { compareText, groupBy, sumOf } from "../model/collections.ts";
import type { Stack } from "../model/review.ts";
import { actionRank, isChange, shownAction } from "../query/actions.ts";
import { indexOf } from "../query/stack-index.ts";
import type { Counts, Row } from "./answers.ts";

const KEYED_MODULE = /^(?:module\.[^.[]+\.)*module\.[^.[]+\[/;

/** Folds instances by block and action, the most destructive first. */
export function rowsOf(stack: Stack, instances: Iterable<number>): Row[] {
  const index = indexOf(stack);
  const byAction = groupBy(instances, (position) => {
    const instance = stack.instances[position];
    return instance ? shownAction(instance) : "";
  });
  byAction.delete("");
  return [...byAction]
    .sort(([a], [b]) => byDestruction(a, b))
    .flatMap(([action, members]) => {
      const byBlock = groupBy(members, (position) =>
        stack.instances[position]?.deposed === undefined ? index.blockOf(position) : position,
      );
      return [...byBlock.values()].map((folded) => rowOf(stack, action, folded));
    });
}

function byDestruction(a: string, b: string): number {
  return actionRank(a) - actionRank(b) || compareText(a, b);
}

export function rowOf(stack: Stack, action: string, instances: number[]): Row {
  const index = indexOf(stack);
  const first = instances[0] ?? 0;
  const { address = "", deposed } = stack.instances[first] ?? {};
  const suffix = deposed === undefined ? "" : ` (deposed ${deposed})`;
  // Most addresses have no keyed module, and parsing 10,000 of them would take most of the overview's time.
  const parts = (instances.length > 1 ? index.blockOf(first) : address).split(".");
  const inner = parts.findIndex((part, at) => at % 2 === 0 && part !== "module");
  const calls = parts.slice(0, inner).filter((_, at) => at % 2 === 1);
  if (!KEYED_MODULE.test(address)) {
    return { modules: calls, label: parts.slice(inner).join(".") + suffix, action, instances };
  }
  const { modules, resource } = index.addressOf(first);
  const moduleName = ({ name, key }: ModuleStep, depth: number): string =>
    key !== undefined && instances.every((other) => index.addressOf(other).modules[depth]?.key === key)
      ? name + formatKey(key)
      : name;
  const key = instances.length > 1 ? undefined : resource?.key;
  const label = resource ? formatAddress({ modules: [], resource: { ...resource, key } }) : address;
  return { modules: modules.map(moduleName), label: label + suffix, action, instances };
}

/** The row as an address that a command line takes. */
export function rowAddress({ modules, label }: Row): string {
  return [...modules.map((name) => `module.${name}`), label].join(".");
}

/** Counts each changed instance once. */
export function countsOf(stack: Stack, instances: Iterable<number>): Counts {
  const counts = new Map<string, number>();
  for (const position of instances) {
    const instance = stack.instances[position];
    if (!instance || !isChange(instance)) continue;
    const action = shownAction(instance);
    counts.set(action, (counts.get(action) ?? 0) + 1);
  }
  return [...counts].sort(([a], [b]) => byDestruction(a, b)).map(([action, count]) => ({ action, count }));
}

export function oneForEachInstance(stack: Stack, row: Row): Row[] {
  return row.instances.map((at) => ({
    ...row,
    modules: [],
    label: stack.instances[at]?.address ?? "",
    instances: [at],
  }));
}

export function sumCounts(all: Counts[]): Counts {
  return [...groupBy(all.flat(), ({ action }) => action)]
    .map(([action, parts]) => ({ action, count: sumOf(parts, ({ count }) => count) }))
    .sort((a, b) => actionRank(a.action) - actionRank(b.action));
}
