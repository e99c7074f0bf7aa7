import type { Instance, Stack } from "../../model/review.ts";
import { actionRank, shownAction } from "../../query/actions.ts";
import { matching } from "../../query/search.ts";
import { NO_FILTERS } from "../state/view.ts";
import type { ViewFilters } from "./protocol.ts";

const MOST_HITS = 40;

export interface Hits {
  total: number;
  /** The first few: the closest match first, and then the most destructive. */
  hits: { instance: number; action: string }[];
}

export function passing(stack: Stack, filters: ViewFilters): Set<number> {
  const hasCause = (index: number): boolean => filters.causes.some((id) => stack.instances[index]?.causes.includes(id));
  return new Set(matching(stack, filters).filter((index) => filters.causes.length === 0 || hasCause(index)));
}

/** Lower is closer: the address itself, an instance of it, the same inside a module, part of an address, a value. */
function distance(address: string, typed: string): number {
  if (address === typed) return 0;
  const [name, needle] = [address.toLowerCase(), typed.toLowerCase()];
  if (!name.includes(needle)) return 5;
  if (name === needle) return 1;
  if (name.startsWith(`${needle}[`)) return 2;
  return name.endsWith(`.${needle}`) || name.includes(`.${needle}[`) ? 3 : 4;
}

export function search(stack: Stack, text: string): Hits {
  const found = matching(stack, { ...NO_FILTERS, text }).map((index) => {
    const instance = stack.instances[index] as Instance;
    return { instance: index, action: shownAction(instance), distance: distance(instance.address, text.trim()) };
  });
  found.sort((a, b) => a.distance - b.distance || actionRank(a.action) - actionRank(b.action));
  return { total: found.length, hits: found.slice(0, MOST_HITS) };
}
