import { type FocusEvent, type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useState } from "react";
import { pathThrough } from "../../query/graph/light.ts";
import type { Point } from "../../query/graph/picture.ts";
import { explain, explainCause, select, setGroupsOpen } from "../state/choices.ts";
import type { Camera, View } from "./camera.ts";
import { idAt, PictureShapes } from "./draw/PictureShapes.tsx";
import type { Shown } from "./use-drawing.ts";

const PANS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: 80, y: 0 },
  ArrowRight: { x: -80, y: 0 },
  ArrowUp: { x: 0, y: 80 },
  ArrowDown: { x: 0, y: -80 },
};
/** From afar, text is set again only when the scale passes one of so many steps. */
const SCALE_STEPS = 40;

export interface PressedEdge {
  id: string;
  isLow: boolean;
}

interface Props {
  shown: Shown;
  camera: Camera;
  view: View;
  hold(group: string): void;
  pressed?: PressedEdge;
  press(edge: PressedEdge | undefined): void;
}

/** The picture on screen, and what pointing at it and pressing it do. */
export function Canvas({ shown: { drawing, light }, camera, view, hold, pressed, press }: Props): ReactNode {
  const { picture, placement } = drawing;
  const [pointed, setPointed] = useState<{ id?: string; picture: object }>();
  const traced = (pointed?.picture === picture ? pointed.id : undefined) ?? pressed?.id;
  const path = useMemo(() => (traced ? pathThrough(picture, traced) : undefined), [picture, traced]);

  function toggle(group: string, isOpen: boolean, from: Element): void {
    const [id, byKeyboard] = [idAt({ target: from }), from.matches(":focus-visible")];
    hold(group);
    setGroupsOpen({ [group]: isOpen });
    // A card and the box that it opens into are two elements, and the focus must pass from one to the other.
    const root = from.closest("svg");
    if (!byKeyboard || !root) return;
    new MutationObserver((_, observer) => {
      if (from.isConnected) return;
      observer.disconnect();
      root.querySelector<SVGElement>(`[data-shape="${id}"]`)?.focus({ preventScroll: true });
    }).observe(root, { childList: true, subtree: true });
  }

  function activate(event: MouseEvent | KeyboardEvent): void {
    const id = idAt(event);
    const card = picture.cards.find((one) => one.id === id);
    const group = (card ?? picture.boxes.find((one) => one.id === id))?.group;
    const isLow = "clientY" in event && event.clientY - event.currentTarget.getBoundingClientRect().y > camera.middle.y;
    setPointed(undefined);
    press(id && placement.routes[id] ? { id, isLow } : undefined);
    if (group !== undefined) toggle(group, card !== undefined, event.target as Element);
    else if (card?.cause) explainCause(card.cause.id);
    else if (card) explain(light?.entries[card.id] ?? card.instance);
    else if (!id && !pressed) select(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const shift = PANS[event.key];
    if (shift && !event.altKey) camera.panBy(shift);
    else if (event.key === "Enter" || event.key === " ") activate(event);
    else return;
    event.preventDefault();
  }

  function follow(event: FocusEvent): void {
    const shape = placement.shapes[idAt(event) ?? ""];
    if (shape && event.target.matches(":focus-visible")) camera.reveal(shape);
  }

  const scale = Math.min(1, Math.max(1, Math.floor(view.k * SCALE_STEPS)) / SCALE_STEPS);
  return (
    // biome-ignore lint/a11y/noSvgWithoutTitle: the pane has a name, and so has each shape
    <svg
      className="size-full select-none overflow-clip"
      onClick={activate}
      onKeyDown={onKeyDown}
      onFocus={follow}
      onPointerMove={(event) => {
        const id = event.pointerType === "mouse" && event.buttons === 0 ? idAt(event) : undefined;
        if (id !== pointed?.id || picture !== pointed?.picture) setPointed({ id, picture });
      }}
      onPointerLeave={() => setPointed(undefined)}
    >
      <g style={{ transform: `translate(${view.x}px,${view.y}px) scale(${view.k})` }}>
        <PictureShapes {...{ picture, placement, light, path, scale }} isLive />
      </g>
    </svg>
  );
}
