import { type ReactNode, useContext } from "react";
import { visible } from "../../report/phrase.ts";
import { InputsButton } from "../inputs/InputsPanel.tsx";
import { ReviewButton } from "../review/ReviewButton.tsx";
import { ShareButton } from "../share/ShareButton.tsx";
import { chooseFiles } from "../start/Intake.tsx";
import { navigate, showStartPage, useChoices } from "../state/choices.ts";
import { StackContext } from "../state/use-answer.ts";
import { openingView } from "../state/view.ts";
import { useKeys } from "../ui/events.ts";
import { Icon, Wordmark } from "../ui/Icon.tsx";
import { Boundary } from "../ui/Status.tsx";
import type { Summary } from "../worker/protocol.ts";
import { FilterMenu } from "./FilterMenu.tsx";
import { KeyHelp } from "./KeyHelp.tsx";
import { PlanCounts } from "./PlanCounts.tsx";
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

export function Header({ summary }: { summary: Summary }): ReactNode {
  const stack = useContext(StackContext);
  return (
    <header className="shrink-0 border-line border-b px-2 sm:px-3.5">
      <div className="flex h-11 items-center gap-1.5 sm:gap-2">
        <button
          type="button"
          aria-label="whyplan: go to the start page"
          title="Start page"
          className="shrink-0 rounded-md text-base"
          onClick={() => showStartPage(true)}
        >
          <span className={stack ? "max-md:hidden" : ""}>
            <Wordmark />
          </span>
          {stack && <Icon name="home" className="m-1.5 size-4! md:hidden" />}
        </button>
        {stack && summary.stacks.length > 1 && (
          <button type="button" className="link shrink-0" onClick={() => navigate(openingView(summary, undefined))}>
            {summary.stacks.length} stacks
          </button>
        )}
        {stack && (
          <span className="mr-3 truncate text-muted max-sm:hidden" title={visible(stack.label)}>
            {visible(stack.label)}
          </span>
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
        <InputsButton summary={summary} chooseFiles={chooseFiles} />
        <ShareButton />
        <KeyHelp />
      </div>
      {stack && summary.stacks.length > 1 && (
        <p className="wrap-anywhere pb-1 font-semibold text-xs sm:hidden">{visible(stack.label)}</p>
      )}
      {stack && <PlanCounts stack={stack} />}
    </header>
  );
}
