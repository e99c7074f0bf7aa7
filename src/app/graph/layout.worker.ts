import { instance } from "@viz-js/viz";
import { expose } from "comlink";
import { type DotOutput, layoutDot, placementOf } from "../../query/graph/dot.ts";
import type { Picture, Placement } from "../../query/graph/picture.ts";

const graphviz = instance().then((viz) => {
  // The first layout compiles most of the engine, so it is spent on nothing while the reader still looks for a file.
  viz.renderJSON("digraph { rankdir=LR; subgraph cluster_a { a }; a -> b }", { format: "json0" });
  return viz;
});

async function place(picture: Picture): Promise<Placement> {
  const output: DotOutput = JSON.parse((await graphviz).renderString(layoutDot(picture), { format: "json0" }));
  return placementOf(picture, output);
}

export type Place = typeof place;

expose(place);
