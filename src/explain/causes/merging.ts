import { groupBy, remember, unique } from "../../model/collections.ts";
import type { Reason } from "../reasons/reason.ts";
import type { Group } from "../reasons/root.ts";
import { Merger } from "./merger.ts";
import { type Arrival, forcesReplacement } from "./spread.ts";

export interface FoundCause {
  group: Group;
  arrivals: Map<Reason, Arrival>;
}

function merged(causes: FoundCause[], merger: Merger<FoundCause>): Group[] {
  return Array.from(
    groupBy(causes, (cause) => merger.find(cause)),
    ([keeper, all]) => [keeper, ...all.filter((cause) => cause !== keeper)].flatMap(({ group }) => group) as Group,
  );
}

/** Edits on one line read as one. So do edits that change the very same instances, if they are in one block or need each other. */
function joinEdits(causes: FoundCause[], merger: Merger<FoundCause>): void {
  const keepers = new Map<string, FoundCause>();
  const forces = ({ group }: FoundCause): number => Number(forcesReplacement(group[0].reason));
  for (const cause of causes.toSorted((a, b) => forces(b) - forces(a))) {
    const [{ naming, start }] = cause.group;
    const { step, isJoint } = start.attribution ?? {};
    if (!naming.line || !step || !("target" in step)) continue;
    const reached = unique(Array.from(cause.arrivals.keys(), ({ to }) => to.index)).sort((a, b) => a - b);
    const { target } = step;
    const where = target.kind === "block" ? `${target.module} ${target.block}` : JSON.stringify(target);
    for (const key of [naming.line, `${where} ${reached}`, ...(isJoint ? [`joint ${reached}`] : [])])
      merger.join(
        remember(keepers, key, () => cause),
        cause,
      );
  }
}

/** Groups the causes again, now that it is known what each one reaches. */
export function mergeCauses(causes: FoundCause[]): Group[] {
  const merger = new Merger<FoundCause>();
  joinEdits(causes, merger);
  return merged(causes, merger);
}
