import { type ReactNode, useState } from "react";
import { listOf, plainText, plural } from "../../report/phrase.ts";
import { undoRemoval, useMarks } from "../state/marks.ts";
import { dismissReply, open, useSession } from "../state/session.ts";
import { Icon } from "../ui/Icon.tsx";
import { MarksDialog } from "./ReviewButton.tsx";

interface BarProps {
  label: string;
  /** It warns of nothing. */
  isNews?: boolean;
  close?(): void;
  children: ReactNode;
}

function Bar({ label, isNews, close, children }: BarProps): ReactNode {
  return (
    <section
      aria-label={label}
      data-tone={isNews ? "note" : "warning"}
      className="flex shrink-0 items-start border-line border-b bg-tone-soft"
    >
      <p role="status" className="flex flex-1 gap-2 px-3.5 py-1.5 text-[12.5px]">
        <Icon name={isNews ? "info" : "warning"} className="mt-0.5 text-tone-ink" />
        <span>{children}</span>
      </p>
      {close && (
        <button type="button" aria-label="Dismiss" className="m-1 rounded-md p-1 hover:bg-inset" onClick={close}>
          <Icon name="close" />
        </button>
      )}
    </section>
  );
}

function countsText(ticks: number, notes: number): string {
  return plainText(listOf([...(notes ? [plural(notes, "note")] : []), ...(ticks ? [plural(ticks, "tick")] : [])]));
}

function StorageWarning(): ReactNode {
  const reason = useMarks(({ unsaved }) => unsaved.values().next().value);
  if (!reason) return null;
  return (
    <Bar label="Storage">
      <strong className="font-semibold">{reason}</strong> Your ticks and notes last until you close or reload this tab.
      Share a link or a page to keep them.
    </Bar>
  );
}

function LateReply(): ReactNode {
  const reply = useSession((state) => state.lateReply);
  if (!reply) return null;
  return (
    <Bar label="Late reply" close={dismissReply}>
      <strong className="font-semibold">That review is about an older plan, so the newer one stays open.</strong> Its
      notes were added here, and so were its ticks on changes that are still the same.{" "}
      <button type="button" className="link" onClick={() => void open(reply.input, { ...reply, evenIfOlder: true })}>
        Open the older plan
      </button>
    </Bar>
  );
}

function MergedReply(): ReactNode {
  if (!useSession((state) => state.hasMergedReply)) return null;
  return (
    <Bar label="Reply" isNews close={dismissReply}>
      That review is about the open plan. Its ticks and notes were added here.
    </Bar>
  );
}

function RemovedNote(): ReactNode {
  if (!useMarks(({ removed }) => removed)) return null;
  return (
    <Bar label="Removed note" isNews close={() => useMarks.setState({ removed: undefined })}>
      The note was removed.{" "}
      <button type="button" className="link" onClick={undoRemoval}>
        Undo
      </button>
    </Bar>
  );
}

function Strays(): ReactNode {
  const counts = useMarks(({ strays }) => countsText(strays.ticks.length, strays.notes.length));
  const [dismissed, setDismissed] = useState("");
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {counts && counts !== dismissed && (
        <Bar label="Earlier marks" close={() => setDismissed(counts)}>
          whyplan kept {counts} that it could not place in this plan.{" "}
          <button type="button" className="link" onClick={() => setOpen(true)}>
            Show the list
          </button>
        </Bar>
      )}
      {isOpen && <MarksDialog close={() => setOpen(false)} />}
    </>
  );
}

/** What the reader should know about their ticks and notes, under the header. */
export function MarkNotices(): ReactNode {
  return (
    <>
      <StorageWarning />
      <LateReply />
      <MergedReply />
      <RemovedNote />
      <Strays />
    </>
  );
}
