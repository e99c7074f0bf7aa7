import { type ReactNode, useCallback } from "react";
import { useAnswer, useQuestion, useStack } from "../state/use-answer.ts";
import { PhraseView, renderEach } from "../ui/PhraseView.tsx";
import { AddSelected } from "./AddAddresses.tsx";

/** What the open lens says of the selection. It stands above an explanation that is the same in every lens. */
export function LensNote({ instance }: { instance: number }): ReactNode {
  const question = useQuestion();
  const { lenses } = useStack();
  const note = useAnswer(useCallback((queries) => queries.lensNote(question, instance), [question, instance]));
  if (!note || (note.lines.length === 0 && !note.offersWhatIf)) return null;
  return (
    <div className="mt-4 space-y-1 rounded-xl bg-inset px-3 py-2.5 text-[12.5px]">
      <h3 className="eyebrow">{lenses.find(({ id }) => id === note.lens)?.name}</h3>
      {renderEach(note.lines, (line) => (
        <p>
          <PhraseView phrase={line} />
        </p>
      ))}
      {note.offersWhatIf && <AddSelected />}
    </div>
  );
}
