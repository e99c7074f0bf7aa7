import type { ReactNode } from "react";
import type { CauseCard } from "../../report/answers.ts";
import { plainText } from "../../report/phrase.ts";
import { CertaintyMark } from "../edits/CauseProof.tsx";
import { LineName } from "../edits/EditedLineView.tsx";
import { NoteEditor, Notes, SMALL_BUTTON, useEditing, useNotes } from "../review/Notes.tsx";
import { CauseTick, NoveltyTag, useChecklist } from "../review/Ticks.tsx";
import { PlaceLink } from "../source/PlaceLink.tsx";
import { explainCause, setItemsOpen, toggleFilter, useChoices } from "../state/choices.ts";
import { CountPills } from "../ui/Action.tsx";
import { locationOf } from "../ui/ExcerptView.tsx";
import { Icon } from "../ui/Icon.tsx";
import { PhraseView } from "../ui/PhraseView.tsx";

/** The edited line, or else the line where it starts. The explanation has all of them. */
function Place({ cause: { edit, excerpt } }: { cause: CauseCard }): ReactNode {
  const [line, ...others] = edit?.lines ?? [];
  if (line) return <LineName line={line} text={line.label + (others.length > 0 ? ` +${others.length}` : "")} />;
  return (
    excerpt && (
      <PlaceLink file={excerpt.file} line={excerpt.line} className="truncate text-[11px] text-muted">
        {locationOf(excerpt)}
      </PlaceLink>
    )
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
    <div className={`relative rounded-xl border px-2.5 pt-1.5 pb-0.5 ${look}`}>
      <button
        type="button"
        aria-current={isSelected}
        className="block w-full rounded text-left leading-snug after:absolute after:inset-0"
        onClick={choose}
      >
        <span className="line-clamp-3 pr-5 font-medium text-[13px] leading-4.25">
          <PhraseView phrase={cause.title} withLinks={false} />
        </span>
        {cause.change && (
          <span className="line-clamp-1 text-muted text-xs">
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
      {cause.edit?.kind === "unknown" && (
        <p className="text-muted text-xs">whyplan cannot tell which edit it is from.</p>
      )}
      <p className="flex items-center gap-1.5 empty:hidden">
        <Place cause={cause} />
        <CertaintyMark cause={cause} />
      </p>
      <div className="flex items-end">
        <div className="flex min-h-6 min-w-0 flex-1 flex-wrap items-center gap-x-1.5">
          <CountPills counts={cause.counts} />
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
