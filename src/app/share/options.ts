import { useCallback, useMemo } from "react";
import type { ValueChoice } from "../../share/hide.ts";
import type { Trimming } from "../../share/trim.ts";
import { currentView } from "../state/choices.ts";
import { useMarks } from "../state/marks.ts";
import { useOpenSession } from "../state/session.ts";
import { useWhole } from "../state/use-whole.ts";
import { viewToParameters } from "../state/view.ts";
import type { Problem } from "../worker/protocol.ts";
import type { Draft, ShareRequest } from "../worker/sharing.ts";

export type Scope = Pick<Trimming, "cause" | "address">;

/** What the author has chosen. It lasts while the review is open, so that a value once hidden stays hidden. */
export interface Options {
  /** Missing until chosen, since a link and a page start differently. */
  values?: Trimming["values"];
  source: boolean;
  withMarks: boolean;
  hide: ValueChoice[];
  scope: Scope;
  encrypt: boolean;
}

export interface Choosing {
  options: Options;
  choose(change: Partial<Options>): void;
  /** Of the last page saved. It outlasts the dialog, which one stray click closes. */
  pageKey?: string;
  keepKey(key: string | undefined): void;
}

export const AT_FIRST: Options = { source: true, withMarks: true, hide: [], scope: {}, encrypt: false };

export interface Drafted {
  request: ShareRequest;
  draft?: Draft;
  problem?: Problem;
  /** False while `draft` still shows earlier choices, when nothing may be copied from it. */
  isCurrent: boolean;
}

export function useDraft(options: Options, usualValues: Trimming["values"], appUrl?: string): Drafted {
  const { summary } = useOpenSession();
  const marks = useMarks((state) => state.marks);
  const request = useMemo((): ShareRequest => {
    const { values = usualValues, source, hide, scope, withMarks } = options;
    return {
      trimming: { values, source, hide, ...scope },
      marks: withMarks && marks.ticks.length + marks.notes.length > 0 ? marks : undefined,
      view: viewToParameters(currentView(), summary).toString(),
    };
  }, [options, usualValues, marks, summary]);
  const { answer, isCurrent } = useWhole(
    useCallback(async (review) => await review.draft(request, appUrl), [request, appUrl]),
  );
  return { request, isCurrent, ...(answer && "problem" in answer ? answer : { draft: answer }) };
}
