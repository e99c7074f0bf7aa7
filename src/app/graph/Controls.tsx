import type { ReactNode } from "react";
import type { Picture } from "../../query/graph/picture.ts";
import { plural } from "../../report/phrase.ts";
import { useKeys } from "../ui/events.ts";
import { Icon } from "../ui/Icon.tsx";
import { EdgeShape } from "./draw/EdgeShape.tsx";
import { EDGE_LOOKS, stylesIn } from "./draw/edge-styles.ts";

const ZOOM_STEP = 1.25;
const HOPS = [1, 2, 3, 5];
const SAMPLE = [
  { x: 0, y: 4 },
  { x: 26, y: 4 },
];

/** Names the kinds of edge that this picture has, and what it leaves out. */
export function Legend({ picture }: { picture: Picture }): ReactNode {
  const { impliedEdges, omittedEdges, outOfFocus } = picture;
  return (
    <ul
      aria-label="Legend"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      className="flex max-h-full min-w-0 flex-1 flex-wrap gap-x-3 overflow-auto max-[30rem]:h-4 max-[30rem]:basis-full max-[30rem]:flex-nowrap max-[30rem]:[scrollbar-width:none] whitespace-nowrap text-[11.5px] text-muted leading-4 -outline-offset-2"
    >
      {omittedEdges > 0 && (
        <li
          data-tone="warning"
          className="font-semibold text-tone-ink"
          title="Fold a group or set a filter to see all."
        >
          {plural(omittedEdges, "edge")} left out
        </li>
      )}
      {outOfFocus ? <li className="font-semibold text-ink">{plural(outOfFocus, "resource")} out of focus</li> : null}
      {stylesIn(picture).map((style) => (
        <li key={style} className="flex items-center gap-1">
          <svg aria-hidden="true" width="26" height="8">
            <EdgeShape route={SAMPLE} style={style} />
          </svg>
          {EDGE_LOOKS[style].meaning}
        </li>
      ))}
      {impliedEdges > 0 && (
        <li title="Where A leads to B and B to C, no edge is drawn from A to C.">
          {plural(impliedEdges, "shortcut")} not drawn
        </li>
      )}
    </ul>
  );
}

export function FocusControl({ hops, choose }: { hops?: number; choose(hops: number | undefined): void }): ReactNode {
  return (
    <select
      aria-label="Focus on the selection"
      title="Draw only what is within so many edges of the selection"
      className={`h-7 w-auto shrink-0 rounded-lg border border-line px-1 font-medium text-xs ${hops ? "bg-accent-soft text-accent" : "bg-surface"}`}
      value={hops ?? ""}
      onChange={({ target }) => choose(Number(target.value) || undefined)}
    >
      <option value="">No focus</option>
      {HOPS.map((count) => (
        <option key={count} value={count}>
          {plural(count, "hop")}
        </option>
      ))}
    </select>
  );
}

export function ZoomControls({ zoomBy, fit }: { zoomBy(factor: number): void; fit(): void }): ReactNode {
  const zoomIn = (): void => zoomBy(ZOOM_STEP);
  const zoomOut = (): void => zoomBy(1 / ZOOM_STEP);
  const button = "grid h-6.5 place-items-center rounded-lg px-1.5 font-medium text-xs hover:bg-inset";
  useKeys({ "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": fit });
  return (
    <div className="flex shrink-0 rounded-lg border border-line">
      <button type="button" aria-label="Zoom out" title="Less detail" className={button} onClick={zoomOut}>
        <Icon name="minus" />
      </button>
      <button type="button" className={button} onClick={fit}>
        Fit
      </button>
      <button type="button" aria-label="Zoom in" title="More detail" className={button} onClick={zoomIn}>
        <Icon name="plus" />
      </button>
    </div>
  );
}
