import { type RefCallback, useCallback, useLayoutEffect, useRef, useState } from "react";
import type { Detail, Drawing } from "../../query/graph/detail.ts";
import type { Point, Rectangle } from "../../query/graph/picture.ts";
import { Camera, type View } from "./camera.ts";
import type { Shown } from "./use-drawing.ts";

const middleOf = ({ x, y, width, height }: Rectangle): Point => ({ x: x + width / 2, y: y + height / 2 });

/** What stays in its place on screen when the next drawing comes. */
type Anchor = { group: string } | { at: Point };

/** The shape nearest to a point that both drawings have. A folded group and its box have one id. */
function nearestShared(point: Point, before: Drawing, after: Drawing): string | undefined {
  const { shapes } = before.placement;
  const cards = new Set([...before.picture.cards, ...after.picture.cards].map(({ id }) => id));
  const distance = (id: string): number => {
    const { x, y } = middleOf(shapes[id] as Rectangle);
    return Math.hypot(x - point.x, y - point.y);
  };
  return [...cards]
    .filter((id) => shapes[id] && after.placement.shapes[id])
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** Moves the view so that the change from one drawing to the next happens around the anchor. */
function carryOver(camera: Camera, before: Drawing, after: Drawing, anchor: Anchor | undefined): void {
  const { x, y, k } = camera.view;
  const onScreen = (point: Point): Point => ({ x: point.x * k + x, y: point.y * k + y });
  if (anchor) {
    const id =
      "group" in anchor
        ? [...before.picture.cards, ...before.picture.boxes].find(({ group }) => group === anchor.group)?.id
        : nearestShared({ x: (anchor.at.x - x) / k, y: (anchor.at.y - y) / k }, before, after);
    const [was, now] = [before, after].map(({ placement }) => placement.shapes[id ?? ""]);
    if (was && now && "group" in anchor) camera.put(now, onScreen(was));
    else if (was && now) camera.put(middleOf(now), onScreen(middleOf(was)), 1);
    if (now && "group" in anchor) camera.reveal(now);
  }
  camera.reveal({ x: 0, y: 0, ...camera.size });
}

interface Steering {
  mount: RefCallback<HTMLElement>;
  camera?: Camera;
  view: View;
  /** Call it before a group opens or folds, to keep that group in its place. */
  hold(group: string): void;
}

/** Shows a new picture whole, keeps a changed one in place, and brings the selection into sight. */
export function useCamera(shown: Shown | undefined, setDetail: (detail: Detail) => void): Steering {
  const [camera, setCamera] = useState<Camera>();
  const [view, setView] = useState<View>({ x: 0, y: 0, k: 1 });
  const anchor = useRef<Anchor>(undefined);
  const seen = useRef<Shown>(undefined);
  const change = useRef(setDetail);
  const mount = useCallback((pane: HTMLElement | null) => {
    function onStep(direction: number, at: Point, isReal: boolean): boolean {
      const detail = seen.current?.drawing[direction > 0 ? "finer" : "coarser"];
      if (detail && isReal) {
        anchor.current = { at };
        change.current(detail);
      }
      return detail !== undefined;
    }
    if (pane) setCamera(new Camera(pane, { onView: setView, onStep }));
  }, []);

  useLayoutEffect(() => {
    change.current = setDetail;
    const before = seen.current;
    if (!camera || !shown || before === shown) return;
    seen.current = shown;
    const { width, height, shapes } = shown.drawing.placement;
    const held = anchor.current;
    camera.size = { width, height };
    if (before?.opening !== shown.opening) camera.showWhole();
    else if (before.drawing !== shown.drawing) carryOver(camera, before.drawing, shown.drawing, held);
    if (before?.drawing !== shown.drawing) anchor.current = undefined;
    const selected = shapes[shown.light?.selected[0] ?? ""];
    if (selected && !held) camera.reveal(selected);
  });

  const hold = (group: string): void => {
    anchor.current = { group };
  };
  return { mount, camera, view, hold };
}
