import type { Path } from "../model/path.ts";
import type { Plan } from "../model/plan.ts";
import { sortByAddress } from "./instances.ts";

/** The CLIs list these in no fixed order, and some more than once. */
export function sortRelevant(attributes: { address: string; path: Path }[]): Plan["relevantAttributes"] {
  if (attributes.length === 0) return undefined;
  const distinct = new Map(attributes.map((entry) => [JSON.stringify([entry.address, entry.path]), entry]));
  return sortByAddress([...distinct.values()], ({ path }) => JSON.stringify(path));
}
