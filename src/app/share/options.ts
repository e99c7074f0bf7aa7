import { useCallback, useEffect, useMemo } from "react";
import { hasMarks } from "../../model/marks.ts";
import type { Trimming } from "../../share/trim.ts";
import { currentFolds, currentView } from "../state/choices.ts";
import { useMarks } from "../state/marks.ts";
import { useOpenSession } from "../state/session.ts";
import { rememberHidden, useSharing } from "../state/sharing.ts";
import { useWhole } from "../state/use-whole.ts";
import { viewToParameters } from "../state/view.ts";
import type { Problem } from "../worker/protocol.ts";
import type { Draft, ShareRequest } from "../worker/sharing.ts";

export type Scope = Pick<Trimming, "cause" | "address">;

export interface Drafted {
  request: ShareRequest;
  draft?: Draft;
  problem?: Problem;
  /** False while `draft` still shows earlier choices, when nothing may be copied from it. */
  isCurrent: boolean;
}

export function useDraft(usualValues: Trimming["values"], appUrl?: string): Drafted {
  const { summary } = useOpenSession();
  const marks = useMarks((state) => state.marks);
  const options = useSharing((state) => state.options);
  const hidden = useSharing((state) => state.hidden);
  const request = useMemo((): ShareRequest => {
    const { values = usualValues, source, scope, withMarks } = options;
    return {
      trimming: { values, source, ...scope },
      hidden,
      marks: withMarks && hasMarks(marks) ? marks : undefined,
      view: viewToParameters(currentView(), summary, currentFolds()).toString(),
    };
  }, [options, hidden, usualValues, marks, summary]);
  const { answer, isCurrent } = useWhole(
    useCallback(async (review) => await review.draft(request, appUrl), [request, appUrl]),
  );
  const draft = answer && "problem" in answer ? undefined : answer;
  // A reply may lack the value and still quote it in a note, so its text is kept.
  useEffect(() => rememberHidden((isCurrent && draft?.hidden) || []), [draft, isCurrent]);
  return { request, isCurrent, draft, ...(answer && "problem" in answer && answer) };
}
