import { type ReactNode, type RefCallback, useCallback, useEffect, useState } from "react";
import type { Point } from "../../query/graph/picture.ts";
import { useFigure } from "../export/figure.ts";
import { useDrawn } from "../state/drawn.ts";
import { useStack } from "../state/use-answer.ts";
import { isFiltered } from "../state/view.ts";
import { Canvas, type PressedEdge } from "./Canvas.tsx";
import { FocusControl, Legend, ZoomControls } from "./Controls.tsx";
import { MARGIN } from "./camera.ts";
import { EdgeDetails } from "./EdgeDetails.tsx";
import { Minimap } from "./Minimap.tsx";
import { useCamera } from "./use-camera.ts";
import { type Shown, useDrawing } from "./use-drawing.ts";
import { usePrepared } from "./use-prepared.ts";

/** The size that a picture should fit. */
function useRoom(): [Point | undefined, RefCallback<HTMLElement>] {
  const [room, setRoom] = useState<Point>();
  const measure = useCallback((pane: HTMLElement) => {
    function update(): void {
      const [x, y] = [pane.clientWidth, pane.clientHeight].map((length) => Math.max(80, length - 2 * MARGIN));
      setRoom((last) => (x && y && (last?.x !== x || last.y !== y) ? { x, y } : last));
    }
    const observer = new ResizeObserver(update);
    observer.observe(pane);
    update();
    return () => observer.disconnect();
  }, []);
  return [room, measure];
}

/** Keeps what is on screen at hand for an export. */
function useExported(shown: Shown | undefined): void {
  const { name, lenses } = useStack();
  useEffect(() => {
    if (!shown) return;
    const { question, drawing, light } = shown;
    const lens = lenses.find(({ id }) => id === question.lens)?.name;
    const title = [name, lens, isFiltered(question.filters) && "filtered"].filter(Boolean).join(" · ");
    useFigure.setState({ figure: { title, light, picture: drawing.picture, placement: drawing.placement } });
    return () => useFigure.setState({ figure: undefined });
  }, [shown, name, lenses]);
}

function Empty({ shown: { question } }: { shown: Shown }): ReactNode {
  const lens = useStack().lenses.find(({ id }) => id === question.lens);
  return (
    <p className="pointer-events-none absolute inset-0 grid place-items-center p-8 text-center text-base text-muted">
      {isFiltered(question.filters) ? "Nothing in this lens passes the filters." : lens?.empty}
    </p>
  );
}

export function GraphPane(): ReactNode {
  const [room, measure] = useRoom();
  const [hops, setHops] = useState<number>();
  const [lastPressed, setPressed] = useState<PressedEdge & Pick<Shown, "opening">>();
  const { shown, isBusy, setDetail, refit } = useDrawing(room, hops);
  const { mount, camera, view, hold } = useCamera(shown, setDetail);
  useDrawn("graph", shown?.drawing);
  usePrepared(shown !== undefined);
  useExported(shown);
  const { edges, cards } = shown?.drawing.picture ?? {};
  const edge = edges?.find(({ id }) => lastPressed?.opening === shown?.opening && id === lastPressed?.id);
  const pressed = edge && lastPressed;
  const press = (next: PressedEdge | undefined): void =>
    setPressed(next && shown && { ...next, opening: shown.opening });
  return (
    <div className="absolute inset-0 flex flex-col">
      <div ref={measure} aria-busy={isBusy} className="relative min-h-0 flex-1">
        <div ref={mount} className="absolute inset-0 cursor-grab touch-none overflow-clip">
          {shown && camera && <Canvas {...{ shown, camera, view, hold, pressed, press }} />}
        </div>
        {shown && cards?.length === 0 && <Empty shown={shown} />}
        {shown && camera && cards?.length !== 0 && <Minimap drawing={shown.drawing} camera={camera} view={view} />}
        {shown && pressed && (
          <EdgeDetails question={shown.question} edge={edge} isAtTop={pressed.isLow} close={() => press(undefined)} />
        )}
      </div>
      <div className="flex h-9.5 shrink-0 items-center justify-end gap-x-1.5 border-line border-t bg-surface pr-1.5 pl-3 max-[30rem]:h-14 max-[30rem]:flex-wrap">
        {shown && (
          <>
            <Legend picture={shown.drawing.picture} />
            <FocusControl hops={hops} choose={setHops} />
            <ZoomControls zoomBy={(factor) => camera?.zoomBy(factor)} fit={refit} />
          </>
        )}
      </div>
    </div>
  );
}
