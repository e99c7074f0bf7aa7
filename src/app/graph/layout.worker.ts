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

/** The pane is about square, so the longer side decides how small the picture gets. */
function longerSide({ shapes }: Placement): number {
  const { width, height } = boundsOf(Object.values(shapes));
  return Math.max(width, height);
}

async function place(picture: Picture): Promise<Placement> {
  const across = await placeGoing(picture, "across");
  if (!picture.mayTurn || picture.cards.length > MOST_TO_TURN) return across;
  const down = await placeGoing(picture, "down");
  return longerSide(down) < longerSide(across) ? down : across;
}

export type Place = typeof place;

expose(place);
