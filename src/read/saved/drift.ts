import { sameValue } from "../../model/value.ts";
import type { ResourceChange } from "../instances.ts";
import type { PackedState } from "./state.ts";

/** Before Terraform 1.1 a saved plan lists no drift, but holds the state from before and after its refresh. */
export function driftBetween(previous: PackedState, refreshed: PackedState): ResourceChange[] {
  return previous.all().flatMap((old) => {
    if (old.identity.mode !== "managed" || old.identity.deposed) return [];
    const current = refreshed.find(old.identity);
    if (current && sameValue(old.values(), current.values())) return [];
    const change = {
      action: current ? "update" : "delete",
      before: old.values,
      after: () => current?.values() ?? null,
      sensitiveBefore: old.sensitive,
      sensitiveAfter: () => current?.sensitive() ?? [],
    };
    return [{ identity: old.identity, change, details: { replacePaths: [] } }];
  });
}
