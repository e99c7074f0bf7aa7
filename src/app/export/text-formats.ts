import { groupBy } from "../../model/collections.ts";
import type { Box, Card, Picture } from "../../query/graph/picture.ts";
import { mermaidLabel } from "../../report/markdown/mermaid.ts";
import { visible } from "../../report/phrase.ts";
import { EDGE_LOOKS } from "../graph/draw/edge-styles.ts";
import { COLOURS, captionOf, cardLines, edgesOf, type Figure, type ShownEdge, toneColour } from "./figure.ts";

interface Syntax {
  card(card: Card): string;
  open(box: Box): string;
  close: string;
}

function nested({ cards, boxes }: Picture, syntax: Syntax): string[] {
  const [cardsIn, boxesIn] = [groupBy(cards, ({ box }) => box), groupBy(boxes, ({ box }) => box)];
  const contents = (id?: string): string[] =>
    [
      ...(cardsIn.get(id) ?? []).map(syntax.card),
      ...(boxesIn.get(id) ?? []).flatMap((box) => [syntax.open(box), ...contents(box.id), syntax.close]),
    ].map((line) => `  ${line}`);
  return contents();
}

/** These formats have no legend, so an edge that is more than it seems says so itself. */
function edgeLines({ label, style }: ShownEdge): string[] {
  return [...(label ? [label] : []), ...(EDGE_LOOKS[style].dashes ? [`(${EDGE_LOOKS[style].meaning})`] : [])];
}

export function mermaidOf(figure: Figure): string {
  const { picture } = figure;
  const edges = edgesOf(figure);
  const lit = edges.flatMap(({ isLit }, position) => (isLit ? [position] : []));
  const shapes = nested(picture, {
    card: (card) => `${card.id}(${mermaidLabel(...cardLines(card))})`,
    open: ({ id, title }) => `subgraph ${id}[${mermaidLabel(title)}]`,
    close: "end",
  });
  const arrows = edges.map((edge) => {
    const lines = edgeLines(edge);
    const label = lines.length > 0 ? `|${mermaidLabel(...lines)}|` : "";
    return `  ${edge.from} ${EDGE_LOOKS[edge.style].dashes ? "-.->" : "-->"}${label} ${edge.to}`;
  });
  const tones = [...groupBy(picture.cards, ({ tone }) => toneColour(tone))].flatMap(([colour, cards], position) => [
    `  classDef tone${position} stroke:${colour},stroke-width:2px`,
    `  class ${cards.map(({ id }) => id).join(",")} tone${position}`,
  ]);
  return [
    "flowchart LR",
    `  caption[${mermaidLabel(captionOf(figure))}]`,
    "  style caption fill:none,stroke:none",
    ...shapes,
    ...arrows,
    ...tones,
    ...(lit.length > 0 ? [`  linkStyle ${lit.join(",")} stroke:${COLOURS.accent},stroke-width:2px`] : []),
    "",
  ].join("\n");
}

/** Graphviz reads backslash escapes and HTML entities in a quoted label. */
function dotLabel(...lines: string[]): string {
  return `"${lines.map((line) => visible(line).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")).join("\\n")}"`;
}

export function dotOf(figure: Figure): string {
  const shapes = nested(figure.picture, {
    card: (card) =>
      `${card.id} [label=${dotLabel(...cardLines(card))}, color="${toneColour(card.tone)}"${card.isDashed ? ', style="rounded,dashed"' : ""}]`,
    open: ({ id, title }) =>
      `subgraph cluster_${id} { label=${dotLabel(title)}; style=rounded; color="${COLOURS.line}"`,
    close: "}",
  });
  const arrows = edgesOf(figure).map((edge) => {
    const style = EDGE_LOOKS[edge.style].dashes ? "dashed" : "solid";
    const colour = edge.isLit ? COLOURS.accent : COLOURS.edge;
    return `  ${edge.from} -> ${edge.to} [label=${dotLabel(...edgeLines(edge))}, style=${style}, color="${colour}"]`;
  });
  return [
    "digraph whyplan {",
    `  graph [rankdir=LR, fontname=Helvetica, labelloc=t, labeljust=l, label=${dotLabel(captionOf(figure))}]`,
    "  node [shape=box, style=rounded, penwidth=1.5, fontname=Helvetica, fontsize=11]",
    "  edge [fontname=Helvetica, fontsize=9]",
    ...shapes,
    ...arrows,
    "}",
    "",
  ].join("\n");
}
