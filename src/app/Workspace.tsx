import type { ReactNode } from "react";
import { formatCount } from "../report/phrase.ts";
import { ActiveFilters } from "./answer/ActiveFilters.tsx";
import { AnswerPane } from "./answer/AnswerPane.tsx";
import { ExplanationPane } from "./explanation/ExplanationPane.tsx";
import { GraphPane } from "./graph/GraphPane.tsx";
import { navigate, type Pane, showPane, useChoices } from "./state/choices.ts";
import { useStack } from "./state/use-answer.ts";
import { useKeys } from "./ui/events.ts";
import { Boundary } from "./ui/Status.tsx";

const PANE_NAMES: Record<Pane, string> = { answer: "Summary", graph: "Graph", why: "Explanation" };

function LensTabs(): ReactNode {
  const { lenses } = useStack();
  const current = useChoices((choices) => choices.lens);
  useKeys(Object.fromEntries(lenses.map(({ id }, index) => [index + 1, () => navigate({ lens: id })])));
  return (
    <nav
      aria-label="Lenses"
      className="z-10 col-start-1 row-start-1 grid grid-cols-3 flex-wrap gap-0.5 border-line border-b bg-surface p-1 sm:flex lg:col-start-2 lg:m-3 lg:max-w-[calc(100%-1.5rem)] lg:self-start lg:justify-self-start lg:rounded-xl lg:border"
    >
      {lenses.map(({ id, name, count }) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === current}
          className="group h-7.5 whitespace-nowrap rounded-lg font-medium sm:px-2.5 lg:max-xl:px-1.5 lg:max-xl:text-xs hover:bg-inset aria-pressed:bg-ink aria-pressed:text-surface"
          onClick={() => navigate({ lens: id })}
        >
          {name}{" "}
          {count ? (
            <span className="text-muted text-xs group-aria-pressed:text-surface/75">{formatCount(count)}</span>
          ) : null}
        </button>
      ))}
    </nav>
  );
}

/** On a narrow screen the panes lie on top of each other, keeping their size and their place in a scroll. */
function PaneFrame({ pane, className, children }: { pane: Pane; className: string; children: ReactNode }): ReactNode {
  const isShown = useChoices((choices) => choices.pane === pane);
  return (
    <section
      aria-label={PANE_NAMES[pane]}
      className={`relative col-start-1 row-start-2 flex min-h-0 min-w-0 flex-col border-line lg:row-start-1 ${isShown ? "" : "max-lg:invisible"} ${className}`}
    >
      <Boundary>{children}</Boundary>
    </section>
  );
}

function PaneTabs(): ReactNode {
  const current = useChoices((choices) => choices.pane);
  return (
    <nav aria-label="Panes" className="row-start-3 flex border-line border-t lg:hidden">
      {current !== "answer" && <h1 className="sr-only">{PANE_NAMES[current]}</h1>}
      {(Object.keys(PANE_NAMES) as Pane[]).map((pane) => (
        <button
          key={pane}
          type="button"
          aria-pressed={pane === current}
          className="-mt-px h-12 flex-1 border-transparent border-t-2 font-semibold text-muted aria-pressed:border-accent aria-pressed:text-accent"
          onClick={() => showPane(pane)}
        >
          {PANE_NAMES[pane]}
        </button>
      ))}
    </nav>
  );
}

export function Workspace(): ReactNode {
  return (
    <main className="grid min-h-0 flex-1 grid-cols-1 grid-rows-[auto_minmax(0,1fr)_auto] lg:grid-cols-[clamp(17rem,22vw,26rem)_minmax(0,1fr)_clamp(20rem,27vw,34rem)] lg:grid-rows-1">
      <PaneFrame pane="answer" className="lg:border-r">
        <ActiveFilters />
        <AnswerPane />
      </PaneFrame>
      <LensTabs />
      <PaneFrame pane="graph" className="dotted lg:col-start-2">
        <GraphPane />
      </PaneFrame>
      <PaneFrame pane="why" className="lg:col-start-3 lg:border-l">
        <ExplanationPane />
      </PaneFrame>
      <PaneTabs />
    </main>
  );
}
