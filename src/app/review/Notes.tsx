import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { type MarkTarget, type Note, noteId, targetKey } from "../../model/marks.ts";
import { visible } from "../../report/phrase.ts";
import { useMarks, writeNote } from "../state/marks.ts";
import { visibleLines } from "../ui/ExcerptView.tsx";
import { FIELD } from "../ui/Fields.tsx";
import { Icon } from "../ui/Icon.tsx";

interface EditorProps {
  on: MarkTarget;
  /** The note to rewrite. */
  note?: Note;
  close(): void;
}

/** Saves however it goes away, be it by a scroll or another selection. Only Escape and Cancel discard. */
export function NoteEditor({ on, note, close }: EditorProps): ReactNode {
  const draft = useRef(note?.text ?? "");
  const saved = useRef(draft.current);
  const field = useRef<HTMLTextAreaElement>(null);
  const save = useEffectEvent(() => {
    const text = draft.current.trim();
    if (text === saved.current) return;
    saved.current = text;
    writeNote(on, text, note);
  });
  const finish = useEffectEvent(close);
  useEffect(() => {
    const saveDraft = (): void => save();
    // A dialog may be about to send the notes, so the editor does not stay open behind one.
    const onFocus = ({ target }: FocusEvent): void => {
      if (target instanceof Element && target.closest("dialog")?.contains(field.current) === false) finish();
    };
    field.current?.focus();
    addEventListener("focusin", onFocus);
    addEventListener("pagehide", saveDraft);
    return () => {
      removeEventListener("focusin", onFocus);
      removeEventListener("pagehide", saveDraft);
      saveDraft();
    };
  }, []);

  function discard(): void {
    draft.current = note?.text ?? "";
    close();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") discard();
    else if (event.key === "Enter" && !event.shiftKey) close();
    else return;
    event.preventDefault();
  }

  return (
    <div className="mt-1.5">
      <textarea
        ref={field}
        aria-label="Note"
        defaultValue={note?.text}
        placeholder="It travels in links and pages, unmasked"
        className={`${FIELD} field-sizing-content block h-auto max-h-48 min-h-14 py-1.5`}
        onChange={({ target }) => {
          draft.current = target.value;
        }}
        onKeyDown={onKeyDown}
      />
      <div className="mt-1.5 flex justify-end gap-1.5 text-xs">
        <button type="button" className="button h-7" onClick={discard}>
          Cancel
        </button>
        <button type="button" className="button button-primary h-7" onClick={close}>
          Save
        </button>
      </div>
    </div>
  );
}

/** Whether an editor is open. Closing it hands the focus back to the button that opened it. */
export function useEditing(): {
  isEditing: boolean;
  close(): void;
  opener: { ref: (button: HTMLButtonElement | null) => void; onClick(): void };
} {
  const [isEditing, setEditing] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const ref = (element: HTMLButtonElement | null): void => {
    button.current = element;
  };
  function close(): void {
    setEditing(false);
    button.current?.focus();
  }
  return { isEditing, close, opener: { ref, onClick: () => setEditing(!isEditing) } };
}

function NoteText({ note: { text, by, editedBy, at, replaces, carried } }: { note: Note }): ReactNode {
  const time = new Date(at).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  const facts = [
    by && visible(by),
    replaces ? `edited ${editedBy ? `by ${visible(editedBy)}, ` : ""}${time}` : time,
    carried && "written on an earlier plan",
  ];
  return (
    <div className="wrap-anywhere min-w-0 flex-1 py-0.5">
      <p className="whitespace-pre-wrap">{visibleLines(text)}</p>
      <p className="text-[11px] text-muted">{facts.filter(Boolean).join(" · ")}</p>
    </div>
  );
}

const NOTE = "mt-1.5 rounded-r-lg border-accent border-l-2 bg-inset py-1 pr-1 pl-2.5 text-[12.5px]";
export const SMALL_BUTTON = "grid size-6 shrink-0 place-items-center rounded-md text-muted hover:bg-line";

function NoteView({ note }: { note: Note }): ReactNode {
  const { isEditing, close, opener } = useEditing();
  const remove = (): void => writeNote(note.on, "", note);
  return (
    <>
      <div className={`${NOTE} flex items-start`}>
        <NoteText note={note} />
        <button type="button" aria-label="Edit the note" title="Edit" className={SMALL_BUTTON} {...opener}>
          <Icon name="pen" />
        </button>
        <button type="button" aria-label="Remove the note" title="Remove" className={SMALL_BUTTON} onClick={remove}>
          <Icon name="close" />
        </button>
      </div>
      {isEditing && <NoteEditor on={note.on} note={note} close={close} />}
    </>
  );
}

export function useNotes(on: MarkTarget): Note[] {
  return useMarks(({ notes }) => notes.get(targetKey(on))) ?? [];
}

export function Notes({ notes }: { notes: Note[] }): ReactNode {
  return notes.map((note) => <NoteView key={noteId(note)} note={note} />);
}
