import { useEffect } from "react";
import { NO_WHAT_IF } from "../../query/lenses/scope.ts";
import { type OpenStack, useStack } from "../state/use-answer.ts";
import { NO_FILTERS } from "../state/view.ts";

const DELAY_MS = 300;
/** Few enough that a question from the reader does not wait long behind them. */
const INSTANCES_PER_STEP = 200;

function* steps({ client, index: stack, lenses, names }: OpenStack): Generator<Promise<unknown>> {
  for (const { id: lens } of lenses) {
    const question = { stack, lens, filters: NO_FILTERS, whatIf: NO_WHAT_IF };
    yield client.ask((queries) => queries.prepare(question));
  }
  for (let start = 0; start < names.length; start += INSTANCES_PER_STEP)
    yield client.ask((queries) => queries.prepareSearch(stack, start, start + INSTANCES_PER_STEP));
}

/** While the reader takes in the first picture, the worker gets the other lenses and the search ready. */
export function usePrepared(isDrawn: boolean): void {
  const stack = useStack();
  useEffect(() => {
    // The next key would have to wait for it.
    if (!isDrawn || stack.isPredicted) return;
    let isWanted = true;
    const timer = setTimeout(async () => {
      for (const step of steps(stack)) {
        // A fault shows when the reader asks for the same.
        await step.catch(() => {});
        if (!isWanted) return;
      }
    }, DELAY_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [stack, isDrawn]);
}
