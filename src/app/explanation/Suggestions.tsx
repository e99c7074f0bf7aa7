import { type ReactNode, useCallback } from "react";
import { useAnswer, useQuestion } from "../state/use-answer.ts";
import { renderEach } from "../ui/PhraseView.tsx";
import { RowView } from "../ui/RowView.tsx";

/** What the right pane offers while nothing is selected. */
export function Suggestions(): ReactNode {
  const { stack, filters } = useQuestion();
  const groups = useAnswer(useCallback((queries) => queries.suggestions(stack, filters), [stack, filters]));
  return (
    <div className="overflow-y-auto px-4 py-3.5">
      <h2 className="font-bold text-[17px] tracking-tight">Pick a cause or a resource</h2>
      <p className="text-muted">Select one in the list or the graph, or search for it, to see why it changes.</p>
      {groups?.map(({ title, rows }) => (
        <div key={title} className="mt-5">
          <h3 className="eyebrow mb-2">{title}</h3>
          {renderEach(rows, (row) => (
            <RowView row={row} />
          ))}
        </div>
      ))}
    </div>
  );
}
