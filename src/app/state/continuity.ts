// Carries the reader's view over to the same plans, once they are worked out from other inputs.

import { unique } from "../../model/collections.ts";
import type { Checklist } from "../../query/ticks.ts";
import type { Summary } from "../worker/protocol.ts";
import type { Arrived } from "../worker/review.worker.ts";
import { openingView, type View, viewFromParameters, viewToParameters } from "./view.ts";

/** A cause gets another id once it is proved, so it is found again by what it changes. */
function causesNow(id: string, before: Checklist | undefined, now: Checklist | undefined): string[] {
  if (!before || !now || now.causes.has(id) || !before.causes.has(id)) return [id];
  const addresses = before.causes.get(id)?.map((position) => before.changes.get(position)?.on.address ?? "") ?? [];
  return addresses.flatMap((address) => now.changes.get(now.positions.get(address) ?? -1)?.causes ?? []).slice(0, 1);
}

export function translator(
  old: Summary,
  oldLists: Checklist[],
  { summary, checklists, keptKeys }: Arrived,
): (view: View) => View {
  return (view) => {
    const key = old.inputs?.stacks[view.stack ?? -1]?.key;
    const stack = key === undefined ? -1 : keptKeys.indexOf(key);
    if (stack < 0) return openingView(summary, summary.stacks.length === 1 ? 0 : undefined);
    const renamed = (id: string): string[] => causesNow(id, oldLists[view.stack ?? -1], checklists[stack]);
    const filters = { ...view.filters, causes: unique(view.filters.causes.flatMap(renamed)) };
    const parameters = viewToParameters({ ...view, filters, cause: view.cause && renamed(view.cause)[0] }, old);
    parameters.set("stack", String(stack));
    return viewFromParameters(parameters, summary);
  };
}
