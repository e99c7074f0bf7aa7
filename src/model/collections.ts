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

interface Store<Key, Item> {
  get(key: Key): Item | undefined;
  set(key: Key, item: Item): unknown;
}

/** The item under `key`, made on first use. */
export function remember<Key, Item>(store: Store<Key, Item>, key: Key, make: () => Item): Item {
  let item = store.get(key);
  if (item === undefined) {
    item = make();
    store.set(key, item);
  }
  return item;
}

export function lazy<Result>(make: () => Result): () => Result {
  let made: { result: Result } | undefined;
  return () => {
    made ??= { result: make() };
    return made.result;
  };
}

/** Gives an object a field that is worked out when it is first read. */
export function defineLazy<Holder, Key extends keyof Holder>(holder: Holder, key: Key, make: () => Holder[Key]): void {
  const plain = { enumerable: true, configurable: true };
  const set = (value: Holder[Key]): Holder[Key] =>
    Object.defineProperty(holder, key, { ...plain, writable: true, value })[key];
  Object.defineProperty(holder, key, { ...plain, set, get: () => set(make()) });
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
  return a < b ? -1 : Number(a > b);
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
