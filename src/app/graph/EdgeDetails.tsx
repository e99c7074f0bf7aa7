import { type ReactNode, useCallback, useEffect } from "react";
import type { Edge } from "../../query/graph/picture.ts";
import type { Flow } from "../../report/resource/flows.ts";
import { useAnswer } from "../state/use-answer.ts";
import { Some } from "../ui/Disclosure.tsx";
import { locationOf } from "../ui/ExcerptView.tsx";
import { OpenedExpression, openExpression } from "../ui/expression.tsx";
import { Icon } from "../ui/Icon.tsx";
import { PhraseView } from "../ui/PhraseView.tsx";
import type { PictureQuestion } from "../worker/protocol.ts";

function FlowView({ flow: { text, excerpt } }: { flow: Flow }): ReactNode {
  return (
    <div className="mb-1.5">
      <PhraseView phrase={text} />{" "}
      {excerpt && (
        <OpenedExpression excerpt={excerpt}>
          <button type="button" className="link font-mono text-[11px]" onClick={() => openExpression(excerpt)}>
            {locationOf(excerpt)}
          </button>
        </OpenedExpression>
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

/** What flows along an edge. The first of its expressions opens by itself. */
export function EdgeDetails({ question, edge: { from, to }, isAtTop, close }: Props): ReactNode {
  const flows = useAnswer(useCallback((queries) => queries.flows(question, from, to), [question, from, to]));
  useEffect(() => openExpression(flows?.[0]?.excerpt), [flows]);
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
      <Some items={flows} first={4} render={(flow) => <FlowView flow={flow} />} />
    </aside>
  );
}
