import { unique } from "../../model/collections.ts";
import { glyphOf } from "../../query/actions.ts";
import { faceOf, LINE_HEIGHT } from "../../query/graph/card-size.ts";
import {
  type Box,
  boundsOf,
  type Card,
  type Placement,
  type Point,
  type Rectangle,
} from "../../query/graph/picture.ts";
import { cut } from "../../query/values/value-text.ts";
import { formatCount, visible } from "../../report/phrase.ts";
import { EDGE_LOOKS } from "../graph/edge-styles.ts";
import { COLOURS, captionOf, edgesOf, type Figure, type ShownEdge, toneColour } from "./figure.ts";

const MARGIN = 24;
/** The room for the caption above the graph, and for the legend below it. */
const BAND = 40;
/** Of the font's size. The reader's font is not known, so this errs on the wide side. */
const LETTER_WIDTH = 0.56;
const SMALLEST_TYPE = 7.5;

type Attributes = Record<string, string | number | undefined>;

/** U+FFFE and U+FFFF are all that XML forbids and `visible` lets through. */
function escaped(text: string): string {
  return visible(text)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** `children` are markup already. */
function element(name: string, attributes: Attributes, ...children: string[]): string {
  const pairs = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${typeof value === "number" ? Number(value.toFixed(1)) : escaped(value)}"`,
  );
  return `<${name}${pairs.join("")}>${children.join("")}</${name}>`;
}

function widthOf(text: string, size: number): number {
  return visible(text).length * size * LETTER_WIDTH;
}

/** A picture has no tooltip, so long text shrinks before it is cut. */
function text(words: string, at: Point, size: number, look: Attributes = {}, room = Infinity): string {
  const fitting = Math.max(SMALLEST_TYPE, Math.min(size, room / widthOf(words, 1)));
  const shown = cut(visible(words), Math.round(room / fitting / LETTER_WIDTH));
  return element("text", { x: at.x, y: at.y, "font-size": fitting, fill: COLOURS.ink, ...look }, escaped(shown));
}

function pill(words: string, { x, y }: Point, fill: string): string {
  const width = widthOf(words, 10) + 14;
  const look = { fill: "#fff", "font-weight": 600, "text-anchor": "middle" };
  return (
    element("rect", { x, y, width, height: 16, rx: 8, fill }) + text(words, { x: x + width / 2, y: y + 11.5 }, 10, look)
  );
}

function boxSvg({ title }: Box, shape: Rectangle): string {
  return (
    element("rect", { ...shape, rx: 12, fill: "#f7f8fa", stroke: COLOURS.line }) +
    text(title, { x: shape.x + 13, y: shape.y + 18 }, 12, { fill: COLOURS.muted, "font-weight": 600 }, shape.width - 26)
  );
}

/** The caption and the title, wrapped as on screen. */
function nameLines(card: Card, { x, y, width }: Rectangle, indent: number): string[] {
  const { caption, title } = faceOf(card, width);
  return [...caption, ...title].map((line, at) => {
    const [size, look] = at < caption.length ? [11, { fill: COLOURS.muted }] : [12, { "font-weight": 600 }];
    return text(line, { x: x + indent, y: y + 18 + at * LINE_HEIGHT }, size, look, width - indent);
  });
}

function resourceFace(card: Card, shape: Rectangle): string[] {
  const { x, y, height } = shape;
  const band = `M${x + 22} ${y}h-12a10 10 0 0 0-10 10v${height - 20}a10 10 0 0 0 10 10h12z`;
  const glyphLook = { fill: "#fff", "font-weight": 700, "text-anchor": "middle" };
  return [
    element("path", { d: band, fill: toneColour(card.tone) }),
    text(glyphOf(card.action), { x: x + 11, y: y + height / 2 + 5 }, 15, glyphLook),
    ...nameLines(card, shape, 28),
  ];
}

/** Of a cause, or of a folded group with its counts. */
function plainFace(card: Card, shape: Rectangle): string[] {
  const totals = card.counts.map(({ action, count }) =>
    element("tspan", { fill: toneColour(action) }, escaped(`${glyphOf(action)} ${formatCount(count)}\u2003`)),
  );
  const look = { "font-size": totals.length > 3 ? 8 : 11, "font-weight": 600 };
  return [
    ...nameLines(card, shape, 9),
    element("text", { x: shape.x + 9, y: shape.y + shape.height - 9, ...look }, ...totals),
  ];
}

function cardSvg(card: Card, shape: Rectangle, isSelected: boolean): string {
  const { x, y, width, height } = shape;
  const isGroup = card.group !== undefined;
  const stroke = isGroup ? COLOURS.line : toneColour(card.tone);
  const frame = { ...shape, rx: 10, fill: "#fff", stroke, "stroke-dasharray": card.isData ? "4 3" : undefined };
  const ring = { x: x - 2, y: y - 2, width: width + 4, height: height + 4, rx: 12, fill: "none", "stroke-width": 2.5 };
  const { tag, severity } = card;
  return element(
    "g",
    {},
    element("title", {}, escaped(card.name)),
    card.size > 1 ? element("rect", { ...frame, x: x + 4, y: y + 4 }) : "",
    element("rect", frame),
    ...(isGroup || card.cause ? plainFace(card, shape) : resourceFace(card, shape)),
    isSelected ? element("rect", { ...ring, stroke: COLOURS.accent }) : "",
    tag ? pill(tag, { x: x + 8, y: y - 11 }, COLOURS.ink) : "",
    severity ? pill(severity, { x: x + width - widthOf(severity, 10) - 20, y: y - 11 }, toneColour(severity)) : "",
  );
}

