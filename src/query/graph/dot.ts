import { groupBy } from "../../model/collections.ts";
import { CARD_SIZE, type Picture, type Placement, type Point, type Rectangle } from "./picture.ts";
import { routesOf } from "./routes.ts";

const POINTS_PER_INCH = 72;

/** The part of Graphviz's `json0` output that places things. */
export interface DotOutput {
  objects?: { name: string; pos?: string; bb?: string }[];
  edges?: { id?: string; pos?: string }[];
}

/** dot would put every card without an edge in one tall column: unseen edges lay them in rows. */
function rowsOfLooseCards({ cards, edges }: Picture): string[] {
  const joined = new Set(edges.flatMap((edge) => [edge.from, edge.to]));
  const loose = cards.filter((card) => !joined.has(card.id));
  const columns = Math.min(4, Math.ceil(Math.sqrt(loose.length / 4)) + Number(edges.length > 0));
  return [...groupBy(loose, (card) => card.box).values()].flatMap((row) =>
    row.flatMap((card, index) => (index % columns ? [`${row[index - 1]?.id} -> ${card.id} [style=invis]`] : [])),
  );
}

/** Input for the layout. It holds generated ids and no text from the plan. */
export function layoutDot(picture: Picture): string {
  const cards = groupBy(picture.cards, (card) => card.box);
  const boxes = groupBy(picture.boxes, (box) => box.box);
  const contents = (box?: string): string[] => [
    ...(cards.get(box) ?? []).map((card) => card.id),
    // The label only keeps room for the box's title.
    ...(boxes.get(box) ?? []).flatMap(({ id }) => [
      `subgraph cluster_${id} { margin=14; label="."; fontsize=18`,
      ...contents(id),
      "}",
    ]),
  ];
  const [width, height] = [CARD_SIZE.width / POINTS_PER_INCH, CARD_SIZE.height / POINTS_PER_INCH];
  return [
    `digraph { rankdir=LR; nodesep=0.36; ranksep=${picture.edges.some((edge) => edge.label) ? 1.1 : 0.85}`,
    `node [shape=box, fixedsize=true, label="", width=${width}, height=${height}]`,
    "edge [arrowhead=none]",
    ...contents(),
    ...picture.edges.map((edge) => `${edge.from} -> ${edge.to} [id=${edge.id}]`),
    ...rowsOfLooseCards(picture),
    "}",
  ].join("\n");
}

function pointOf(text: string): Point {
  const [x = 0, y = 0] = text.split(",").map(Number);
  return { x, y: -y };
}

function shapeOf({ pos = "", bb }: { pos?: string; bb?: string }): Rectangle {
  if (bb) {
    const [left = 0, bottom = 0, right = 0, top = 0] = bb.split(",").map(Number);
    return { x: left, y: -top, width: right - left, height: top - bottom };
  }
  const { x, y } = pointOf(pos);
  return { x: x - CARD_SIZE.width / 2, y: y - CARD_SIZE.height / 2, ...CARD_SIZE };
}

export function placementOf(picture: Picture, { objects = [], edges = [] }: DotOutput): Placement {
  const shapes = Object.fromEntries(objects.map((object) => [object.name.replace("cluster_", ""), shapeOf(object)]));
  const splines = new Map(edges.map(({ id, pos }) => [id, pos?.split(" ").map(pointOf)]));
  return { shapes, routes: routesOf(picture, shapes, splines), plain: false };
}
