import { groupBy } from "../../model/collections.ts";
import type { Line } from "../../query/graph/card-size.ts";
import { arrange, measure } from "../../query/graph/layout/index.ts";
import type { Card, Edge } from "../../query/graph/picture.ts";
import type { StackGraph, StackGraphEdge } from "../../report/forecast/graph.ts";
import { plural } from "../../report/phrase.ts";
import type { Figure } from "../export/figure.ts";
import type { StackSummary } from "../worker/protocol.ts";

const MOST_OUTPUTS = 3;
const MEASURES = { look: "full", cardWidth: 200, gap: { x: 46, y: 24 } } as const;

/** What a stack reads from another, with what changes in bold. */
function readLines({ from, labels, isCycle }: StackGraphEdge, names: string[]): Line[] {
  const shown = labels.length > MOST_OUTPUTS + 1 ? labels.slice(0, MOST_OUTPUTS) : labels;
  return [
    { text: `${isCycle ? "in a cycle, " : ""}reads ${names[from]}`, font: "caption" },
    ...shown.map(
      ({ name, changes }): Line =>
        changes ? { text: `~ ${name}`, font: "tag" } : { text: `· ${name}`, font: "caption" },
    ),
    ...(shown.length < labels.length
      ? [{ text: `and ${labels.length - shown.length} more`, font: "caption" } as const]
      : []),
  ];
}

/** The stacks that read each other, as a picture of at most so many columns. A card's `instance` is its stack. */
export function stacksFigure(
  { rounds, edges, names, forecasts, quiet }: StackGraph,
  stacks: StackSummary[],
  columns: number,
): Figure {
  const incoming = groupBy(edges, ({ to }) => to);
  const cards = rounds.flat().map((stack): Card => {
    const [name = "", forecast = 0, counts = []] = [names[stack], forecasts[stack], stacks[stack]?.counts];
    const reads = incoming.get(stack)?.flatMap((edge) => readLines(edge, names)) ?? [];
    return {
      ...{ id: `s${stack}`, instance: stack, name, title: name, short: name, caption: "", kind: "group" },
      ...{ isGroup: true, action: "update", tone: "warning", size: 1, counts },
      tag: forecast > 0 ? `${forecast} forecast` : undefined,
      notes: [
        ...(counts.length + forecast === 0 ? [{ text: quiet[stack] ?? "", font: "caption" } as const] : []),
        ...reads,
      ],
    };
  });
  const arrows = edges
    .filter(({ from, to }) => from !== to)
    .map(({ from, to, isGuess, labels }): Edge => {
      const style = isGuess ? "guess" : labels.some(({ changes }) => changes) ? "value" : "order";
      return { id: `s${from}_s${to}`, from: `s${from}`, to: `s${to}`, style };
    });
  const picture = { cards, boxes: [], edges: arrows, impliedEdges: 0, omittedEdges: 0 };
  const placement = measure(arrange(picture, { columns, rows: cards.length }), MEASURES);
  return { title: `Apply order of ${plural(cards.length, "stack")}`, picture, placement };
}
