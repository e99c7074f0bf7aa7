import { type ReactNode, useMemo } from "react";
import { groupBy } from "../../model/collections.ts";
import type { StackGraph, StackGraphEdge } from "../../report/forecast/graph.ts";
import { plural, visible } from "../../report/phrase.ts";
import { useOpenSession } from "../state/session.ts";
import { CountPills } from "../ui/Action.tsx";
import { Some } from "../ui/Disclosure.tsx";
import { renderEach } from "../ui/PhraseView.tsx";
import { CARD_WIDTH, LABEL_WIDTH, MAX_LABELS, stackLayout } from "./graph-layout.ts";
import { openStack } from "./open-stack.ts";

/** With more stacks than this, the picture is harder to read than the list. */
const MAX_DRAWN = 40;

const carriesChange = ({ labels }: StackGraphEdge): boolean => labels.some(({ changes }) => changes);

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
        {counts.length > 0 ? <CountPills counts={counts} /> : forecast === 0 && "No resource changes"}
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

function Picture({ graph }: { graph: StackGraph }): ReactNode {
  const { width, height, cards, edges } = useMemo(() => stackLayout(graph), [graph]);
  const cycles = groupBy(
    graph.edges.filter(({ isCycle }) => isCycle),
    ({ to }) => to,
  );
  const cycleNote = ({ from }: StackGraphEdge): ReactNode => (
    <span data-tone="warning" className="truncate text-tone-ink text-xs">
      ↺ reads {visible(graph.names[from] ?? "")}
    </span>
  );
  return (
    // A wide picture reaches past the column of text, as far as the window allows.
    <div className="relative left-1/2 w-max min-w-full max-w-[calc(100vw-3rem)] -translate-x-1/2 overflow-x-auto pb-2 max-md:hidden">
      <div className="relative" style={{ width, height }}>
        <svg aria-hidden="true" className="absolute overflow-visible" width={width} height={height}>
          <marker id="stack-arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" orient="auto">
            <path d="M0 0L8 4L0 8z" fill="context-stroke" />
          </marker>
          {renderEach(edges, ({ edge, path }) => (
            <path
              d={path}
              data-tone="warning"
              className={`fill-none stroke-[1.5] ${carriesChange(edge) ? "stroke-tone" : "stroke-edge"}`}
              strokeDasharray={edge.isGuess ? "5 4" : undefined}
              markerEnd="url(#stack-arrow)"
            />
          ))}
        </svg>
        {renderEach(edges, ({ edge, label }) => (
          <div
            className="absolute -translate-y-full pb-0.5"
            style={{ left: label.x, top: label.y, width: LABEL_WIDTH }}
          >
            <Labels edge={edge} className="block truncate text-[11px] leading-3.75" />
          </div>
        ))}
        {renderEach([...cards], ([stack, { x, y, height: tall }]) => (
          <div className="absolute" style={{ left: x, top: y, width: CARD_WIDTH, height: tall }}>
            <StackButton stack={stack} graph={graph}>
              {renderEach(cycles.get(stack)?.slice(0, 1) ?? [], cycleNote)}
            </StackButton>
          </div>
        ))}
      </div>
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
      {count <= MAX_DRAWN && <Picture graph={graph} />}
      <Rounds graph={graph} className={count <= MAX_DRAWN ? "md:hidden" : ""} />
    </section>
  );
}
