import { instance } from "@viz-js/viz";
import { expose } from "comlink";
import { type DotOutput, layoutDot, placementOf } from "../../query/graph/dot.ts";
import { boundsOf, type Picture, type Placement } from "../../query/graph/picture.ts";
import type { Direction } from "../../query/graph/routes.ts";

/** With more cards, a second layout costs more time than it is worth. */
const MOST_TO_TURN = 60;

const graphviz = instance().then((viz) => {
  // The first layout compiles most of the engine, so it is spent on nothing while the reader still looks for a file.
  viz.renderJSON("digraph { rankdir=LR; subgraph cluster_a { a }; a -> b }", { format: "json0" });
  return viz;
});

async function placeGoing(picture: Picture, direction: Direction): Promise<Placement> {
  const output: DotOutput = JSON.parse(
    (await graphviz).renderString(layoutDot(picture, direction), { format: "json0" }),
  );
  return placementOf(picture, output, direction);
}

/** How much the picture must shrink. The pane is about square, and on a phone half as high again. */
function sizeOf({ shapes }: Placement, isPhone: boolean): number {
  const { width, height } = boundsOf(Object.values(shapes));
  return Math.max(width, height / (isPhone ? 1.5 : 1));
}

async function place(picture: Picture, isPhone: boolean): Promise<Placement> {
  const across = await placeGoing(picture, "across");
  if (!(picture.mayTurn || isPhone) || picture.cards.length > MOST_TO_TURN) return across;
  const down = await placeGoing(picture, "down");
  return sizeOf(down, isPhone) < sizeOf(across, isPhone) ? down : across;
}

export type Place = typeof place;

expose(place);
