import type { PlannedInstance } from "../model/plan.ts";
import { isFields, type Value } from "../model/value.ts";

/** The attributes that hold another stack's outputs, by the type of the data source. */
const OUTPUT_ATTRIBUTES = new Map([
  ["terraform_remote_state", ["outputs"]],
  ["tfe_outputs", ["values", "nonsensitive_values"]],
]);

export const outputAttributesOf = (type: string): string[] => OUTPUT_ATTRIBUTES.get(type) ?? [];

/** The `config` of a `terraform_remote_state` says where a state is and how to get at it, so no Review holds it. */
export function withoutBackendSettings({ type }: PlannedInstance, values: Value): Value {
  if (type !== "terraform_remote_state" || !isFields(values)) return values;
  const { config: _, ...rest } = values;
  return rest;
}
