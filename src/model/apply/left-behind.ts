import type { Finding } from "../finding.ts";
import type { Path } from "../path.ts";
import type { Evidence } from "../review-parts.ts";

/** An object that a targeted plan leaves out, and what it reads that the plan changes. */
export interface LeftOutRead {
  reader: string;
  into: Path;
  /** Through `replace_triggered_by`. */
  isTrigger: boolean;
  source: { address: string; action: string; path?: Path };
  evidence: Evidence;
}

/** `target-left-behind`, for a real plan and for a what-if alike. */
export function leftBehind({ reader, into, isTrigger, source, evidence }: LeftOutRead): Omit<Finding, "rule"> {
  const isGone = source.action === "replace" || source.action === "delete";
  return {
    address: reader,
    severity: isTrigger || isGone ? "danger" : "warning",
    detail: {
      evidence,
      variant: isTrigger ? "trigger" : "value",
      paths: isTrigger ? undefined : [into],
      other: { address: source.address, path: source.path },
    },
  };
}
