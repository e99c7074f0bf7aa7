import { type ReactNode, type SyntheticEvent, useEffect, useMemo, useState } from "react";
import { groupBy } from "../../model/collections.ts";
import { pathThrough } from "../../query/graph/light.ts";
import type { StackGraph, StackGraphEdge } from "../../report/forecast/graph.ts";
import { plural, visible } from "../../report/phrase.ts";
import { type Figure, useFigure } from "../export/figure.ts";
import { idAt, PictureShapes } from "../graph/draw/PictureShapes.tsx";
import { useOpenSession } from "../state/session.ts";
import { CountPills } from "../ui/Action.tsx";
import { Some } from "../ui/Disclosure.tsx";
import { renderEach } from "../ui/PhraseView.tsx";
import { openStack } from "./open-stack.ts";
import { stacksFigure } from "./stacks-figure.ts";

/** With more stacks than this, the picture is harder to read than the list. */
const MAX_DRAWN = 40;
const MAX_LABELS = 3;
/** As many as the column of text has room for. */
const COLUMNS = 4;

function StackButton({
  stack,
  graph,
  children,
}: {
  stack: number;
  graph: StackGraph;
  children?: ReactNode;
}): ReactNode {
  const { summary } = useOpenSession();
  const { counts = [] } = summary.stacks[stack] ?? {};
  const [name, forecast] = [visible(graph.names[stack] ?? ""), graph.forecasts[stack] ?? 0];
  return (
    <button
      type="button"
      title={name}
      className="flex size-full flex-col justify-center gap-1 rounded-xl border border-line-strong bg-surface px-3 py-2 text-left hover:border-accent"
      onClick={() => openStack(summary, stack)}
    >
      <span className="wrap-anywhere font-semibold leading-tight md:line-clamp-2">{name}</span>
      <span className="flex flex-wrap items-center gap-1 text-muted text-xs">
        {counts.length > 0 ? <CountPills counts={counts} /> : forecast === 0 && graph.quiet[stack]}
        {forecast > 0 && (
          <span
            data-tone="warning"
            className="rounded-full border border-tone border-dashed px-2 font-semibold text-tone-ink"
          >
            {forecast} forecast
          </span>
        )}
      </span>
      {children}
    </button>
  );
}

function Labels({ edge: { labels }, className }: { edge: StackGraphEdge; className: string }): ReactNode {
  const shown = labels.length > MAX_LABELS + 1 ? labels.slice(0, MAX_LABELS) : labels;
  return (
    <>
      {renderEach(shown, ({ name, changes }) => (
        <code
          data-tone="warning"
          title={visible(name)}
          className={`${className} ${changes ? "font-semibold text-tone-ink" : "text-muted"}`}
        >
          {visible(name)}
          {changes && <span className="sr-only"> (changes)</span>}
        </code>
      ))}
      {shown.length < labels.length && (
        <span className={`${className} text-muted`}>and {labels.length - shown.length} more</span>
      )}
    </>
  );
}

function Picture({ figure }: { figure: Figure }): ReactNode {
  const { summary } = useOpenSession();
  const { picture, placement } = figure;
  const [pointed, setPointed] = useState<string>();
  const path = useMemo(() => (pointed ? pathThrough(picture, pointed) : undefined), [picture, pointed]);
  function enter(event: SyntheticEvent): void {
    const card = picture.cards.find(({ id }) => id === idAt(event));
    if (card) openStack(summary, card.instance);
  }
  return (
    <div className="overflow-x-auto p-1 max-md:hidden">
      {/* biome-ignore lint/a11y/noSvgWithoutTitle: the section has a name, and so has each shape */}
      <svg
        className="select-none overflow-visible"
        width={placement.width}
        height={placement.height}
        onClick={enter}
        onKeyDown={(event) => (event.key === "Enter" || event.key === " ") && enter(event)}
        onPointerMove={(event) => setPointed(idAt(event))}
        onPointerLeave={() => setPointed(undefined)}
      >
        <PictureShapes picture={picture} placement={placement} path={path} />
      </svg>
    </div>
  );
}

/** The same as a list, for a phone and for many stacks. */
function Rounds({ graph, className }: { graph: StackGraph; className: string }): ReactNode {
  const incoming = useMemo(() => groupBy(graph.edges, ({ to }) => to), [graph]);
  const reads = (edge: StackGraphEdge): ReactNode => (
    <span className="wrap-anywhere text-muted text-xs">
      {edge.isGuess ? "Probably reads" : "Reads"} {visible(graph.names[edge.from] ?? "")}
      {edge.labels.length > 0 && ":"}
      <Labels edge={edge} className="ml-1.5 inline-block text-[11px]" />
    </span>
  );
  const card = (stack: number): ReactNode => (
    <div>
      <StackButton stack={stack} graph={graph}>
        {renderEach(incoming.get(stack) ?? [], reads)}
      </StackButton>
    </div>
  );
  return (
    <div className={`space-y-2 ${className}`}>
      <Some
        items={graph.rounds}
        first={8}
        render={(round, at) => (
          <div className="flex gap-2">
            <span className="mt-2 grid size-5 shrink-0 place-items-center rounded-full bg-inset font-semibold text-[11px] ring-1 ring-line">
              {at + 1}
            </span>
            <div className="grid min-w-0 flex-1 gap-2 md:grid-cols-3">
              <Some items={round} first={9} render={card} />
            </div>
          </div>
        )}
      />
    </div>
  );
}

/** The stacks that read each other, in the order in which to apply them, with the outputs that pass between them. */
export function StackGraphView({ graph }: { graph: StackGraph }): ReactNode {
  const count = graph.rounds.flat().length;
  const { stacks } = useOpenSession().summary;
  const figure = useMemo(() => stacksFigure(graph, stacks, COLUMNS), [graph, stacks]);
  useEffect(() => {
    if (figure.picture.cards.length > 0) useFigure.setState({ figure });
    return () => useFigure.setState({ figure: undefined });
  }, [figure]);
  if (count === 0) return null;
  return (
    <section aria-label="Apply order of the stacks" className="pb-3">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4 pb-2">
        <h2 className="eyebrow">Apply order of {plural(count, "stack")}</h2>
        <p className="text-muted text-xs">
          Outputs in{" "}
          <strong data-tone="warning" className="text-tone-ink">
            bold
          </strong>{" "}
          change.
          {graph.edges.some(({ isGuess }) => isGuess) && (
            <span className="max-md:hidden"> A dashed arrow is a guess.</span>
          )}
        </p>
      </div>
      {count <= MAX_DRAWN && <Picture figure={figure} />}
      <Rounds graph={graph} className={count <= MAX_DRAWN ? "md:hidden" : ""} />
    </section>
  );
}
