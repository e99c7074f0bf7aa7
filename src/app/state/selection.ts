import { useEffect } from "react";
import type { Client } from "../worker/client.ts";
import { currentView, navigate, setGroupsOpen, settleSelection, useChoices } from "./choices.ts";
import { useQuestion, useStack } from "./use-answer.ts";
import { NO_FILTERS } from "./view.ts";

/** When new filters hide the selection, the worst change that they let through takes its place. */
export function useSelectionWithinFilters(): void {
  const { client } = useStack();
  const { stack, filters } = useQuestion();
  const isRefiltered = useChoices((choices) => choices.isRefiltered);
  useEffect(() => {
    if (!isRefiltered) return;
    const { selection, cause } = currentView();
    const asking = new AbortController();
    client
      .ask((queries) => queries.selectionWithin(stack, filters, { selection, cause }))
      .then((within) => {
        const now = currentView();
        const isUntouched = now.selection === selection && now.cause === cause;
        if (!asking.signal.aborted)
          settleSelection(isUntouched ? within : { selection: now.selection, cause: now.cause });
      })
      // The panes ask about the same filters, and show the fault.
      .catch(() => undefined);
    return () => asking.abort();
  }, [client, stack, filters, isRefiltered]);
}

/** Selects an instance, and changes whatever would keep it out of sight: the filters, the lens and folded modules. */
export async function goTo(client: Client, instance: number): Promise<void> {
  const { stack = 0, lens, filters, whatIf } = currentView();
  const { folds, ...view } = await client.ask((queries) => queries.viewOn({ stack, lens, filters, whatIf }, instance));
  navigate({ lens: view.lens, filters: view.keepsFilters ? filters : NO_FILTERS, selection: instance, pane: "why" });
  setGroupsOpen(folds);
  useChoices.setState({ sought: instance });
}

/** Selects a cause, in the lens that draws it. */
export function goToCause(cause: string): void {
  const { lens } = currentView();
  navigate({ lens: lens === "source" ? lens : "causes", filters: NO_FILTERS, cause, pane: "why" });
}

/** Filters by a search, in a lens that draws this one of its matches. */
export async function showOnly(client: Client, text: string, match: number): Promise<void> {
  const { stack = 0, lens, filters: earlier, whatIf } = currentView();
  const filters = { ...earlier, text };
  const view = await client.ask((queries) => queries.viewOn({ stack, lens, filters, whatIf }, match));
  navigate({ lens: view.lens, filters: view.keepsFilters ? filters : { ...NO_FILTERS, text } });
  useChoices.setState({ isRefiltered: true });
}
