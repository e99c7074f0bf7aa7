import { type ReactNode, useCallback } from "react";
import type { CauseCard } from "../../report/answers.ts";
import type { Edit } from "../../report/edits/files.ts";
import { visible } from "../../report/phrase.ts";
import { explainCause, useChoices } from "../state/choices.ts";
import { useAnswer, useQuestion } from "../state/use-answer.ts";
import { isFiltered } from "../state/view.ts";
import { CountPills } from "../ui/Action.tsx";
import { Some } from "../ui/Disclosure.tsx";
import { Icon } from "../ui/Icon.tsx";
import { PhraseView } from "../ui/PhraseView.tsx";
import { CertaintyMark } from "./CauseProof.tsx";
import { LineName, Sides } from "./EditedLineView.tsx";

function CauseButton({ cause, note }: { cause: CauseCard; note?: ReactNode }): ReactNode {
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
        <PhraseView phrase={cause.title} withLinks={false} /> {!note && <CertaintyMark cause={cause} />}
      </span>
      {note && <span className="basis-full pl-5.5 text-muted text-xs">{note}</span>}
    </button>
  );
}

/** Lines in a row that have the same causes, as those of a new block do, name them once. */
function EditView({ edit: { line, causes, uncaused }, next }: { edit: Edit; next?: Edit }): ReactNode {
  const goesOn = causes.length > 0 && causes.map(({ id }) => id).join() === next?.causes.map(({ id }) => id).join();
  return (
    <div className={goesOn ? "" : "border-line border-b last:border-b-0"}>
      <p className="px-2.5 pt-1">
        <LineName line={line} text={line.line === null ? "the whole file" : `line ${line.line}`} />
      </p>
      <Sides line={line} />
      {!goesOn && <Some items={causes} first={4} render={(cause) => <CauseButton cause={cause} />} />}
      {uncaused && (
        <p className="px-2.5 py-1.5 text-[12.5px] text-muted">
          <strong className="font-semibold text-ink">
            {uncaused.isIdle ? "Changes nothing" : "No cause starts here"}:
          </strong>{" "}
          <PhraseView phrase={uncaused.reason} />.
        </p>
      )}
    </div>
  );
}

function Panel({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="overflow-hidden rounded-xl border border-line-strong bg-surface [&>.link]:m-2.5">
      <h2 className="wrap-anywhere border-line border-b bg-inset px-2.5 py-1.5 font-semibold">{title}</h2>
      {children}
    </div>
  );
}

function Causes({ title, causes }: { title: string; causes: CauseCard[] }): ReactNode {
  const view = (cause: CauseCard): ReactNode => {
    const { kind, text = [] } = cause.edit ?? {};
    return (
      <CauseButton
        cause={cause}
        note={<PhraseView phrase={kind === "elsewhere" ? text.slice(1) : text} withLinks={false} />}
      />
    );
  };
  return (
    causes.length > 0 && (
      <Panel title={title}>
        <Some items={causes} first={20} render={view} />
      </Panel>
    )
  );
}

/** The diff itself: each changed line with what it causes, and then the changes that no line causes. */
export function EditsPane(): ReactNode {
  const { stack, filters } = useQuestion();
  const edited = useAnswer(useCallback((queries) => queries.editedFiles(stack, filters), [stack, filters]));
  if (!edited) return null;
  const { files, elsewhere, unknown } = edited;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div tabIndex={0} className="absolute inset-0 space-y-3 overflow-y-auto bg-canvas p-3.5 -outline-offset-2">
      {isFiltered(filters) && <p className="text-muted">Only the edits behind the changes that the filter shows.</p>}
      {files.length === 0 && !isFiltered(filters) && (
        <p className="text-muted">whyplan found no edit against the earlier configuration.</p>
      )}
      <Some
        items={files}
        first={30}
        render={({ name, edits }) => (
          <Panel title={<code className="text-xs">{visible(name)}</code>}>
            <Some items={edits} first={40} render={(edit, at) => <EditView edit={edit} next={edits[at + 1]} />} />
          </Panel>
        )}
      />
      <Causes title="Changes that no line causes" causes={elsewhere} />
      <Causes title="Changes that whyplan cannot tie to a line" causes={unknown} />
    </div>
  );
}
