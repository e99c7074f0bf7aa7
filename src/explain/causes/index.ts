import { isPending, type ResourceInstance } from "../../language/module-tree.ts";
import { attributeRoots } from "../proof/stated.ts";
import { named, type Reason, rootReason } from "../reasons/reason.ts";
import type { Group } from "../reasons/root.ts";
import type { Tracing } from "../reasons/tracing.ts";
import { groupRoots } from "./grouping.ts";
import { mergeIntents } from "./intents.ts";
import { type FoundCause, mergeCauses } from "./merging.ts";
import { renamesIn } from "./pairing.ts";
import { mergeRenames } from "./renames.ts";
import { Spread } from "./spread.ts";
import { nameWrongVariableFile } from "./variable-file.ts";

export type { FoundCause };

function unexplained(resource: ResourceInstance): Reason {
  const fallback = named("unexplained", resource.block, resource.declaration?.place);
  return rootReason(resource, [], { origins: [], fallback }, "inferred");
}

/** Gives every change at least one cause. Where the plan shows none, the cause says so; `reasons` gains its root. */
export function findCauses(tracing: Tracing, reasons: Reason[]): FoundCause[] {
  const pending = tracing.tree.resources.filter(isPending);
  const isCause = ({ aside, start, into }: Reason): boolean =>
    !aside && (into.length > 0 || !/^(moved|imported)$/.test(start?.fallback.kind ?? ""));
  const addUnexplained = (explained: Iterable<Reason>): Reason[] => {
    const resources = new Set([...explained].filter(isCause).map((reason) => reason.to));
    const added = pending.filter((resource) => !resources.has(resource)).map(unexplained);
    for (const reason of added) reasons.push(reason);
    return added;
  };
  const follow = (): FoundCause[] => {
    attributeRoots(tracing, reasons);
    nameWrongVariableFile(
      tracing.tree,
      reasons.filter(({ start, aside }) => start && !aside),
    );
    const spread = new Spread(tracing.tree, reasons);
    const reach = (group: Group): FoundCause => ({ group, arrivals: spread.from(group.map((root) => root.reason)) });
    const apart = groupRoots(tracing, reasons).map(reach);
    const groups = mergeRenames(mergeIntents(tracing, mergeCauses(apart)), renamesIn(tracing));
    return groups.length < apart.length ? groups.map(reach) : apart;
  };
  addUnexplained(reasons);
  const causes = follow();
  // Guesses can lead in a circle that no cause enters.
  const stranded = addUnexplained(causes.flatMap(({ arrivals }) => [...arrivals.keys()]));
  return stranded.length > 0 ? follow() : causes;
}
