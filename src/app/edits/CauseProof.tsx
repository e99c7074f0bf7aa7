import type { ReactNode } from "react";
import type { CauseCard, Doubt } from "../../report/answers.ts";
import { certaintyWord, doubtPhrase } from "../../report/causes/certainty.ts";
import { code, listOf, say } from "../../report/phrase.ts";
import { UndoEdit } from "../source/TryButtons.tsx";
import { Some } from "../ui/Disclosure.tsx";
import { ExcerptView } from "../ui/ExcerptView.tsx";
import { PhraseView } from "../ui/PhraseView.tsx";
import { EvidenceMark } from "../ui/Steps.tsx";
import { AddEarlier } from "./AddEarlier.tsx";
import { EditedLineView } from "./EditedLineView.tsx";

export type Proof = Omit<CauseCard, "rows">;

export function CertaintyMark({ cause }: { cause: Proof }): ReactNode {
  const word = certaintyWord(cause);
  if (!word) return cause.evidence === "inferred" && <EvidenceMark evidence="inferred" />;
  const isProved = cause.certainty === "proved";
  return (
    <span
      title={isProved ? "The earlier configuration shows it." : "A guess: the plan does not rule out other lines."}
      data-tone={isProved ? "create" : "warning"}
      className={`inline-block whitespace-nowrap rounded border border-tone px-1 align-[1px] text-[10px] text-tone-ink leading-3.5 ${isProved ? "" : "border-dashed"}`}
    >
      {word}
    </span>
  );
}

function DoubtView({ doubt: { text, candidates, more } }: { doubt: Doubt }): ReactNode {
  return (
    <>
      <p>
        <PhraseView phrase={text} />
        {candidates.length > 0 && ":"}
      </p>
      <Some
        items={candidates}
        first={4}
        render={({ name, excerpt }) => (
          <div>
            <PhraseView phrase={name} />
            {excerpt && <ExcerptView excerpt={excerpt} />}
          </div>
        )}
      />
      {more > 0 && <p className="text-muted">And {more} more that the plan does not rule out.</p>}
    </>
  );
}

/**
 * How sure a cause is: the edited lines that prove it, or the other candidates and how to get proof. `isBrief` leaves
 * out the candidates' source.
 */
export function CauseProof({ cause, isBrief }: { cause: Proof; isBrief?: boolean }): ReactNode {
  const { advice, edit, inModule = [], doubt, certainty } = cause;
  const lacksProof = certainty === "likely" && !edit;
  return (
    <div className="mt-2.5 space-y-2 text-[12.5px] empty:hidden">
      {advice && (
        <p>
          <PhraseView phrase={advice} />
        </p>
      )}
      {edit && (
        <div>
          <PhraseView phrase={edit.text} /> {edit.kind === "edited" && <CertaintyMark cause={cause} />}
          <Some items={edit.lines} first={3} render={(line) => <EditedLineView line={line} />} />
          <p className="mt-1.5 empty:hidden">
            <UndoEdit cause={cause} />
          </p>
        </div>
      )}
      {inModule.length > 0 && (
        <div>
          Inside the module:
          <Some
            items={inModule}
            first={3}
            render={({ line, blocks }) => (
              <EditedLineView line={line}>
                <PhraseView phrase={say`changes ${listOf(blocks.map((block) => code(block)))}`} />
              </EditedLineView>
            )}
          />
        </div>
      )}
      {(doubt || lacksProof) && (
        <div data-tone="warning" className="space-y-1.5 rounded-xl border border-tone/60 border-dashed px-2.5 py-2">
          {doubt ? (
            isBrief ? (
              <p>
                <PhraseView phrase={doubtPhrase(doubt)} />
              </p>
            ) : (
              <DoubtView doubt={doubt} />
            )
          ) : (
            <p>This cause is likely, and not proved.</p>
          )}
          {lacksProof && <AddEarlier />}
        </div>
      )}
    </div>
  );
}
