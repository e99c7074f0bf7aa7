import { unique } from "../../model/collections.ts";
import type { Finding } from "../../model/finding.ts";
import type { Link } from "../../model/link.ts";
import type { Path } from "../../model/path.ts";
import type { Stack } from "../../model/review.ts";
import { destroys } from "../../query/actions.ts";
import { isDestroyedBy } from "../../query/chain.ts";
import { indexOf } from "../../query/stack-index.ts";

const MAX_STEPS = 20;

/** A cause that only makes a read wait changes no value. */
function arrivesByValue({ detail: { links } }: Stack, cause: string, last: Link): boolean {
  let link: Link | undefined = last;
  for (let steps = 0; link && link.kind !== "wait" && steps < MAX_STEPS; steps++)
    link = links[link.back?.[cause] ?? -1];
  return link?.kind !== "wait";
}

/** The causes that change these attributes of an instance. */
export function causesInto(stack: Stack, position: number, paths: readonly Path[]): string[] {
  const arrivals = indexOf(stack)
    .linksInto(position)
    .flatMap((at) => stack.detail.links[at] ?? [])
    .filter(({ into }) => paths.some(([name]) => name === into[0]))
    .flatMap((link) => Object.keys(link.back ?? {}).map((cause) => ({ cause, link })));
  const byValue = arrivals.filter(({ cause, link }) => arrivesByValue(stack, cause, link));
  return unique((byValue.length > 0 ? byValue : arrivals).map(({ cause }) => cause));
}

/** Of a destroyed instance, only the causes that destroy it. */
function causesOfAction(stack: Stack, position: number): string[] {
  const { action = "", causes = [] } = stack.instances[position] ?? {};
  return destroys(action) ? causes.filter((id) => isDestroyedBy(stack, position, id)) : causes;
}

/** The causes of what a finding is about, or else of its instance, or else of the other party. */
export function causesOfFinding(stack: Stack, { detail }: Finding, positions: readonly number[]): string[] {
  const candidates = [
    () => positions.flatMap((at) => causesInto(stack, at, detail.paths ?? [])),
    () => positions.flatMap((at) => causesOfAction(stack, at)),
    () =>
      indexOf(stack)
        .atAddress(detail.other?.address ?? "")
        .flatMap((at) => causesOfAction(stack, at)),
  ];
  for (const find of candidates) {
    const causes = find();
    if (causes.length > 0) return unique(causes);
  }
  return [];
}
