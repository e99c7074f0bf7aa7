import type { Remote } from "comlink";
import { createContext, useContext, useEffect, useMemo, useState } from "react";
import type { Client } from "../worker/client.ts";
import type { Question, StackSummary } from "../worker/protocol.ts";
import type { Queries } from "../worker/queries.ts";
import { useChoices } from "./choices.ts";

export interface OpenStack extends StackSummary {
  client: Client;
  canReveal: boolean;
}

export const StackContext = createContext<OpenStack | undefined>(undefined);

export function useStack(): OpenStack {
  const stack = useContext(StackContext);
  if (!stack) throw new Error("No stack is open.");
  return stack;
}

export function useQuestion(): Question {
  const { index: stack } = useStack();
  const lens = useChoices((choices) => choices.lens);
  const filters = useChoices((choices) => choices.filters);
  const whatIf = useChoices((choices) => choices.whatIf);
  return useMemo(() => ({ stack, lens, filters, whatIf }), [stack, lens, filters, whatIf]);
}

/**
 * Asks the worker whenever `query` changes, so wrap that in `useCallback`. The last answer stands until the next one
 * comes, and nothing flickers. A failure goes to the nearest error boundary.
 */
export function useAnswer<Answer>(query: (queries: Remote<Queries>) => Promise<Answer>): Answer | undefined {
  const { client } = useStack();
  const [state, setState] = useState<{ answer?: Answer; error?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    client.ask(query).then(
      (answer) => wanted && setState({ answer }),
      (error: unknown) => wanted && setState({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [client, query]);
  if (state.error) throw state.error;
  return state.answer;
}
