export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}

/** How often each key occurs. */
export function tally<Key>(keys: Iterable<Key>): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

interface Store<Key, Item> {
  get(key: Key): Item | undefined;
  set(key: Key, item: Item): unknown;
}

/** The item under `key`, made on first use. */
export function remember<Key, Item>(store: Store<Key, Item>, key: Key, make: (key: Key) => Item): Item {
  let item = store.get(key);
  if (item === undefined) {
    item = make(key);
    store.set(key, item);
  }
  return item;
}

export interface MadeFrom<Item> {
  inputs: readonly unknown[];
  item: Item;
}

/** The same, but the item is made again if one of `inputs` is not what it was made from. */
export function rememberWhile<Key, Item>(
  store: Store<Key, MadeFrom<Item>>,
  key: Key,
  inputs: readonly unknown[],
  make: () => Item,
): Item {
  const known = store.get(key);
  if (known && sameItems(known.inputs, inputs)) return known.item;
  const item = make();
  store.set(key, { inputs, item });
  return item;
}

export function lazy<Result>(make: () => Result): () => Result {
  let made: { result: Result } | undefined;
  return () => {
    made ??= { result: make() };
    return made.result;
  };
}

/** Gives a function that adds a field which is worked out when it is first read. All holders share one getter. */
export function lazyField<Holder extends object, Key extends keyof Holder>(
  key: Key,
): (holder: Holder, make: () => Holder[Key]) => void {
  const makers = new WeakMap<Holder, () => Holder[Key]>();
  const plain = { enumerable: true, configurable: true };
  function set(this: Holder, value: unknown): unknown {
    return Object.defineProperty(this, key, { ...plain, writable: true, value })[key];
  }
  function get(this: Holder): unknown {
    return set.call(this, makers.get(this)?.());
  }
  const accessor = { ...plain, get, set };
  return (holder, make) => void makers.set(Object.defineProperty(holder, key, accessor), make);
}

const RECENT_RESULTS = 12;

/** Keeps the latest few results of a function, by the JSON of its arguments. */
export function recent<Arguments extends unknown[], Result>(
  work: (...given: Arguments) => Result,
): (...given: Arguments) => Result {
  const results = new Map<string, Result>();
  return (...given) => {
    const result = remember(results, JSON.stringify(given), () => work(...given));
    if (results.size > RECENT_RESULTS) results.delete(results.keys().next().value ?? "");
    return result;
  };
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** Keeps the last item of each key, at the position of that key's first item. */
export function uniqueBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown = JSON.stringify): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** Compares by code unit, so that the order does not depend on the machine's locale. */
export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

export function sortedRecord<Item>(entries: Iterable<[string, Item]>): Record<string, Item> {
  return Object.fromEntries([...entries].sort(([a], [b]) => compareText(a, b)));
}

/** The starts and all that can be reached from them, each with the item it was first reached from. */
export function reachable<Item>(
  starts: Iterable<Item>,
  next: (item: Item) => Iterable<Item>,
): Map<Item, Item | undefined> {
  const reached = new Map<Item, Item | undefined>();
  for (const start of starts) reached.set(start, undefined);
  for (const item of reached.keys()) {
    for (const other of next(item)) if (!reached.has(other)) reached.set(other, item);
  }
  return reached;
}

/** The same items in the same order, by identity. */
export function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, at) => item === b[at]);
}

/** For plain data. The order of keys counts. */
export function sameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
