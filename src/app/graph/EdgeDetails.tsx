import { type ReactNode, useCallback } from "react";
import type { Edge } from "../../query/graph/picture.ts";
import type { Flow } from "../../report/resource/flows.ts";
import { PlaceLink } from "../source/PlaceLink.tsx";
import { useAnswer } from "../state/use-answer.ts";
import { Some } from "../ui/Disclosure.tsx";
import { ExcerptView, locationOf } from "../ui/ExcerptView.tsx";
import { Icon } from "../ui/Icon.tsx";
import { PhraseView } from "../ui/PhraseView.tsx";
import type { PictureQuestion } from "../worker/protocol.ts";

function FlowView({ flow: { text, excerpt }, isFirst }: { flow: Flow; isFirst: boolean }): ReactNode {
  return (
    <div className="mb-1.5">
      <PhraseView phrase={text} /> {excerpt && isFirst && <ExcerptView excerpt={excerpt} />}
      {excerpt && !isFirst && (
        <PlaceLink file={excerpt.file} line={excerpt.line} className="text-[11px] text-accent">
          {locationOf(excerpt)}
        </PlaceLink>
      )}
    </div>
  );
}

interface Props {
  question: PictureQuestion;
  edge: Edge;
  /** It stands on the side of the pane that the edge is not on. */
  isAtTop: boolean;
  close(): void;
}

/** What flows along an edge. The first of its expressions is shown, and each leads to the Source lens. */
export function EdgeDetails({ question, edge: { from, to }, isAtTop, close }: Props): ReactNode {
  const flows = useAnswer(useCallback((queries) => queries.flows(question, from, to), [question, from, to]));
  if (!flows) return null;
  return (
    <aside
      aria-label="Along this edge"
      className={`floating absolute inset-x-2 mx-auto max-h-[45%] max-w-130 overflow-y-auto px-3 pt-2 pb-1 text-[12.5px] ${isAtTop ? "top-2" : "bottom-2"}`}
    >
      <button type="button" aria-label="Close" className="float-right rounded-md p-1 hover:bg-inset" onClick={close}>
        <Icon name="close" />
      </button>
      <h2 className="eyebrow mb-1">Along this edge</h2>
      <Some items={flows} first={4} render={(flow, at) => <FlowView flow={flow} isFirst={at === 0} />} />
    </aside>
  );
}
