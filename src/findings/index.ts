import { skipsPulledIn } from "../model/apply/skipped.ts";
import { type Finding, RULES, type Rule, SeveritySchema } from "../model/finding.ts";
import type { Stack } from "../model/review.ts";
import { accessWidened, hidesAPolicy } from "./access-widened.ts";
import { alwaysChanges } from "./always-changes.ts";
import { applyCycle } from "./apply-cycle.ts";
import { behindBase } from "./behind-base.ts";
import { mayHideClaim } from "./conflicts/claims.ts";
import { cosmetic } from "./cosmetic.ts";
import { deferredCascade } from "./deferred-cascade.ts";
import { destroyInUse } from "./destroy-in-use.ts";
import { destroyUndoesCreate } from "./destroy-undoes-create.ts";
import { driftReverted } from "./drift-reverted.ts";
import { indexShift } from "./index-shift.ts";
import type { Check, Inspection } from "./inspection.ts";
import { leftWithout } from "./left-without.ts";
import { missingMoved } from "./missing-moved.ts";
import { nameClash } from "./name-clash.ts";
import { hidesProviderSettings, providerUnknown } from "./provider-unknown.ts";
import { readOwnResource } from "./read-own-resource.ts";
import { replacedParent } from "./replaced-parent.ts";
import { staleComputed } from "./stale-computed.ts";
import { statefulDestroy } from "./stateful-destroy.ts";
import { targetLeftBehind } from "./target-left-behind.ts";
import { targetSkipped } from "./target-skipped.ts";
import { twoOwners, withoutFalseDrift } from "./two-owners.ts";
import { unknownDefaultTags } from "./unknown-default-tags.ts";
import { unknownKeys } from "./unknown-keys.ts";
import { writeOnlyUnsent } from "./write-only-unsent.ts";

export { Inspection } from "./inspection.ts";

const CHECKS: Record<Rule, Check> = {
  "access-widened": accessWidened,
  "always-changes": alwaysChanges,
  "apply-cycle": applyCycle,
  "behind-base": behindBase,
  cosmetic,
  "deferred-cascade": deferredCascade,
  "destroy-in-use": destroyInUse,
  "destroy-undoes-create": destroyUndoesCreate,
  "drift-reverted": driftReverted,
  "index-shift": indexShift,
  "left-without": leftWithout,
  "missing-moved": missingMoved,
  // Only the team's settings raise it, once the Review is made.
  protected: () => [],
  "name-clash": nameClash,
  "provider-unknown": providerUnknown,
  "read-own-resource": readOwnResource,
  "replaced-parent": replacedParent,
  "stale-computed": staleComputed,
  "stateful-destroy": statefulDestroy,
  "target-left-behind": targetLeftBehind,
  "target-skipped": targetSkipped,
  "two-owners": twoOwners,
  "unknown-default-tags": unknownDefaultTags,
  "unknown-keys": unknownKeys,
  "write-only-unsent": writeOnlyUnsent,
  // Raised when the stacks of a review are joined.
  "upstream-changes": () => [],
};

const rank = ({ severity }: Finding): number => SeveritySchema.options.indexOf(severity);

/** Drops the findings that only repeat a graver one, or describe an apply that it says will fail. */
function withoutEchoes(findings: Finding[]): Finding[] {
  const at = (rule: Rule): Set<string> => new Set(findings.flatMap((one) => (one.rule === rule ? one.address : [])));
  const untagged = at("unknown-default-tags");
  const contested = findings.flatMap(({ rule, detail }) => (rule === "two-owners" && detail.other?.address) || []);
  const told = new Set([...at("destroy-in-use"), ...contested]);
  return findings.filter(({ rule, address, detail }) =>
    rule === "always-changes"
      ? !untagged.has(address) || detail.paths?.some(([name]) => name !== "tags_all" && name !== "tags")
      : rule !== "left-without" || !told.has(detail.other?.address ?? ""),
  );
}

/** The worst first, and for each rule only the worst at each address. */
export function findingsOf(inspection: Inspection): Finding[] {
  if (inspection.tree.pendingBlocks.size === 0) return [];
  const all = RULES.flatMap((rule) => CHECKS[rule](inspection).map((raised) => ({ rule, ...raised })));
  const seen = new Set<string>();
  return withoutFalseDrift(withoutEchoes(all))
    .sort((a, b) => rank(a) - rank(b))
    .filter(({ rule, address }) => seen.size < seen.add(`${rule} ${address}`).size);
}

/** The rules that could apply to this plan, and that need more than the input holds. */
export function uncheckedRules(inspection: Inspection, configuration: Stack["detail"]["configuration"]): Rule[] {
  const { tree, targeting } = inspection;
  const any = (...actions: string[]): boolean => inspection.planned(...actions).length > 0;
  const [lacksSource, lacksAll] = [configuration !== "source", configuration === "none"];
  const isPrinted = tree.plan.input === "printed-plan";
  // Even with its source, a printed plan hides the values of what does not change.
  const lacksValues = lacksSource || isPrinted;
  const hasData = (action: string): boolean =>
    tree.resources.some(({ instance }) => instance.mode === "data" && instance.action === action);
  // Nothing in these forms says whether the plan was targeted.
  const mayBeTargeted =
    !targeting && (isPrinted ? !tree.plan.listsRefreshed : tree.plan.input === "plan-json" && !tree.plan.complete);
  const unchecked: Partial<Record<Rule, boolean>> = {
    "access-widened": lacksSource && hidesAPolicy(inspection),
    "always-changes": lacksValues && any("create", "update", "replace"),
    "apply-cycle": tree.plan.input !== "saved-plan" && any("delete") && any("replace"),
    "unknown-keys": lacksSource && tree.plan.errored,
    "two-owners": (lacksSource && mayHideClaim(inspection)) || (isPrinted && any("create", "update")),
    "provider-unknown": lacksSource && any("replace") && (isPrinted || hidesProviderSettings(inspection)),
    "name-clash": isPrinted && inspection.planned("replace").some(({ instance }) => instance.createsFirst),
    // A printed plan shows only the drift that another resource reads.
    "drift-reverted": isPrinted && any("update", "replace"),
    "missing-moved": isPrinted && lacksAll && any("delete") && any("create"),
    "stale-computed": lacksValues && any("update"),
    "destroy-undoes-create": isPrinted && any("replace"),
    "replaced-parent": (lacksAll || isPrinted) && any("replace"),
    "deferred-cascade": lacksValues && any("update", "replace") && hasData("read"),
    cosmetic: isPrinted && any("replace"),
    "read-own-resource": (lacksSource && tree.plan.errored) || (lacksAll && hasData("no-op")) || isPrinted,
    "target-left-behind": (lacksValues && !!targeting) || (isPrinted && mayBeTargeted),
    "target-skipped":
      (!!targeting?.detail.inferred || (mayBeTargeted && (isPrinted || any("no-op")))) && skipsPulledIn(tree.plan),
  };
  return tree.pendingBlocks.size > 0 ? RULES.filter((rule) => unchecked[rule]) : [];
}
