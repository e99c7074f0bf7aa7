import { useEffect } from "react";
import { remember } from "../../model/collections.ts";
import { NO_WHAT_IF } from "../../query/lenses/scope.ts";
import { type Client, warmClient } from "../worker/client.ts";
import { useStack } from "./use-answer.ts";
import { NO_FILTERS } from "./view.ts";

type Part = "list" | "graph";

const drawn = new WeakMap<Client, Set<Part>>();

/** Sets the `whyplan:drawn` mark once for each review, in the frame that shows the later of its two parts. */
export function useDrawn(client: Client, part: Part, isReady: boolean): void {
  useEffect(() => {
    const parts = remember(drawn, client, () => new Set<Part>());
    if (!isReady || parts.has(part) || parts.add(part).size < 2) return;
    requestAnimationFrame(() => {
      performance.mark("whyplan:drawn");
      // The next file gets a warm worker too, once this one has had the machine to itself.
      setTimeout(warmClient, 3000);
    });
  }, [client, part, isReady]);
}

/** While the reader takes in the first picture, the worker answers the other lenses, one at a time, and readies the search. */
export function usePreparedLenses(isDrawn: boolean): void {
  const { client, index: stack, lenses } = useStack();
  useEffect(() => {
    if (!isDrawn) return;
    const chores = [
      ...lenses.map(
        ({ id: lens }) =>
          () =>
            client.ask((queries) => queries.prepare({ stack, lens, filters: NO_FILTERS, whatIf: NO_WHAT_IF })),
      ),
      // No address holds this, so every value is read.
      () => client.ask((queries) => queries.search(stack, "\0")),
    ];
    // A fault shows when the reader asks for the same.
    const timers = chores.map((chore, at) => setTimeout(() => chore().catch(() => {}), 300 + 150 * at));
    return () => timers.forEach(clearTimeout);
  }, [client, stack, lenses, isDrawn]);
}
