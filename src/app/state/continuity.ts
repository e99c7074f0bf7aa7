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

type Shown = Pick<Arrived, "summary" | "checklists">;

/** From a real plan to a prediction of it, or back. The other stacks stay as they are. */
export function withinStack(stack: number, old: Shown, now: Shown): (view: View) => View {
  // Back goes through every translation, so each holds on to no more than it needs.
  const [before, after] = [old.summary, now.summary];
  const [oldList, list] = [old.checklists[stack], now.checklists[stack]];
  const ids = new Map(Array.from(oldList?.causes.keys() ?? [], (id) => [id, causesNow(id, oldList, list)]));
  return (view) => {
    if (view.stack !== stack) return view;
    const renamed = (id: string): string[] => ids.get(id) ?? [id];
    const causes = unique(view.filters.causes.flatMap(renamed));
    const parameters = viewToParameters({ ...view, cause: view.cause && renamed(view.cause)[0] }, before);
    // The graph keeps its cards in place only while its question is the very same.
    const filters = String(causes) === String(view.filters.causes) ? view.filters : { ...view.filters, causes };
    return { ...viewFromParameters(parameters, after), filters, whatIf: view.whatIf };
  };
}
