import type { ReactNode } from "react";
import { UNKNOWN_TEXT } from "../../model/shown.ts";
import type { OriginNote } from "../../report/lenses/unknown-origins.ts";
import { plainText, visible } from "../../report/phrase.ts";
import { navigate } from "../state/choices.ts";
import { visibleLines } from "../ui/ExcerptView.tsx";
import { PhraseView, renderEach } from "../ui/PhraseView.tsx";

/** Where the unknowns of one entry of a diff come from. */
export interface Origins {
  notes: OriginNote[];
  /** Whether the notes show under the entry. */
  isOpen: boolean;
  toggle(): void;
}

/** One origin elsewhere is a jump. With several, or one in this very resource, the link opens their list. */
function UnknownLink({ origins: { notes, isOpen, toggle } }: { origins: Origins }): ReactNode {
  const origin = notes.length === 1 ? notes[0]?.instance : undefined;
  return (
    <button
      type="button"
      title={notes.map(({ text }) => visible(plainText(text))).join("\n")}
      aria-expanded={origin === undefined ? isOpen : undefined}
      className="link text-left"
      onClick={() => (origin === undefined ? toggle() : navigate({ lens: "unknowns", selection: origin }))}
    >
      {UNKNOWN_TEXT}
    </button>
  );
}

/** A value, with each "(known after apply)" in it as a link. */
export function ValueText({ text, origins }: { text: string; origins?: Origins }): ReactNode {
  if (!origins) return visibleLines(text);
  return renderEach(text.split(UNKNOWN_TEXT), (part, at) => (
    <>
      {at > 0 && <UnknownLink origins={origins} />}
      {visibleLines(part)}
    </>
  ));
}

export function OriginNotes({ notes }: { notes: OriginNote[] }): ReactNode {
  return renderEach(notes, ({ text }) => (
    <p className="pt-0.5 pl-3.5 font-sans text-muted text-xs">
      <PhraseView phrase={text} />
    </p>
  ));
}
