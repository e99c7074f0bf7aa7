import type { ReactNode } from "react";
import type { Excerpt } from "../../model/review-parts.ts";
import type { EditedLine } from "../../report/answers.ts";
import { visible } from "../../report/phrase.ts";
import { PlaceLink } from "../source/PlaceLink.tsx";
import { visibleLines } from "../ui/ExcerptView.tsx";
import { Icon } from "../ui/Icon.tsx";
import { renderEach } from "../ui/PhraseView.tsx";

/** The line on the forge, where that is known. */
export function ForgeLink({ line: { url, label } }: { line: EditedLine }): ReactNode {
  return (
    url && (
      <a href={url} target="_blank" rel="noreferrer" aria-label={`${visible(label)} on the forge`} className="link">
        <Icon name="out" className="ml-1 inline size-3! align-[-1px]" />
      </a>
    )
  );
}

export function LineName({ line, text = line.label }: { line: EditedLine; text?: string }): ReactNode {
  // An excerpt has its path from the root module's folder, as the Source lens has.
  const { file } = line.after ?? line.before ?? line;
  return (
    <span className="wrap-anywhere relative text-[11px] text-muted">
      <PlaceLink file={file} line={line.line}>
        {visible(text)}
      </PlaceLink>
      <ForgeLink line={line} />
      {line.deleted && " (deleted)"}
    </span>
  );
}

function Side({ excerpt, isNew }: { excerpt?: Excerpt; isNew: boolean }): ReactNode {
  const Line = isNew ? "ins" : "del";
  return renderEach(excerpt?.text === undefined ? [] : visibleLines(excerpt.text).split("\n"), (text) => (
    <Line
      data-tone={isNew ? "create" : "delete"}
      className="flex gap-2 bg-tone-faint px-2.5 font-mono text-xs leading-5 no-underline"
    >
      <span className="select-none font-bold text-tone-ink">{isNew ? "+" : "−"}</span>
      <code className="wrap-anywhere min-w-0 whitespace-pre-wrap">{text}</code>
    </Line>
  ));
}

/** A line as it was and as it is. */
export function Sides({ line: { before, after } }: { line: EditedLine }): ReactNode {
  return (
    <>
      <Side excerpt={before} isNew={false} />
      <Side excerpt={after} isNew />
    </>
  );
}

export function EditedLineView({ line, children }: { line: EditedLine; children?: ReactNode }): ReactNode {
  if (!line.before && !line.after)
    return (
      <p className="mt-1 text-xs">
        <LineName line={line} /> {children}
      </p>
    );
  return (
    <div className="mt-1.5 overflow-hidden rounded-lg border border-line">
      <p className="bg-inset px-2.5 py-0.5 text-xs">
        <LineName line={line} /> {children}
      </p>
      <Sides line={line} />
    </div>
  );
}
