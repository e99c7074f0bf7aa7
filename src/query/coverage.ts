// What an input covers. To find nothing in it proves something only about what it covers.

import type { Stack } from "../model/review.ts";
import { isChange } from "./actions.ts";
import { perStack } from "./lenses/blocks.ts";

/** Why an input does not cover something. */
export type Shortfall =
  | "trimmed"
  | "state"
  | "failed"
  | "cut-off"
  | "unsure"
  | "targeted"
  | "incomplete"
  | "no-configuration"
  | "references-only"
  | "part-of-source"
  | "unexplained"
  | "unlisted";

/** For each thing that a claim can rest on: why the input falls short of it, or undefined if it covers it. */
export interface Coverage {
  /** Every change that apply makes. */
  changes?: Shortfall;
  /** Every change that the configuration calls for, also beyond the targets. */
  configuration?: Shortfall;
  /** Every resource that exists, also those that do not change. */
  resources?: Shortfall;
  /** What depends on what. */
  dependencies?: Shortfall;
  /** Every change, and all that it follows from. */
  reasons?: Shortfall;
}

const BY_CONFIGURATION: Record<Stack["detail"]["configuration"], Shortfall | undefined> = {
  source: undefined,
  "partial-source": "part-of-source",
  references: "references-only",
  none: "no-configuration",
};

function changesShortfall({ instances, undecided, detail }: Stack): Shortfall | undefined {
  if (detail.trimmed) return "trimmed";
  if (detail.input === "state") return "state";
  if (detail.errored) return "failed";
  if (detail.gap) return "cut-off";
  return undecided?.length || instances.some(({ sure }) => sure === false) ? "unsure" : undefined;
}

function hasUnexplainedChange({ causes, instances }: Stack): boolean {
  return (
    causes.some(({ detail }) => detail.kind === "unexplained") ||
    instances.some((instance) => isChange(instance) && instance.causes.length === 0)
  );
}

export const coverageOf: (stack: Stack) => Coverage = perStack((stack) => {
  const { input, configuration, incomplete } = stack.detail;
  const changes = changesShortfall(stack);
  const dependencies = changes === "trimmed" || changes === "state" ? changes : BY_CONFIGURATION[configuration];
  const isUnlisted = input === "printed-plan" && configuration !== "source";
  return {
    changes,
    configuration: changes ?? (stack.targeting ? "targeted" : incomplete && "incomplete"),
    resources: changes === "state" ? undefined : (changes ?? (isUnlisted ? "unlisted" : undefined)),
    dependencies,
    reasons: changes ?? dependencies ?? (hasUnexplainedChange(stack) ? "unexplained" : undefined),
  };
});
