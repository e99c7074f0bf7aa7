import type { Remote } from "comlink";
import { useEffect, useState } from "react";
import type { Sharing } from "../worker/sharing.ts";
import { useOpenSession } from "./session.ts";

type Query<Answer> = (review: Remote<Sharing>) => Promise<Answer>;

/** Like `useAnswer`, for the Review as a whole. `isCurrent` is false while the answer is to an earlier query. */
export function useWhole<Answer>(query: Query<Answer>): { answer?: Answer; isCurrent: boolean } {
  const { client } = useOpenSession();
  const [state, setState] = useState<{ query?: Query<Answer>; answer?: Answer; error?: unknown }>({});
  useEffect(() => {
    const asking = new AbortController();
    const settle = (outcome: typeof state): unknown => asking.signal.aborted || setState({ query, ...outcome });
    client.askWhole(query).then(
      (answer) => settle({ answer }),
      (error: unknown) => settle({ error }),
    );
    return () => asking.abort();
  }, [client, query]);
  if (state.error) throw state.error;
  return { answer: state.answer, isCurrent: state.query === query };
}
