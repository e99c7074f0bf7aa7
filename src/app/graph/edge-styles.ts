import type { EdgeStyle } from "../../query/graph/picture.ts";

interface EdgeLook {
  meaning: string;
  /** Lengths of stroke and gap. */
  dashes?: number[];
}

export const EDGE_LOOKS: Record<EdgeStyle, EdgeLook> = {
  value: { meaning: "changed value" },
  unknown: { meaning: "unknown until apply", dashes: [7, 4] },
  wait: { meaning: "waits for", dashes: [2, 3.5] },
  guess: { meaning: "a guess", dashes: [9, 4, 2, 4] },
  order: { meaning: "needed by" },
  before: { meaning: "must end before" },
};
