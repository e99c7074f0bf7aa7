import { type ReactNode, useContext } from "react";
import { formatCount, visible } from "../../report/phrase.ts";
import { ReviewButton } from "../review/ReviewButton.tsx";
import { ShareButton } from "../share/ShareButton.tsx";
import { chooseFiles } from "../start/Intake.tsx";
import { navigate, toggleFilter, useChoices } from "../state/choices.ts";
import { StackContext } from "../state/use-answer.ts";
import { openingView } from "../state/view.ts";
import { actionWord, Glyph, PILL } from "../ui/Action.tsx";
import { useKeys } from "../ui/events.ts";
import { Icon, Wordmark } from "../ui/Icon.tsx";
import { Boundary } from "../ui/Status.tsx";
import type { StackSummary, Summary } from "../worker/protocol.ts";
import { FilterMenu } from "./FilterMenu.tsx";
import { KeyHelp } from "./KeyHelp.tsx";
import { Search } from "./Search.tsx";

function HistoryButtons(): ReactNode {
  const canGoBack = useChoices(({ step }) => step > 0);
  const canGoForward = useChoices(({ step, lastStep }) => step < lastStep);
  const back = (): void => history.back();
  const forward = (): void => history.forward();
  const look = "grid size-7 place-items-center rounded-lg enabled:hover:bg-inset disabled:opacity-30";
  useKeys({ "[": canGoBack ? back : undefined, "]": canGoForward ? forward : undefined });
  return (
    <div className="flex max-lg:hidden">
      <button type="button" aria-label="Back" title="Back" disabled={!canGoBack} className={look} onClick={back}>
        <Icon name="left" />
      </button>
      <button
        type="button"
        aria-label="Forward"
        title="Forward"
        disabled={!canGoForward}
        className={look}
        onClick={forward}
      >
        <Icon name="right" />
      </button>
    </div>
  );
}

/** The plan's counts, each of which is also a filter. */
function ActionFilters({ stack }: { stack: StackSummary }): ReactNode {
  const chosen = useChoices((choices) => choices.filters.actions);
  return (
    <div className="flex shrink-0 gap-1.5 max-xl:hidden">
      {stack.counts.map(({ action, count }) => (
        <button
          key={action}
          type="button"
          data-tone={action}
          aria-pressed={chosen.includes(action)}
          title="Filter by this action"
          className={`${PILL} py-1 ring-tone hover:ring-1 aria-pressed:ring-2`}
          onClick={() => toggleFilter("actions", action)}
        >
          <Glyph action={action} /> {formatCount(count)} {actionWord(action)}
        </button>
      ))}
    </div>
  );
}

export function Header({ summary }: { summary: Summary }): ReactNode {
  const stack = useContext(StackContext);
  return (
    <header className="flex h-13 shrink-0 items-center gap-1.5 border-line border-b px-2 sm:gap-2 sm:px-3.5">
      <span className={`text-base ${stack ? "max-md:hidden" : ""}`}>
        <Wordmark />
      </span>
      {stack && summary.stacks.length > 1 && (
        <button type="button" className="link shrink-0" onClick={() => navigate(openingView(summary, undefined))}>
          {summary.stacks.length} stacks
        </button>
      )}
      {stack && (
        <>
          <span className="mr-3 truncate text-muted max-sm:hidden" title={visible(stack.label)}>
            {visible(stack.label)}
          </span>
          <ActionFilters stack={stack} />
        </>
      )}
      <span className={`flex-1 ${stack ? "max-sm:hidden" : ""}`} />
      <HistoryButtons />
      {stack && (
        <Boundary key={stack.index}>
          <Search />
          <FilterMenu />
        </Boundary>
      )}
      <ReviewButton />
      <button type="button" className="button max-sm:px-2" onClick={chooseFiles}>
        Open
      </button>
      <ShareButton />
      <KeyHelp />
    </header>
  );
}
