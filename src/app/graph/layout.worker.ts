import { instance } from "@viz-js/viz";
import { expose } from "comlink";
import { recent } from "../../model/collections.ts";
import { type DotOutput, layoutDot, placementOf } from "../../query/graph/dot.ts";
import { boundsOf, type Picture, type Placement, type Point } from "../../query/graph/picture.ts";
import type { Direction } from "../../query/graph/routes.ts";

/** With more cards, a second layout costs more time than it is worth. */
const MOST_TO_TURN = 60;

const graphviz = instance().then((viz) => {
  // The first layout compiles most of the engine, so it is spent on nothing while the reader still looks for a file.
  viz.renderJSON("digraph { rankdir=LR; subgraph cluster_a { a }; a -> b }", { format: "json0" });
  return viz;
});

async function placeGoing(picture: Picture, direction: Direction): Promise<Placement> {
  const dot = layoutDot(picture, direction);
  const output: DotOutput = JSON.parse((await graphviz).renderString(dot, { format: "json0" }));
  return placementOf(picture, output, direction);
}

/** How much of the picture is in sight at full size. Going down is easier than going sideways. */
function shareInSight({ shapes }: Placement, room: Point): number {
  const { width, height } = boundsOf(Object.values(shapes));
  return Math.min(1, room.x / width) ** 1.5 * Math.min(1, room.y / height);
}

/** `room` is the size of the pane. Without it, as for an export, only waves and roles are turned. */
async function place(picture: Picture, room?: Point): Promise<Placement> {
  const across = await placeGoing(picture, "across");
  if (!(room ?? picture.mayTurn) || picture.cards.length > MOST_TO_TURN) return across;
  const sight = room ?? { x: 800, y: 800 };
  if (shareInSight(across, sight) === 1) return across;
  const down = await placeGoing(picture, "down");
  return shareInSight(down, sight) > shareInSight(across, sight) ? down : across;
}

export type Place = typeof place;

// A lens is laid out before it is chosen, and again each time the reader comes back to it.
expose(recent(place));
