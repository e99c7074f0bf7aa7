// The Source lens of a review that has no whole files: a link, a page, or a state without its folder.
import { type ReactNode, useCallback, useEffect, useRef } from "react";
import type { CauseCard } from "../../report/answers.ts";
import type { Edit, FileExcerpts } from "../../report/edits/files.ts";
import { visible } from "../../report/phrase.ts";
import { CertaintyMark } from "../edits/CauseProof.tsx";
import { ForgeLink, Sides } from "../edits/EditedLineView.tsx";
import { explainCause, useChoices } from "../state/choices.ts";
import { hasStoredEdits } from "../state/edits.ts";
import { showInputs } from "../state/inputs.ts";
import { useVisit } from "../state/source.ts";
import { useAnswer, useQuestion, useStack } from "../state/use-answer.ts";
import { isFiltered } from "../state/view.ts";
import { CountPills } from "../ui/Action.tsx";
import { Some } from "../ui/Disclosure.tsx";
import { visibleLines } from "../ui/ExcerptView.tsx";
import { Icon } from "../ui/Icon.tsx";
import { PhraseView, renderEach } from "../ui/PhraseView.tsx";

function CauseButton({ cause }: { cause: CauseCard }): ReactNode {
  const isActive = useChoices(
    ({ cause: id, selection = -1 }) =>
      id === cause.id || cause.rows.some(({ instances }) => instances.includes(selection)),
  );
  return (
    <button
      type="button"
      aria-current={isActive}
      className="flex w-full flex-wrap items-center gap-x-2 gap-y-1 px-2.5 py-1.5 text-left -outline-offset-2 hover:bg-inset aria-[current=true]:bg-accent-soft"
      onClick={() => explainCause(cause.id)}
    >
      <Icon name="right" className="text-muted" />
      <CountPills counts={cause.counts} withWords />
      <span className="min-w-40 flex-1 text-[12.5px]">
        <PhraseView phrase={cause.title} withLinks={false} /> <CertaintyMark cause={cause} />
      </span>
    </button>
  );
}

function EditView({ edit: { line, causes, uncaused } }: { edit: Edit }): ReactNode {
  return (
    <>
      <Sides line={line} />
      {!line.before && !line.after && (
        <p className="px-2.5 text-muted text-xs leading-5">
          {line.line === null ? "The whole file" : "This line"} is {line.deleted ? "deleted" : "changed"}.
        </p>
      )}
      <Some items={causes} first={4} render={(cause) => <CauseButton cause={cause} />} />
      {uncaused && (
        <p className="px-2.5 py-1.5 text-[12.5px] text-muted">
          <strong className="font-semibold text-ink">
            {uncaused.isIdle ? "Changes nothing" : "No cause starts here"}:
          </strong>{" "}
          <PhraseView phrase={uncaused.reason} />.
        </p>
      )}
    </>
  );
}

function Passage({ file, passage }: { file: string; passage: FileExcerpts["passages"][number] }): ReactNode {
  const { line, endLine, text, edit } = passage;
  const row = useRef<HTMLDivElement>(null);
  const visit = useVisit(({ visit: at }) =>
    at?.file === file && line <= at.line && at.line <= endLine ? at : undefined,
  );
  useEffect(() => {
    if (visit) row.current?.scrollIntoView({ block: "nearest" });
  }, [visit]);
  return (
    <div
      ref={row}
      className={`flex border-line border-b border-dashed py-0.5 last:border-0 ${visit ? "bg-accent-soft" : ""}`}
    >
      <p className="w-12 shrink-0 pr-1 text-right font-mono text-[11px] text-muted leading-5">
        {line || ""}
        {edit && <ForgeLink line={edit.line} />}
      </p>
      <div className="min-w-0 flex-1">
        {edit ? (
          <EditView edit={edit} />
        ) : (
          <pre className="wrap-anywhere whitespace-pre-wrap px-2.5 text-xs leading-5">{visibleLines(text ?? "")}</pre>
        )}
      </div>
    </div>
  );
}

function HowToEdit(): ReactNode {
  const { canReveal: hasPlan, planLine, index } = useStack();
  const kept = hasStoredEdits(index) ? " This tab has kept your edits." : "";
  const what = planLine === undefined ? "the state and its folder" : "the plan";
  if (!hasPlan)
    return `A review holds only excerpts of the source. Drop ${what} to see the whole files, and to edit them.${kept}`;
  return (
    <button type="button" className="link" onClick={() => showInputs(true)}>
      Add the folder of .tf files, to edit them and see what would change
    </button>
  );
}

export function ExcerptsPane(): ReactNode {
  const { stack, filters } = useQuestion();
  const files = useAnswer(useCallback((queries) => queries.excerpts(stack, filters), [stack, filters]));
  return (
    <>
      <p className="shrink-0 border-line border-b px-3 py-1.5 text-muted text-xs">
        <HowToEdit /> {isFiltered(filters) && "Edits are marked only for the changes that the filter shows."}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div tabIndex={0} className="min-h-0 flex-1 overflow-y-auto -outline-offset-2">
        {files?.map(({ name, passages }) => (
          <div key={name}>
            <h2 className="wrap-anywhere border-line border-y bg-inset px-3 py-1 font-mono font-semibold text-xs">
              {visible(name)}
            </h2>
            {renderEach(passages, (passage) => (
              <Passage file={name} passage={passage} />
            ))}
          </div>
        ))}
      </div>
    </>
  );
}
