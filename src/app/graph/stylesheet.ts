import type { StylesheetJson } from "cytoscape";
import { EDGE_LOOKS } from "./edge-styles.ts";

/** A canvas cannot use CSS variables, so the theme's colours are read out of them. */
export function stylesheet(): StylesheetJson {
  const theme = getComputedStyle(document.documentElement);
  const colour = (name: string): string => theme.getPropertyValue(`--color-${name}`).trim();
  const dashed = Object.entries(EDGE_LOOKS).filter(([, look]) => look.dashes);
  return [
    { selector: "core", style: { "active-bg-opacity": 0 } as never },
    {
      selector: "node",
      style: {
        width: "data(width)",
        height: "data(height)",
        shape: "rectangle",
        "background-opacity": 0,
        events: "no",
      },
    },
    {
      selector: "node.box",
      style: {
        shape: "round-rectangle",
        "corner-radius": "12",
        "background-color": colour("surface"),
        "background-opacity": 0.7,
        "border-width": 1,
        "border-color": colour("line-strong"),
        "z-compound-depth": "bottom",
      },
    },
    {
      selector: "edge",
      style: {
        width: 1.5,
        events: "no",
        "curve-style": "straight",
        "source-endpoint": "data(start)",
        "target-endpoint": "data(end)",
        "line-color": colour("edge"),
        "target-arrow-color": colour("edge"),
        "target-arrow-shape": "triangle",
        "arrow-scale": 0.9,
      },
    },
    {
      selector: "edge[weights]",
      style: {
        "curve-style": "segments",
        "edge-distances": "endpoints",
        "segment-weights": "data(weights)",
        "segment-distances": "data(distances)",
      } as never,
    },
    { selector: "edge.order", style: { width: 1.1, "target-arrow-shape": "vee" } },
    ...dashed.map(([name, { dashes }]) => ({
      selector: `edge.${name}`,
      style: { "line-style": "dashed" as const, "line-dash-pattern": dashes },
    })),
    { selector: "edge.dim", style: { "line-opacity": 0.5 } },
    {
      selector: "edge.lit",
      style: { width: 2, "line-color": colour("accent"), "target-arrow-color": colour("accent"), "z-index": 1 },
    },
  ];
}
