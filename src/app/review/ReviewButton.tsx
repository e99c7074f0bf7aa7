import { type ReactNode, useCallback, useContext, useState } from "react";
import { currentNotes } from "../../model/marks.ts";
import { formatCount, plural, visible } from "../../report/phrase.ts";
import { type MarkedItem, progressText, STRAYS_TITLE } from "../../report/progress/marks.ts";
import { openStack } from "../stacks/open-stack.ts";
import { reviewerName, setReviewerName, useMarks } from "../state/marks.ts";
import { useOpenSession } from "../state/session.ts";
import { useSharing } from "../state/sharing.ts";
import { StackContext } from "../state/use-answer.ts";
import { useWhole } from "../state/use-whole.ts";
import { CopyButton } from "../ui/Copyable.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Some } from "../ui/Disclosure.tsx";
import { FIELD } from "../ui/Fields.tsx";
import { Icon } from "../ui/Icon.tsx";
import { PhraseView, renderEach } from "../ui/PhraseView.tsx";
import { Notes } from "./Notes.tsx";

/** Of one stack, or of all. */
export function useProgress(stack: number | undefined): { done: number; total: number } {
  const sum = (sizes: { changes: { size: number } }[]): number =>
    (stack === undefined ? sizes : sizes.slice(stack, stack + 1)).reduce((all, { changes }) => all + changes.size, 0);
  return { done: useMarks(({ ticked }) => sum(ticked)), total: useMarks(({ checklists }) => sum(checklists)) };
}

function Ring({ share }: { share: number }): ReactNode {
  return (
    <svg aria-hidden="true" viewBox="0 0 16 16" data-tone="create" className="size-4 -rotate-90 fill-none stroke-[2.5]">
      <circle cx="8" cy="8" r="6.5" className="stroke-line-strong" />
      <circle cx="8" cy="8" r="6.5" pathLength="1" strokeDasharray={`${share} 1`} className="stroke-tone" />
    </svg>
  );
}

function ItemView({ item, choose }: { item: MarkedItem; choose(): void }): ReactNode {
  return (
    <div className="py-0.5">
      <button
        type="button"
        className="flex w-full gap-2 rounded-lg px-1.5 py-1 text-left hover:bg-inset"
        onClick={choose}
      >
        <span
          role="img"
          aria-label={item.isTicked ? "Reviewed" : "Not reviewed"}
          data-tone="create"
          className={`mt-0.5 grid size-4 shrink-0 place-items-center rounded-full border text-white ${item.isTicked ? "border-tone bg-tone" : "border-edge"}`}
        >
          {item.isTicked && <Icon name="check" className="size-2.5! stroke-[2.5]!" />}
        </span>
        <PhraseView phrase={item.title} withLinks={false} />
      </button>
      <div className="mb-1 ml-7.5 empty:hidden">
        <Notes notes={item.notes} />
      </div>
    </div>
  );
}

function Marked({ close }: { close(): void }): ReactNode {
  const { summary } = useOpenSession();
  const marks = useMarks((state) => state.marks);
  const hidden = useSharing((state) => state.hidden);
  const { answer, isCurrent } = useWhole(useCallback((review) => review.marked(marks, hidden), [marks, hidden]));

  function choose(stack: number, selection: number | undefined): void {
    openStack(summary, stack, { selection, pane: "why" });
    close();
  }

  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="min-w-50 flex-1 text-muted">
          They stay in this browser, and travel in the links and pages that you share.
        </p>
        <CopyButton text={isCurrent ? answer?.markdown : undefined} label="Copy as Markdown" isPrimary />
      </div>
      <label className="mt-3 flex items-center gap-2 whitespace-nowrap text-muted">
        Your name
        <input
          defaultValue={reviewerName()}
          placeholder="Optional: it goes on your next ticks and notes"
          autoComplete="name"
          className={FIELD}
          onChange={({ target }) => setReviewerName(target.value)}
        />
      </label>
      {renderEach(answer?.stacks ?? [], ({ stack, name, progress, items, strays }) => (
        <div className="mt-4">
          <h3 className="wrap-anywhere mb-1 font-semibold">
            {visible(name)} <span className="font-normal text-muted">· {progress}</span>
          </h3>
          {strays.length > 0 && (
            <div className="my-2 rounded-xl border border-line p-2">
              <h4 className="eyebrow px-1.5">{STRAYS_TITLE}</h4>
              <Some
                items={strays}
                first={12}
                render={(item) => <ItemView item={item} choose={() => choose(stack, item.instance)} />}
              />
            </div>
          )}
          <Some
            items={items.toSorted((a, b) => Math.sign(b.notes.length) - Math.sign(a.notes.length))}
            first={12}
            render={(item) => <ItemView item={item} choose={() => choose(stack, item.instance)} />}
          />
        </div>
      ))}
    </>
  );
}

export function MarksDialog({ close }: { close(): void }): ReactNode {
  return (
    <Dialog title="Ticks and notes" close={close}>
      <Marked close={close} />
    </Dialog>
  );
}

/** The progress, which opens to every tick and note. */
export function ReviewButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { done, total } = useProgress(useContext(StackContext)?.index);
  const notes = useMarks(({ marks }) => currentNotes(marks).length);
  const close = (): void => setOpen(false);
  if (total + notes === 0) return null;
  const label = progressText(done, total) + (notes > 0 ? `, ${plural(notes, "note")}` : "");
  return (
    <>
      <button
        type="button"
        aria-label={label}
        title={label}
        className="button px-2 tabular-nums"
        onClick={() => setOpen(true)}
      >
        <Ring share={total && done / total} />
        <span className="max-sm:hidden">
          {formatCount(done)} of {formatCount(total)}
        </span>
        {notes > 0 && <Icon name="note" className="text-accent max-sm:hidden" />}
      </button>
      {isOpen && <MarksDialog close={close} />}
    </>
  );
}
