import type { ReactNode } from "react";
import type { CauseCard, EditedLine, EditNote } from "../../report/answers.ts";
import { plainText, visible } from "../../report/phrase.ts";
import { NoteEditor, Notes, SMALL_BUTTON, useEditing, useNotes } from "../review/Notes.tsx";
import { CauseTick, NoveltyTag, useChecklist } from "../review/Ticks.tsx";
import { explainCause, setItemsOpen, toggleFilter, useChoices } from "../state/choices.ts";
import { CountPills } from "../ui/Action.tsx";
import { Some } from "../ui/Disclosure.tsx";
import { locationOf } from "../ui/ExcerptView.tsx";
import { Icon } from "../ui/Icon.tsx";
import { PhraseView } from "../ui/PhraseView.tsx";
import { EvidenceMark } from "../ui/Steps.tsx";

function LineView({ line: { label, deleted, url } }: { line: EditedLine }): ReactNode {
  const name = <code className="text-[11px]">{visible(label)}</code>;
  return (
    <span className="wrap-anywhere ml-1">
      {url ? (
        <a href={url} target="_blank" rel="noreferrer" title={url} className="link">
          {name}
          <Icon name="out" className="ml-0.5 inline size-3! align-[-1px]" />
        </a>
      ) : (
        name
      )}
      {deleted && " (deleted)"}{" "}
    </span>
  );
}

/** What the git diff says of a cause. One that is not from it stands under a heading that says so. */
export function EditView({ edit: { kind, text, lines } }: { edit: EditNote }): ReactNode {
  return (
    <p className="mt-1 text-muted text-xs">
      <PhraseView phrase={kind === "elsewhere" ? text.slice(1) : text} />
      <Some items={lines} first={3} render={(line) => <LineView line={line} />} />
    </p>
  );
}

export function CauseView({
  itemKey,
  cause,
  isOpen,
}: {
  itemKey: string;
  cause: CauseCard;
  isOpen: boolean;
}): ReactNode {
  const shown = cause.rows.flatMap(({ instances }) => instances);
  const isSelected = useChoices((choices) => choices.cause === cause.id);
  const holdsSelection = useChoices(({ selection = -1 }) => shown.includes(selection));
  const look = isSelected
    ? "border-accent bg-accent-soft/60 ring-1 ring-accent"
    : holdsSelection
      ? "border-accent/60"
      : "border-line hover:border-line-strong";
  const isAlone = useChoices(({ filters }) => filters.causes.includes(cause.id));
  const { plan, causes } = useChecklist().list;
  const on = { plan, cause: cause.id };
  const notes = useNotes(on);
  const { isEditing, close, opener } = useEditing();

  function choose(): void {
    setItemsOpen({ [itemKey]: true });
    explainCause(cause.id);
  }

  // The title's button reaches over the whole card, and whatever else can be pressed lies above it.
  return (
    <div className={`relative rounded-xl border px-2.5 pt-1.5 pb-1 ${look}`}>
      <button
        type="button"
        aria-current={isSelected}
        className="block w-full rounded text-left leading-snug after:absolute after:inset-0"
        onClick={choose}
      >
        <span className="block pr-5 font-medium">
          <PhraseView phrase={cause.title} withLinks={false} />
        </span>
        {cause.change && (
          <span className="line-clamp-2 text-muted text-xs">
            <PhraseView phrase={cause.change} withLinks={false} />
          </span>
        )}
      </button>
      <button
        type="button"
        aria-expanded={isOpen}
        aria-label="List its changes"
        title="List its changes"
        className={`${SMALL_BUTTON} absolute top-1 right-1`}
        onClick={() => setItemsOpen({ [itemKey]: !isOpen })}
      >
        <Icon name={isOpen ? "down" : "right"} />
      </button>
      <div className="relative">{cause.edit && <EditView edit={cause.edit} />}</div>
      <div className="mt-0.5 flex items-end">
        <div className="flex min-h-6 min-w-0 flex-1 flex-wrap items-center gap-x-1.5">
          <CountPills counts={cause.counts} />
          {cause.excerpt && !cause.edit?.lines.length && (
            <code title={locationOf(cause.excerpt)} className="truncate text-[10.5px] text-muted">
              {locationOf(cause.excerpt).split("/").at(-1)}
            </code>
          )}
          {cause.evidence === "inferred" && <EvidenceMark evidence={cause.evidence} />}
          <NoveltyTag instances={causes.get(cause.id) ?? []} />
        </div>
        <div className="relative -mr-1.5 flex">
          <button
            type="button"
            aria-pressed={isAlone}
            aria-label="Show only this cause"
            title="Show only this cause"
            className={`${SMALL_BUTTON} aria-pressed:bg-accent aria-pressed:text-surface`}
            onClick={() => toggleFilter("causes", cause.id)}
          >
            <Icon name="filter" />
          </button>
          <button
            type="button"
            aria-expanded={isEditing}
            aria-label="Add a note to this cause"
            title="Add a note"
            className={SMALL_BUTTON}
            {...opener}
          >
            <Icon name="note" />
          </button>
          <CauseTick id={cause.id} name={plainText(cause.title)} shown={shown} />
        </div>
      </div>
      <div className="relative">
        <Notes notes={notes} />
        {isEditing && <NoteEditor on={on} close={close} />}
      </div>
    </div>
  );
}
