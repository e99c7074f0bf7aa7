import type { CSSProperties, ReactNode } from "react";
import { formatCount } from "../report/phrase.ts";
import { ActiveFilters } from "./answer/ActiveFilters.tsx";
import { AnswerPane } from "./answer/AnswerPane.tsx";
import { ExplanationPane } from "./explanation/ExplanationPane.tsx";
import { GraphPane } from "./graph/GraphPane.tsx";
import { gridColumns, PaneEdge, type Side, usePanes } from "./PaneEdge.tsx";
import { SourcePane } from "./source/SourcePane.tsx";
import { navigate, type Pane, showPane, useChoices } from "./state/choices.ts";
import { useSelectionWithinFilters } from "./state/selection.ts";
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
      className="col-start-1 row-start-1 flex gap-0.5 border-line border-b bg-surface p-1 max-sm:justify-center lg:col-start-2 lg:px-7.5 tall:flex-wrap short:justify-start! short:overflow-x-auto"
    >
      {lenses.map(({ id, name, count }) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === current}
          className="group h-7 whitespace-nowrap rounded-lg px-2 font-medium text-[13px] lg:max-[90rem]:px-1.5 lg:max-[90rem]:text-xs hover:bg-inset aria-pressed:bg-ink aria-pressed:text-surface"
          onClick={() => navigate(id === "source" ? { lens: id, pane: "graph" } : { lens: id })}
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
      className={`relative col-start-1 row-start-2 flex min-h-0 min-w-0 flex-col border-line ${isShown ? "" : "max-lg:invisible"} ${className}`}
    >
      <Boundary>{children}</Boundary>
    </section>
  );
}

function PaneTabs(): ReactNode {
  const current = useChoices((choices) => choices.pane);
  const showsSource = useChoices(({ lens }) => lens === "source");
  return (
    <nav
      aria-label="Panes"
      className="row-start-3 flex border-line border-t lg:hidden short:col-start-2 short:row-span-2 short:row-start-1 short:flex-col short:border-t-0 short:border-l"
    >
      {current !== "answer" && <h1 className="sr-only">{PANE_NAMES[current]}</h1>}
      {(Object.keys(PANE_NAMES) as Pane[]).map((pane) => (
        <button
          key={pane}
          type="button"
          aria-pressed={pane === current}
          className="-mt-px h-12 flex-1 border-transparent border-t-2 font-semibold text-muted aria-pressed:border-accent aria-pressed:text-accent short:mt-0 short:-ml-px short:border-t-0 short:border-l-2 short:px-2 short:text-xs"
          onClick={() => showPane(pane)}
        >
          {pane === "graph" && showsSource ? "Files" : PANE_NAMES[pane]}
        </button>
      ))}
    </nav>
  );
}

export function Workspace(): ReactNode {
  const panes = usePanes();
  const sideLook = (side: Side): string =>
    `lg:row-span-2 lg:row-start-1 ${panes[side].isCollapsed ? "lg:invisible lg:overflow-hidden" : ""}`;
  const showsSource = useChoices(({ lens }) => lens === "source");
  useSelectionWithinFilters();
  return (
    <main
      className="grid min-h-0 flex-1 grid-cols-1 grid-rows-[auto_minmax(0,1fr)_auto] lg:grid-cols-(--columns) short:grid-cols-[minmax(0,1fr)_auto]"
      style={{ "--columns": gridColumns(panes) } as CSSProperties}
    >
      {panes.left.isCollapsed && <h1 className="sr-only max-lg:hidden">{PANE_NAMES.graph}</h1>}
      <PaneFrame pane="answer" className={`lg:border-r ${sideLook("left")}`}>
        <ActiveFilters />
        <AnswerPane />
      </PaneFrame>
      <PaneEdge side="left" name="summary" />
      <LensTabs />
      <PaneFrame pane="graph" className="dotted lg:col-start-2">
        {showsSource && <SourcePane />}
        <div
          className={`relative min-h-0 flex-1 ${showsSource ? "max-sm:invisible short:invisible overflow-hidden" : ""}`}
        >
          <GraphPane />
        </div>
      </PaneFrame>
      <PaneEdge side="right" name="explanation" />
      <PaneFrame pane="why" className={`short:overflow-y-auto lg:col-start-3 lg:border-l ${sideLook("right")}`}>
        <ExplanationPane />
      </PaneFrame>
      <PaneTabs />
    </main>
  );
}
