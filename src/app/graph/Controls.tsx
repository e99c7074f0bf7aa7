import type { ReactNode } from "react";
import type { EdgeStyle, Picture } from "../../query/graph/picture.ts";
import { plural } from "../../report/phrase.ts";
import { useKeys } from "../ui/events.ts";
import { Icon } from "../ui/Icon.tsx";
import { EDGE_LOOKS } from "./edge-styles.ts";
import type { Stage } from "./stage.ts";

const ZOOM_STEP = 1.25;
const PANEL = "pointer-events-auto flex rounded-lg border border-line bg-surface";

/** Names the kinds of edge that this picture has. */
export function Legend({ picture }: { picture: Picture }): ReactNode {
  const used = new Set(picture.edges.map((edge) => edge.style));
  const looks = Object.entries(EDGE_LOOKS).filter(([style]) => used.has(style as EdgeStyle));
  if (looks.length === 0) return null;
  return (
    <ul aria-label="Legend" className={`${PANEL} flex-wrap gap-x-3 px-2.5 py-1.5 text-muted text-xs`}>
      {looks.map(([style, { meaning, dashes }]) => (
        <li key={style} className="flex items-center gap-1.5">
          <svg aria-hidden="true" width="24" height="8" viewBox="8 0 24 8" className="stroke-edge">
            <path d="M0 4h27" strokeWidth={style === "order" ? 1 : 1.5} strokeDasharray={dashes?.join(" ")} />
            <path d="m26 1 5 3-5 3" className={style === "order" ? "fill-none" : "fill-edge"} />
          </svg>
          {meaning}
        </li>
      ))}
      {picture.impliedEdges > 0 && (
        <li title="Where A leads to B and B to C, no edge is drawn from A to C.">
          {plural(picture.impliedEdges, "shortcut")} not drawn
        </li>
      )}
    </ul>
  );
}

export function ZoomControls({ stage, outOfSight }: { stage: Stage; outOfSight: number }): ReactNode {
  const zoomIn = (): void => stage.zoomBy(ZOOM_STEP);
  const zoomOut = (): void => stage.zoomBy(1 / ZOOM_STEP);
  const fit = (): void => stage.fit();
  const button = "grid h-7 place-items-center rounded-lg px-2 font-medium text-xs hover:bg-inset";
  useKeys({ "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": fit });
  return (
    <div className={`${PANEL} ml-auto`}>
      <button type="button" aria-label="Zoom out" className={button} onClick={zoomOut}>
        <Icon name="minus" />
      </button>
      <button type="button" className={button} onClick={fit}>
        <span>Fit{outOfSight > 0 && <span className="font-normal text-muted"> · {outOfSight} out of sight</span>}</span>
      </button>
      <button type="button" aria-label="Zoom in" className={button} onClick={zoomIn}>
        <Icon name="plus" />
      </button>
    </div>
  );
}
