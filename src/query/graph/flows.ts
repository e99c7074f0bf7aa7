import { groupBy } from "../../model/collections.ts";
import type { Link } from "../../model/link.ts";
import type { Stack } from "../../model/review.ts";
import type { Folded } from "./fold.ts";

/** The links that an edge stands for, those of one attribute of one block together. The deciding ones come first. */
export function linksAlong(stack: Stack, { scene, cardAt, cardOfCause }: Folded, from: string, to: string): Link[] {
  const { links, sources } = stack.detail;
  const instancesOn = (card: string): Set<number> =>
    new Set(scene.subjects.flatMap(({ instance }, subject) => (cardAt(subject) === card ? [instance] : [])));
  const [starts, ends] = [instancesOn(from), instancesOn(to)];
  const causes = [...cardOfCause].flatMap(([cause, card]) => (card === from ? [cause] : []));
  const leaves = sources.map(({ instances }) => instances.some((instance) => starts.has(instance)));
  const along = links.filter(
    ({ to, source = -1, back }) => ends.has(to) && (leaves[source] || causes.some((cause) => back?.[cause] === -1)),
  );
  const alike = groupBy(along, ({ kind, into, source = -1, route }) =>
    JSON.stringify([kind, into, sources[source]?.path, route]),
  );
  const weight = ({ forces, back }: Link): number => 2 * Number(forces ?? false) + Number(back !== undefined);
  return [...alike.values()].map(([link]) => link as Link).sort((a, b) => weight(b) - weight(a));
}
