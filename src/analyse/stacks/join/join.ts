import type { StackRead } from "../../../model/forecast.ts";
import type { PlannedInstance } from "../../../model/plan.ts";
import type { Exported, ExportedObject, Member } from "../member.ts";

/** The stack that a read is of, or else the stacks that it could be of. */
export interface Match {
  upstream?: Member;
  evidence: StackRead["evidence"];
  candidates?: Member[];
}

/** One place where a stack reads another. */
export interface Join extends Match {
  /** The data source's address, or `dependency.NAME`. */
  name: string;
  /** Missing for a Terragrunt dependency. */
  data?: PlannedInstance;
  /** Set for a lookup. Any other join reads outputs. */
  object?: ExportedObject;
  isCycle?: boolean;
}

const MAX_CANDIDATES = 10;

export const exportedTo = ({ object, upstream }: Join): Exported | undefined => object ?? upstream?.outputs;

export function matchAmong(members: Member[], evidence: Match["evidence"]): Match {
  if (members.length > 1) return { evidence, candidates: members.slice(0, MAX_CANDIDATES) };
  return { evidence, upstream: members[0] };
}
