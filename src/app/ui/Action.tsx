import type { ReactNode } from "react";
import { glyphOf } from "../../query/actions.ts";
import type { Counts } from "../../report/answers.ts";
import { formatCount, visible } from "../../report/phrase.ts";

export const PILL =
  "inline-flex items-center gap-1 rounded-full bg-tone-soft px-2.5 py-0.5 font-semibold text-tone-ink text-xs whitespace-nowrap";

export function actionWord(action: string): string {
  return action === "no-op" ? "unchanged" : visible(action);
}

export function Glyph({ action }: { action: string }): ReactNode {
  return <span aria-hidden="true">{glyphOf(action)}</span>;
}

/** The small square in front of a row. */
export function ActionMark({ action }: { action: string }): ReactNode {
  return (
    <span
      role="img"
      aria-label={actionWord(action)}
      title={actionWord(action)}
      data-tone={action}
      className="grid h-4.5 w-5 shrink-0 place-items-center rounded bg-tone-soft font-bold text-tone-ink text-xs leading-none"
    >
      <Glyph action={action} />
    </span>
  );
}

export function CountPills({ counts, withWords = false }: { counts: Counts; withWords?: boolean }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1">
      {counts.map(({ action, count }) => (
        <span
          key={action}
          data-tone={action}
          className={`${PILL} ${withWords ? "" : "gap-0.5! px-1.5! py-0!"}`}
          title={`${count} ${actionWord(action)}`}
        >
          <Glyph action={action} /> {formatCount(count)}{" "}
          <span className={withWords ? "" : "sr-only"}>{actionWord(action)} </span>
        </span>
      ))}
    </span>
  );
}
