import type { Instance, Stack } from "../../model/review.ts";
import { shownAction } from "../../query/actions.ts";
import type { Phrase } from "../answers.ts";
import { code, say } from "../phrase.ts";

const REASONS = new Map<string, Phrase>([
  ["replace_because_tainted", say`it is tainted`],
  ["replace_by_request", say`${code("-replace")} asks for it`],
  ["replace_because_cannot_update", say`the provider cannot update it in place`],
  ["replace_by_triggers", say`${code("replace_triggered_by")} fires`],
  ["delete_because_no_resource_config", say`its block is not in the configuration`],
  [
    "delete_because_wrong_repetition",
    say`its key does not fit how the block uses ${code("count")} or ${code("for_each")}`,
  ],
  ["delete_because_count_index", say`its index is beyond ${code("count")}`],
  ["delete_because_each_key", say`its key is not in ${code("for_each")}`],
  ["delete_because_no_module", say`its module instance is not in the configuration`],
  ["delete_because_no_move_target", say`it is moved to an address that has no block`],
  ["delete_because_enabled_false", say`${code("enabled")} is false`],
  ["read_because_config_unknown", say`one of its arguments is unknown`],
  ["read_because_dependency_pending", say`something that it depends on changes`],
  ["read_because_check_nested", say`it is in a ${code("check")} block`],
  ["forgot_because_lifecycle_destroy_in_state", say`the state records ${code("destroy = false")}`],
  ["forgot_because_lifecycle_destroy_in_config", say`its block sets ${code("destroy = false")}`],
]);

/** The plan's own `action_reason`, as a clause. */
export function reasonOf({ detail: { reason } }: Instance): Phrase | undefined {
  if (!reason) return undefined;
  return REASONS.get(reason) ?? say`the plan gives the reason ${code(reason)}`;
}

const MANNERS = new Map([
  ["create", "created"],
  ["update", "updated in place"],
  ["delete", "destroyed"],
  ["replace", "destroyed first, then created"],
  ["read", "read during apply"],
  ["forget", "dropped from the state, not destroyed"],
  ["create,forget", "created again, then the old object is dropped from the state, not destroyed"],
  ["forget,create", "the old object is dropped from the state, not destroyed, then a new one is created"],
  ["open", "opened for this run, and never stored"],
]);

function actionManner(stack: Stack, instance: Instance): Phrase {
  const { action, deposed, detail } = instance;
  if (action === "replace" && detail.createsFirst) return say`created first, then the old one is destroyed`;
  if (action === "delete" && deposed !== undefined) return say`deposed object ${code(deposed)} is destroyed`;
  if (action !== "no-op") {
    return say`${MANNERS.get(action.replaceAll(" ", "")) ?? "an action that this version of whyplan does not know"}`;
  }
  if (shownAction(instance) !== "no-op") return [];
  if (stack.detail.input === "state") return say`in the state${detail.tainted && ", tainted"}`;
  if (detail.drift) return say`${detail.drift.action === "delete" ? "deleted" : "changed"} outside ${toolName(stack)}`;
  if (!detail.unplanned) return say`no change`;
  if (stack.targeting?.leftOut.includes(instance.address)) return say`left out of this plan`;
  return /(?:^|\.)data\./.test(instance.address) ? say`read while planning` : say`in the state, but not in this plan`;
}

/** How the action is carried out: "destroyed first, then created". */
export function mannerOf(stack: Stack, instance: Instance): Phrase {
  const parts = [
    instance.imported ? say`imported` : [],
    instance.movedFrom === undefined ? [] : say`moved from ${code(instance.movedFrom)}`,
    actionManner(stack, instance),
  ];
  return parts.filter((part) => part.length > 0).flatMap((part, at) => (at === 0 ? part : say`, and ${part}`));
}

export function toolName(stack: Stack): string {
  return stack.detail.tool === "opentofu" ? "OpenTofu" : "Terraform";
}
