import { groupBy } from "../../model/collections.ts";
import { sizeOf } from "./card-size.ts";
import { BOX_MARGIN } from "./columns.ts";
import { boundsOf, type Edge, type Picture, type Placement, type Point, type Rectangle } from "./picture.ts";
import { type Direction, routesOf } from "./routes.ts";

const POINTS_PER_INCH = 72;
const GATE = "gate";

interface DotObject {
  name: string;
  pos?: string;
  bb?: string;
  /** In inches. */
  width?: string;
  height?: string;
}

/** The part of Graphviz's `json0` output that places things. */
export interface DotOutput {
  objects?: DotObject[];
  edges?: { id?: string; pos?: string }[];
}

/** dot would put every card without an edge in one tall column: unseen edges lay them in rows. */
function rowsOfLooseCards({ cards, edges }: Picture): string[] {
  const joined = new Set(edges.flatMap((edge) => [edge.from, edge.to]));
  const loose = cards.filter((card) => !joined.has(card.id));
  const columns = Math.min(4, Math.max(edges.length > 0 ? 2 : 1, Math.ceil(Math.sqrt(loose.length / 4))));
  return [...groupBy(loose, (card) => card.box).values()].flatMap((row) =>
    row.flatMap((card, index) => (index % columns ? [`${row[index - 1]?.id} -> ${card.id} [style=invis]`] : [])),
  );
}

/** Puts each column on one rank, and an unseen edge keeps it behind the column before. */
function columnsOf({ cards }: Picture): string[] {
  const placed = cards.filter((card) => card.column !== undefined);
  const columns = [...groupBy(placed, (card) => card.column ?? 0)].sort(([a], [b]) => a - b).map(([, alike]) => alike);
  return columns.flatMap((column, at) => [
    `{ rank=same; ${column.map((card) => card.id).join("; ")} }`,
    ...(at > 0 ? [`${columns[at - 1]?.[0]?.id} -> ${column[0]?.id} [style=invis]`] : []),
  ]);
}

/** An unseen point between two lanes comes after every card of the first, and before every card of the second. */
function lanesOf({ cards }: Picture): string[] {
  const placed = cards.filter((card) => card.lane !== undefined);
  const lanes = [...groupBy(placed, (card) => card.lane ?? 0)].sort(([a], [b]) => a - b);
  const ids = lanes.map(([, alike]) => `{ ${alike.map((card) => card.id).join(" ")} }`);
  return ids
    .slice(1)
    .flatMap((lane, at) => [
      `${GATE}${at} [width=0.01, height=0.01]`,
      `${ids[at]} -> ${GATE}${at} -> ${lane} [style=invis]`,
    ]);
}

function edgesOf(picture: Picture): string[] {
  const columns = columnsOf(picture);
  const lanes = new Map(picture.cards.map(({ id, lane = 0 }) => [id, lane]));
  const goesBack = ({ from, to }: Edge): boolean => (lanes.get(from) ?? 0) > (lanes.get(to) ?? 0);
  return [
    ...picture.edges.map(
      (edge) => `${edge.from} -> ${edge.to} [id=${edge.id}${goesBack(edge) ? ", constraint=false" : ""}]`,
    ),
    ...lanesOf(picture),
    ...(picture.mayTurn ? ["newrank=true"] : []),
    ...(columns.length > 0 ? columns : rowsOfLooseCards(picture)),
  ];
}

function spacingOf({ edges }: Picture, direction: Direction): string {
  const isLabelled = edges.some((edge) => edge.label);
  if (direction === "down") return `nodesep=0.22; ranksep=${isLabelled ? 0.7 : 0.36}`;
  return `rankdir=LR; nodesep=0.3; ranksep=${isLabelled ? 1.1 : 0.55}`;
}

/** Input for the layout. It holds generated ids and no text from the plan. */
export function layoutDot(picture: Picture, direction: Direction = "across"): string {
  const cards = groupBy(picture.cards, (card) => card.box);
  const boxes = groupBy(picture.boxes, (box) => box.box);
  const contents = (box?: string): string[] => [
    ...(cards.get(box) ?? []).map((card) => {
      const { width, height } = sizeOf(card);
      return `${card.id} [width=${width / POINTS_PER_INCH}, height=${height / POINTS_PER_INCH}]`;
    }),
    // The label only keeps room for the box's title.
    ...(boxes.get(box) ?? []).flatMap(({ id }) => [
      `subgraph cluster_${id} { margin=${BOX_MARGIN}; label="."; fontsize=17`,
      ...contents(id),
      "}",
    ]),
  ];
  return [
    `digraph { ${spacingOf(picture, direction)}`,
    'node [shape=box, fixedsize=true, label=""]',
    "edge [arrowhead=none]",
    ...contents(),
    ...edgesOf(picture),
    "}",
  ].join("\n");
}

function pointOf(text: string): Point {
  const [x = 0, y = 0] = text.split(",").map(Number);
  return { x, y: -y };
}

function shapeOf({ pos = "", bb, ...inches }: DotObject): Rectangle {
  if (bb) {
    const [left = 0, bottom = 0, right = 0, top = 0] = bb.split(",").map(Number);
    return { x: left, y: -top, width: right - left, height: top - bottom };
  }
  const { x, y } = pointOf(pos);
  const [width = 0, height = 0] = [inches.width, inches.height].map((size) =>
    Math.round(Number(size) * POINTS_PER_INCH),
  );
  return { x: Math.round(x - width / 2), y: Math.round(y - height / 2), width, height };
}

/** Makes the boxes of all columns or lanes equally long. */
function stretchLanes({ cards, boxes }: Picture, shapes: Placement["shapes"], direction: Direction): void {
  if ((cards[0]?.column ?? cards[0]?.lane) === undefined) return;
  const all = boundsOf(Object.values(shapes));
  const span = direction === "down" ? { x: all.x, width: all.width } : { y: all.y, height: all.height };
  for (const { id, box } of boxes) if (box === undefined && shapes[id]) shapes[id] = { ...shapes[id], ...span };
}

export function placementOf(
  picture: Picture,
  { objects = [], edges = [] }: DotOutput,
  direction: Direction = "across",
): Placement {
  const shapes = Object.fromEntries(
    objects
      .filter(({ name, pos, bb }) => (pos ?? bb) && !name.startsWith(GATE))
      .map((object) => [object.name.replace("cluster_", ""), shapeOf(object)]),
  );
  const splines = new Map(edges.map(({ id, pos }) => [id, pos?.split(" ").map(pointOf)]));
  stretchLanes(picture, shapes, direction);
  return { shapes, routes: routesOf(picture, shapes, splines, direction), plain: false };
}
