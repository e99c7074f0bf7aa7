import { addressSortKey } from "../model/address.ts";
import { compareText, uniqueBy } from "../model/collections.ts";
import type { Path } from "../model/path.ts";
import type { Plan } from "../model/plan.ts";

/* The CLIs write their lists in no fixed order. A Plan has one order, whichever file it comes from. */

export function sortInvocations(invocations: Plan["invocations"]): Plan["invocations"] {
  return sortByAddress(invocations, ({ trigger, event }) => `${trigger} ${event}`);
}

export function sortByAddress<Item extends { address: string }>(
  items: Item[],
  tieBreak: (item: Item) => string = () => "",
): Item[] {
  return items
    .map((item) => ({ item, key: addressSortKey(item.address) }))
    .sort((a, b) => compareText(a.key, b.key) || compareText(tieBreak(a.item), tieBreak(b.item)))
    .map(({ item }) => item);
}

/** Some are listed more than once. */
export function sortRelevant(attributes: { address: string; path: Path }[]): Plan["relevantAttributes"] {
  if (attributes.length === 0) return undefined;
  const distinct = uniqueBy(attributes, (entry) => JSON.stringify([entry.address, entry.path]));
  return sortByAddress(distinct, ({ path }) => JSON.stringify(path));
}
