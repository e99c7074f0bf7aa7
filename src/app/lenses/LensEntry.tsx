import type { ReactNode } from "react";
import type { Phrase, Row } from "../../report/answers.ts";
import type { Item } from "../../report/lenses/lens-report.ts";
import { Disclosure, Some } from "../ui/Disclosure.tsx";
import { ExcerptView } from "../ui/ExcerptView.tsx";
import { PhraseView, renderEach } from "../ui/PhraseView.tsx";
import { RowView } from "../ui/RowView.tsx";

function line(phrase: Phrase): ReactNode {
  return (
    <p className="mt-1 text-muted">
      <PhraseView phrase={phrase} />
    </p>
  );
}

function Body({ entry: { text, details = [], excerpt, more } }: { entry: Item }): ReactNode {
  return (
    <>
      <PhraseView phrase={text} />
      {renderEach(details, line)}
      {excerpt && <ExcerptView excerpt={excerpt} />}
      {more && (
        <Disclosure title={more.title}>
          <Some items={more.lines ?? []} first={12} render={line} />
          <Some items={more.rows ?? []} first={12} render={(row: Row) => <RowView row={row} />} />
        </Disclosure>
      )}
    </>
  );
}

/** An entry in the answer of a lens. One that is about a resource is a card, with that resource at its head. */
export function LensEntry({ entry }: { entry: Item }): ReactNode {
  if (!entry.subject) {
    return (
      <div className="pt-1.5 pb-1 text-[12.5px]">
        <Body entry={entry} />
      </div>
    );
  }
  return (
    <div className="py-1">
      <div className="rounded-xl border border-line p-1">
        <RowView row={entry.subject} />
        <div className="px-1.5 pt-1 pb-1.5 text-[12.5px]">
          <Body entry={entry} />
        </div>
      </div>
    </div>
  );
}
