import type { KeyboardEvent, PointerEvent, ReactNode } from "react";
import * as v from "valibot";
import { create } from "zustand";
import { readSetting, writeSetting } from "./state/storage.ts";
import { Icon } from "./ui/Icon.tsx";

export type Side = "left" | "right";

const WIDTHS_KEY = "whyplan:panes";
const NARROWEST = 220;
const KEY_STEP = 24;
/** The most that one pane may take of the window. */
const LARGEST_SHARE = 0.4;
const USUAL_WIDTHS = { left: "clamp(17rem,22vw,26rem)", right: "clamp(20rem,26vw,34rem)" };

const PaneSchema = v.object({ width: v.optional(v.number()), isCollapsed: v.optional(v.boolean()) });
const PanesSchema = v.object({ left: PaneSchema, right: PaneSchema });
type Panes = v.InferOutput<typeof PanesSchema>;

export const usePanes = create<Panes>(() => readSetting(WIDTHS_KEY, PanesSchema) ?? { left: {}, right: {} });
usePanes.subscribe((panes) => writeSetting(WIDTHS_KEY, panes));

/** The columns of the workspace's grid. */
export function gridColumns(panes: Panes): string {
  const [left, right] = (["left", "right"] as const).map((side) => {
    const { width, isCollapsed } = panes[side];
    if (isCollapsed) return "0px";
    return width ? `min(${width}px,${LARGEST_SHARE * 100}vw)` : USUAL_WIDTHS[side];
  });
  return `${left} minmax(0,1fr) ${right}`;
}

function resize(side: Side, width: number): void {
  usePanes.setState({
    [side]: { width: Math.round(Math.max(NARROWEST, Math.min(width, innerWidth * LARGEST_SHARE))) },
  });
}

/** The border between the graph and a side pane. Drag it, or use the arrow keys. Its button collapses the pane. */
export function PaneEdge({ side, name }: { side: Side; name: string }): ReactNode {
  const pane = usePanes((panes) => panes[side]);
  const widthAt = (x: number): number => (side === "left" ? x : innerWidth - x);
  const label = `${pane.isCollapsed ? "Show" : "Collapse"} the ${name}`;

  function onKeyDown({ key, currentTarget }: KeyboardEvent): void {
    const by = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[key];
    const { x, width } = currentTarget.getBoundingClientRect();
    if (by) resize(side, widthAt(x + width / 2 + by));
  }

  function onPointerMove({ currentTarget, pointerId, clientX }: PointerEvent): void {
    if (currentTarget.hasPointerCapture(pointerId)) resize(side, widthAt(clientX));
  }

  const column = side === "left" ? "justify-self-start" : "justify-self-end";
  return (
    <div className={`relative z-20 col-start-2 row-span-2 row-start-1 w-0 max-lg:hidden ${column}`}>
      {!pane.isCollapsed && (
        <hr
          tabIndex={0}
          aria-label={`Width of the ${name}`}
          aria-orientation="vertical"
          aria-valuenow={Math.round((100 * (pane.width ?? innerWidth / 4)) / innerWidth)}
          className="absolute inset-y-0 -left-0.75 h-auto w-1.5 cursor-col-resize touch-none select-none border-0 hover:bg-accent/40"
          onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
          onPointerMove={onPointerMove}
          onDoubleClick={() => usePanes.setState({ [side]: {} })}
          onKeyDown={onKeyDown}
        />
      )}
      <button
        type="button"
        aria-label={label}
        title={label}
        className={`absolute top-1.5 grid h-6 w-6 place-items-center rounded-md text-muted hover:bg-inset hover:text-ink ${side === "left" ? "left-1" : "right-1"}`}
        onClick={() => usePanes.setState({ [side]: { ...pane, isCollapsed: !pane.isCollapsed } })}
      >
        <Icon name={side === "left" ? "leftPane" : "rightPane"} />
      </button>
    </div>
  );
}
