import { reachable, remember } from "../../model/collections.ts";
import type { Edge } from "./picture.ts";

/**
 * Drops each dependency that a longer path implies. They are dropped one at a time, so the cards of a cycle stay
 * connected.
 */
export function withoutImplied(edges: Edge[]): Edge[] {
  const targets = new Map<string, Set<string>>();
  const after = (card: string): Set<string> => remember(targets, card, () => new Set<string>());
  for (const { from, to } of edges) after(from).add(to);
  return edges.filter(({ from, to, style }) => {
    if (style !== "order" && style !== "before") return true;
    after(from).delete(to);
    if (reachable([from], after).has(to)) return false;
    after(from).add(to);
    return true;
  });
}
