import { type Address, blockOf, enclosingModules, parseAddress } from "../model/address.ts";
import type { Cause } from "../model/cause.ts";
import { append, groupBy, lazy, remember } from "../model/collections.ts";
import type { Stack } from "../model/review.ts";

/** Lookups over one stack. Numbers are positions in its lists, and each table is built on first use. */
interface StackIndex {
  /** The current object and any deposed ones. */
  atAddress(address: string): readonly number[];
  ofBlock(block: string): readonly number[];
  /** Those that have instances. */
  blocks(): Iterable<string>;
  ofCause(id: string): readonly number[];
  cause(id: string): Cause | undefined;
  blockOf(instance: number): string;
  addressOf(instance: number): Address;
  /** The address of the module instance around it that lies so many calls below the root. */
  moduleOf(instance: number, depth: number): string;
  linksInto(instance: number): readonly number[];
  linksOutOf(instance: number): readonly number[];
  /** The sources that the instance is part of. A walk that visits each source once stays linear. */
  sourcesWith(instance: number): readonly number[];
  linksFrom(source: number): readonly number[];
  /** The blocks that Terraform orders directly before this one. */
  dependenciesOf(block: string): readonly string[];
  dependentsOf(block: string): readonly string[];
}

const indexes = new WeakMap<Stack, StackIndex>();

export function indexOf(stack: Stack): StackIndex {
  return remember(indexes, stack, () => buildIndex(stack));
}

/** Reuses the tables for a copy of a stack that differs only in its findings or targeting. */
export function shareIndex(stack: Stack, copy: Stack): void {
  indexes.set(copy, indexOf(stack));
}

function lookup<Key, Item>(build: () => Map<Key, Item[]>): (key: Key) => readonly Item[] {
  const table = lazy(build);
  return (key) => table().get(key) ?? [];
}

function invert<From, To>(entries: Iterable<[From, readonly To[]]>): Map<To, From[]> {
  const inverse = new Map<To, From[]>();
  for (const [from, targets] of entries) for (const target of targets) append(inverse, target, from);
  return inverse;
}

function buildIndex({ instances, causes, dependencies, detail: { links, sources } }: Stack): StackIndex {
  const blocks = new Array<string | undefined>(instances.length);
  const blockNames = new Map<string, string>();
  const addresses = new Map<number, Address>();
  const modules: (string[] | undefined)[] = new Array(instances.length);
  const causesById = lazy(() => new Map(causes.map((cause) => [cause.id, cause])));
  const addressText = (instance: number): string => instances[instance]?.address ?? "";
  // All instances of a block share one string for it, which makes every later lookup by block cheap.
  const shared = (name: string): string => remember(blockNames, name, () => name);
  function block(instance: number): string {
    const name = blocks[instance] ?? shared(blockOf(addressText(instance)));
    blocks[instance] = name;
    return name;
  }
  const byBlock = lazy(() => groupBy(instances.keys(), block));
  const sourcesWith = lookup(() => invert(sources.map((source) => source.instances).entries()));
  const linksFrom = lookup(() => groupBy(links.keys(), (link) => links[link]?.source));
  return {
    atAddress: lookup(() => groupBy(instances.keys(), addressText)),
    ofBlock: lookup(byBlock),
    blocks: () => byBlock().keys(),
    ofCause: lookup(() => invert(instances.map((instance) => instance.causes).entries())),
    cause: (id) => causesById().get(id),
    blockOf: block,
    addressOf: (instance) =>
      remember(addresses, instance, () => parseAddress(addressText(instance)) ?? { modules: [] }),
    moduleOf(instance, depth) {
      modules[instance] ??= enclosingModules(addressText(instance)).map(shared);
      return modules[instance][depth - 1] ?? "";
    },
    linksInto: lookup(() => groupBy(links.keys(), (link) => links[link]?.to)),
    linksOutOf: (instance) => sourcesWith(instance).flatMap(linksFrom),
    sourcesWith,
    linksFrom,
    dependenciesOf: lookup(() => new Map(Object.entries(dependencies))),
    dependentsOf: lookup(() => invert(Object.entries(dependencies))),
  };
}
