import { type KeyboardEvent, type ReactNode, useCallback, useMemo, useState } from "react";
import type { Point } from "../../query/graph/picture.ts";
import { plural } from "../../report/phrase.ts";
import { select, useChoices } from "../state/choices.ts";
import { useDrawn } from "../state/drawn.ts";
import { useAnswer, useQuestion, useStack } from "../state/use-answer.ts";
import { isFiltered } from "../state/view.ts";
import { Canvas, type Drawing } from "./Canvas.tsx";
import { Legend, ZoomControls } from "./Controls.tsx";
import { layOut } from "./layout.ts";
import { Stage } from "./stage.ts";
import { usePrepared } from "./use-prepared.ts";

const PANS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: 80, y: 0 },
  ArrowRight: { x: -80, y: 0 },
  ArrowUp: { x: 0, y: 80 },
  ArrowDown: { x: 0, y: -80 },
};

/** The pane must grow or shrink by this much before the picture is laid out again. */
const ROOM_STEP = 48;

function useDrawing(room: Point | undefined): Drawing | undefined {
  const asked = useQuestion();
  const folds = useChoices((choices) => choices.folds[choices.lens]);
  const question = useMemo(() => ({ ...asked, folds: folds ?? {} }), [asked, folds]);
  return useAnswer(
    useCallback(
      async (queries) => {
        const picture = await queries.picture(question);
        return room && { question, picture, placement: await layOut(picture, room) };
      },
      [question, room],
    ),
  );
}

function Shortfalls({ drawing: { picture, placement } }: { drawing: Drawing }): ReactNode {
  const notes = [
    placement.plain && "This picture could not be laid out, so its cards stand in plain rows.",
    picture.omittedEdges > 0 && `Too many edges to draw: ${plural(picture.omittedEdges, "edge")} left out.`,
  ].filter(Boolean);
  if (notes.length === 0) return null;
  return (
    <p data-tone="warning" className="basis-full rounded-lg bg-tone-soft px-3 py-1.5 text-xs">
      {notes.join(" ")} Fold a module or set a filter to see less at once.
    </p>
  );
}

function Empty({ drawing: { question } }: { drawing: Drawing }): ReactNode {
  const lens = useStack().lenses.find(({ id }) => id === question.lens);
  return (
    <p className="pointer-events-none absolute inset-0 grid place-items-center p-8 text-center text-base text-muted">
      {isFiltered(question.filters) ? "Nothing in this lens passes the filters." : lens?.empty}
    </p>
  );
}

export function GraphPane(): ReactNode {
  const [stage, setStage] = useState<Stage>();
  const [room, setRoom] = useState<Point>();
  const [outOfSight, setOutOfSight] = useState(0);
  const mount = useCallback((container: HTMLDivElement) => {
    const created = new Stage(container, {
      onBackgroundTap: () => select(undefined),
      onRoom: (next) => setRoom((last) => (last && Math.abs(last.x - next.x) < ROOM_STEP ? last : next)),
      onOutOfSight: setOutOfSight,
    });
    setStage(created);
    return () => created.destroy();
  }, []);
  const selection = useChoices((choices) => choices.selection);
  const cause = useChoices((choices) => choices.cause);
  const latest = useDrawing(room);
  // A drawing is shown together with its light, since ids mean nothing from one picture to the next.
  const shown = useAnswer(
    useCallback(
      async (queries) =>
        latest && {
          drawing: latest,
          light: await queries.light(latest.question, cause ?? selection),
        },
      [latest, selection, cause],
    ),
  );
  useDrawn(useStack().client, "graph", Boolean(stage && shown));
  usePrepared(shown && room);

  function pan(event: KeyboardEvent): void {
    const shift = PANS[event.key];
    if (shift && !event.altKey) stage?.panBy(shift);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears keys that bubble up from the buttons inside
    <div className="absolute inset-0" onKeyDown={pan}>
      <div ref={mount} className="relative isolate size-full cursor-grab touch-none overflow-clip" />
      {stage && shown && (
        <>
          <Canvas stage={stage} drawing={shown.drawing} light={shown.light} />
          {shown.drawing.picture.cards.length === 0 && <Empty drawing={shown.drawing} />}
          <div className="pointer-events-none absolute inset-x-2.5 bottom-2 flex flex-wrap items-end gap-2">
            <Shortfalls drawing={shown.drawing} />
            <Legend picture={shown.drawing.picture} />
            <ZoomControls stage={stage} outOfSight={outOfSight} />
          </div>
        </>
      )}
    </div>
  );
}
