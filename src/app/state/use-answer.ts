import type { Remote } from "comlink";
import { createContext, useContext, useEffect, useMemo, useRef, useState } from "react";
import type { Client } from "../worker/client.ts";
import type { Question, StackSummary } from "../worker/protocol.ts";
import type { Queries } from "../worker/queries.ts";
import type { SourceQueries } from "../worker/source.ts";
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

/** A question that was about the plan before may not fit a prediction, and is then about to be replaced. */
const REPLACED_WITHIN_MS = 2000;

function useAsking<Part, Answer>(
  query: (part: Part) => Promise<Answer>,
  ask: (query: (part: Part) => Promise<Answer>) => Promise<Answer>,
): Answer | undefined {
  const [state, setState] = useState<{ answer?: Answer; error?: unknown }>({});
  const last = useRef<typeof query>(undefined);
  useEffect(() => {
    let wanted = true;
    const delay = last.current === query ? REPLACED_WITHIN_MS : 0;
    last.current = query;
    ask(query).then(
      (answer) => wanted && setState({ answer }),
      (error: unknown) => setTimeout(() => wanted && setState({ error }), delay),
    );
    return () => {
      wanted = false;
    };
  }, [ask, query]);
  if (state.error) throw state.error;
  return state.answer;
}

/**
 * Asks the worker whenever `query` changes, so wrap that in `useCallback`. The last answer stands until the next one
 * comes, and nothing flickers. A failure goes to the nearest error boundary.
 */
export function useAnswer<Answer>(query: (queries: Remote<Queries>) => Promise<Answer>): Answer | undefined {
  return useAsking<Remote<Queries>, Answer>(query, useStack().client.ask);
}

/** The same, for the whole files. */
export function useSourceAnswer<Answer>(query: (source: Remote<SourceQueries>) => Promise<Answer>): Answer | undefined {
  return useAsking<Remote<SourceQueries>, Answer>(query, useStack().client.askSource);
}
