import type { Cause } from "../model/cause.ts";
import { reachable } from "../model/collections.ts";
import type { Link } from "../model/link.ts";
import type { Stack } from "../model/review.ts";
import { EvidenceSchema } from "../model/review-parts.ts";
import { indexOf } from "./stack-index.ts";

/** Whether the link is enough for the action, and not just one more attribute that changes with it. */
export function decides(link: Link): boolean {
  return link.forces === true || link.kind === "trigger" || link.kind === "wait" || link.into.length === 0;
}

/** Lower ranks first: what decides the action, then the strongest evidence, then a known value before an unknown. */
function weight(link: Link): number {
  return (decides(link) ? 0 : 8) + 2 * EvidenceSchema.options.indexOf(link.evidence) + Number(link.kind === "unknown");
}

/** For each cause that reaches the instance, the link that explains it best. The deciding cause comes first. */
export function lastLinks(stack: Stack, instance: number): Map<string, number> {
  const weighed = indexOf(stack)
    .linksInto(instance)
    .flatMap((position) => {
      const link = stack.detail.links[position];
      return link?.back ? [{ position, weight: weight(link), causes: Object.keys(link.back) }] : [];
    });
  const last = new Map<string, number>();
  for (const { position, causes } of weighed.sort((a, b) => a.weight - b.weight)) {
    for (const cause of causes) if (!last.has(cause)) last.set(cause, position);
  }
  return last;
}

/** The links from where the cause starts up to `last`. A Review from elsewhere may loop, so no link is taken twice. */
export function chainTo(stack: Stack, last: number, cause: string): number[] {
  const chain = new Set<number>();
  let at: number | undefined = last;
  while (at !== undefined && stack.detail.links[at] && !chain.has(at)) {
    chain.add(at);
    at = stack.detail.links[at]?.back?.[cause];
  }
  return [...chain].reverse();
}

/** A move or an import comes with an action, but is never the reason for it. */
export function changesOnlyState(cause: Cause | undefined): boolean {
  return cause?.detail.kind === "moved" || cause?.detail.kind === "imported";
}

/** Whether this cause, and not only another beside it, is a reason that the instance is destroyed. */
export function isDestroyedBy(stack: Stack, instance: number, cause: string): boolean {
  if (stack.instances[instance]?.causes.length === 1) return true;
  if (changesOnlyState(indexOf(stack).cause(cause))) return false;
  const deciding = indexOf(stack)
    .linksInto(instance)
    .flatMap((position) => stack.detail.links[position] ?? [])
    .filter((link) => link.back && decides(link));
  return deciding.length === 0 || deciding.some((link) => link.back?.[cause] !== undefined);
}

/** The step of one walk from cause to effect. It follows each source only once, so the walk stays linear. */
export function readersAlong(stack: Stack, follows: (link: Link) => boolean): (from: number) => Iterable<number> {
  const index = indexOf(stack);
  const visited = new Set<number>();
  return function* (from) {
    for (const source of index.sourcesWith(from)) {
      if (visited.has(source)) continue;
      visited.add(source);
      for (const position of index.linksFrom(source)) {
        const link = stack.detail.links[position];
        if (link && follows(link)) yield link.to;
      }
    }
  };
}

/** The instances that change because this one does, directly or not. */
export function effectsOf(stack: Stack, instance: number): number[] {
  const causes = new Set(stack.instances[instance]?.causes);
  const next = readersAlong(stack, ({ back }) => !!back && Object.keys(back).some((cause) => causes.has(cause)));
  return [...reachable([instance], next).keys()].slice(1).sort((a, b) => a - b);
}
