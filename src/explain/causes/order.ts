import { compareText, unique } from "../../model/collections.ts";
import type { FoundCause } from "./index.ts";

const HARM: Record<string, number> = { delete: 0, replace: 0, forget: 1, update: 2, create: 3, read: 4, "no-op": 5 };

/** Destroys first, then by how much they reach. */
export function mostDestructiveFirst(causes: FoundCause[]): FoundCause[] {
  const ranked = causes.map((cause) => {
    const harms = unique(Array.from(cause.arrivals.keys(), (reason) => reason.to)).map(
      ({ instance }) => HARM[instance.action] ?? 2,
    );
    const worst = harms.reduce((a, b) => Math.min(a, b));
    return { cause, worst, count: harms.filter((harm) => harm === worst).length, name: cause.group[0].naming.identity };
  });
  return ranked
    .sort((a, b) => a.worst - b.worst || b.count - a.count || compareText(a.name, b.name))
    .map(({ cause }) => cause);
}
