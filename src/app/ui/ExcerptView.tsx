import type { ReactNode } from "react";
import type { Excerpt } from "../../model/review-parts.ts";
import { visible } from "../../report/phrase.ts";
import { PlaceLink } from "../source/PlaceLink.tsx";

export function visibleLines(text: string): string {
  return text.replaceAll("\t", "  ").split(/\r?\n/).map(visible).join("\n");
}

export function locationOf({ file, line }: Excerpt): string {
  return `${visible(file)}:${line}`;
}

export function ExcerptView({ excerpt, mark }: { excerpt: Excerpt; mark?: ReactNode }): ReactNode {
  const { text, focus: [start, end] = [0, 0] } = excerpt;
  return (
    <div className="wrap-anywhere mt-1.5 rounded-lg bg-inset px-2.5 py-1.5 font-mono">
      <div className="flex items-start justify-between gap-2 text-[10.5px] text-muted">
        <PlaceLink file={excerpt.file} line={excerpt.line}>
          {locationOf(excerpt)}
        </PlaceLink>
        {mark}
      </div>
      {text !== undefined && (
        <pre className="whitespace-pre-wrap text-[11.5px] text-ink">
          {visibleLines(text.slice(0, start))}
          {end > start && (
            <mark className="rounded-sm bg-accent/15 box-decoration-clone py-px text-ink">
              {visibleLines(text.slice(start, end))}
            </mark>
          )}
          {visibleLines(text.slice(end))}
        </pre>
      )}
    </div>
  );
}
