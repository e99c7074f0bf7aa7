import type { ReactNode } from "react";
import { formatCount } from "../../report/phrase.ts";
import { toggleFilter, useChoices } from "../state/choices.ts";
import { actionWord, Glyph, PILL } from "../ui/Action.tsx";
import type { StackSummary } from "../worker/protocol.ts";

/** Terraform's own "Plan:" line, and the count of each action, which is also a filter. Filters change neither. */
export function PlanCounts({ stack: { planLine, counts } }: { stack: StackSummary }): ReactNode {
  const chosen = useChoices((choices) => choices.filters.actions);
  if (!planLine) return null;
  return (
    <div className="flex flex-wrap items-center gap-x-1.5 gap-y-1 pb-1.5 short:flex-nowrap short:overflow-x-auto short:pt-0.5">
      <p className="mr-2 font-mono short:shrink-0 font-semibold text-xs">{planLine}</p>
      {counts.map(({ action, count }) => (
        <button
          key={action}
          type="button"
          data-tone={action}
          aria-pressed={chosen.includes(action)}
          title="Filter by this action"
          className={`${PILL} h-6 ring-tone hover:ring-1 aria-pressed:ring-2 max-md:px-2`}
          onClick={() => toggleFilter("actions", action)}
        >
          <Glyph action={action} /> {formatCount(count)} {actionWord(action)}
        </button>
      ))}
    </div>
  );
}
