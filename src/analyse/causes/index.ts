import { isPending, type Subject } from "../estate.ts";
import { named, type Reason, rootReason } from "../trace/reason.ts";
import type { Tracing } from "../trace/tracing.ts";
import { type Group, groupRoots } from "./grouping.ts";
import { type Arrival, Spread } from "./spread.ts";

export interface FoundCause {
  group: Group;
  arrivals: Map<Reason, Arrival>;
}

function unexplained(subject: Subject): Reason {
  const fallback = named("unexplained", subject.block, subject.declaration?.place);
  return rootReason(subject, [], { origins: [], fallback }, "inferred");
}

/** Gives every change at least one cause. Where the plan shows none, the cause says so; `reasons` gains its root. */
export function findCauses(tracing: Tracing, reasons: Reason[]): FoundCause[] {
  const pending = tracing.estate.subjects.filter(isPending);
  const isCause = ({ aside, start }: Reason): boolean =>
    !aside && !/^(moved|imported)$/.test(start?.fallback.kind ?? "");
  const addUnexplained = (explained: Iterable<Reason>): Reason[] => {
    const subjects = new Set([...explained].filter(isCause).map((reason) => reason.to));
    const added = pending.filter((subject) => !subjects.has(subject)).map(unexplained);
    for (const reason of added) reasons.push(reason);
    return added;
  };
  const follow = (groups: Group[]): FoundCause[] => {
    const spread = new Spread(tracing.estate, reasons);
    return groups.map((group) => ({ group, arrivals: spread.from(group.map((root) => root.reason)) }));
  };
  addUnexplained(reasons);
  const causes = follow(groupRoots(tracing, reasons));
  // Guesses can lead in a circle that no cause enters.
  const stranded = addUnexplained(causes.flatMap(({ arrivals }) => [...arrivals.keys()]));
  return stranded.length > 0 ? follow(groupRoots(tracing, reasons)) : causes;
}