function lineSvg(route: Point[], { style, isLit }: Pick<ShownEdge, "style" | "isLit">): string {
  return element("polyline", {
    points: route.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" "),
    fill: "none",
    stroke: isLit ? COLOURS.accent : COLOURS.edge,
    "stroke-width": isLit ? 2 : 1.3,
    "stroke-dasharray": EDGE_LOOKS[style].dashes?.join(" "),
    "marker-end": `url(#${isLit ? "accent" : "edge"})`,
  });
}

function labelSvg(label: string, route: Point[]): string {
  const [start, at, end] = [route[0], route[route.length >> 1], route.at(-1)];
  if (!start || !at || !end) return "";
  const room = Math.min(150, Math.max(70, Math.abs(end.x - start.x) - 10));
  const width = Math.min(room, widthOf(label, 10)) + 8;
  // On a level edge the label would hide the whole line.
  const y = at.y - (Math.abs(end.y - start.y) < 50 ? 22 : 8);
  return (
    element("rect", { x: at.x - width / 2, y, width, height: 16, rx: 5, fill: "#fff", stroke: COLOURS.line }) +
    text(label, { x: at.x, y: y + 11.5 }, 10, { "text-anchor": "middle" }, room)
  );
}

function arrowhead(id: "edge" | "accent"): string {
  const marker = {
    id,
    markerWidth: 9,
    markerHeight: 8,
    refX: 8,
    refY: 4,
    orient: "auto",
    markerUnits: "userSpaceOnUse",
  };
  return element("marker", marker, element("path", { d: "M0 0l9 4-9 4z", fill: COLOURS[id] }));
}

function legendOf(edges: ShownEdge[], { x, y }: Point): { parts: string[]; width: number } {
  let width = 0;
  const parts = unique(edges.map(({ style }) => style)).map((style) => {
    const { meaning } = EDGE_LOOKS[style];
    const left = x + width;
    width += 54 + widthOf(meaning, 11);
    const sample = [left, left + 32].map((at) => ({ x: at, y: y - 4 }));
    return lineSvg(sample, { style, isLit: false }) + text(meaning, { x: left + 38, y }, 11, { fill: COLOURS.muted });
  });
  return { parts, width };
}

export interface Svg {
  text: string;
  width: number;
  height: number;
}

/** The whole picture, however much of it is on screen, with no script, style sheet or outside resource. */
export function svgOf(figure: Figure, { shapes, routes }: Placement): Svg {
  const { picture, light } = figure;
  const edges = edgesOf(figure);
  const bends = Object.values(routes).map((route) => boundsOf(route.map((at) => ({ ...at, width: 0, height: 0 }))));
  const drawn = boundsOf([...Object.values(shapes), ...bends]);
  const caption = captionOf(figure);
  const legend = legendOf(edges, { x: drawn.x, y: drawn.y + drawn.height + BAND });
  const [x, y] = [drawn.x - MARGIN, drawn.y - BAND - MARGIN];
  const width = Math.ceil(Math.max(drawn.width, legend.width, widthOf(caption, 13)) + 2 * MARGIN);
  const height = Math.ceil(drawn.height + BAND + (edges.length > 0 ? BAND : 0) + 2 * MARGIN);
  const placed = <Item extends { id: string }>(
    items: Item[],
    draw: (item: Item, shape: Rectangle) => string,
  ): string[] =>
    items.flatMap((item) => {
      const shape = shapes[item.id];
      return shape ? [draw(item, shape)] : [];
    });
  const parts = [
    element("title", {}, escaped(caption)),
    element("defs", {}, arrowhead("edge"), arrowhead("accent")),
    element("rect", { x, y, width, height, fill: "#fff" }),
    text(caption, { x: drawn.x, y: y + MARGIN + 10 }, 13, { fill: COLOURS.muted }),
    ...placed(picture.boxes, boxSvg),
    ...edges.map((edge) => lineSvg(routes[edge.id] ?? [], edge)),
    ...placed(picture.cards, (card, shape) => cardSvg(card, shape, light?.selected.includes(card.id) ?? false)),
    ...edges.flatMap(({ id, label, isLit }) =>
      label && (isLit || picture.labelled) ? [labelSvg(label, routes[id] ?? [])] : [],
    ),
    ...legend.parts,
  ];
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: [x, y, width, height].join(" "),
    "font-family": "Inter, Helvetica, Arial, sans-serif",
  };
  return { text: `${element("svg", root, `\n${parts.join("\n")}\n`)}\n`, width, height };
}
