import type { EdgeStyle, Picture } from "../../../query/graph/picture.ts";

interface EdgeLook {
  meaning: string;
  /** Lengths of stroke and gap. */
  dashes?: number[];
}

export const EDGE_LOOKS: Record<EdgeStyle, EdgeLook> = {
  value: { meaning: "changed value" },
  unknown: { meaning: "unknown until apply", dashes: [5, 3] },
  wait: { meaning: "waits for", dashes: [1.5, 3] },
  guess: { meaning: "a guess", dashes: [11, 2, 1.5, 2] },
  order: { meaning: "needed by" },
  before: { meaning: "must end before" },
};

/** The kinds of edge that a picture has, for its legend. */
export function stylesIn({ edges }: Picture): EdgeStyle[] {
  return (Object.keys(EDGE_LOOKS) as EdgeStyle[]).filter((style) => edges.some((edge) => edge.style === style));
}
