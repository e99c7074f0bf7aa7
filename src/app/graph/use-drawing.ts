import { useCallback, useMemo, useRef, useState } from "react";
import type { Detail, Drawing, DrawingRequest } from "../../query/graph/detail.ts";
import type { Light, Point } from "../../query/graph/picture.ts";
import { useChoices } from "../state/choices.ts";
import { useAnswer, useQuestion } from "../state/use-answer.ts";
import type { PictureQuestion } from "../worker/protocol.ts";

export interface Shown {
  question: PictureQuestion;
  drawing: Drawing;
  light?: Light;
  /** Drawings with the same opening go on from each other. Another one is a new picture, to show whole. */
  opening: object;
}

interface Steering {
  shown?: Shown;
  /** A newer drawing is on its way. */
  isBusy: boolean;
  setDetail(detail: Detail): void;
  /** Starts again from the most detail that fits. */
  refit(): void;
}

/** The drawing of the reader's question. `hops` narrows it to what is around the selection. */
export function useDrawing(room: Point | undefined, hops: number | undefined): Steering {
  const asked = useQuestion();
  const folds = useChoices((choices) => choices.folds[choices.lens]);
  const selected = useChoices(({ cause, selection }) => cause ?? selection);
  const openCause = typeof selected === "string" ? selected : undefined;
  const on = hops === undefined ? undefined : selected;
  const [fits, setFits] = useState(0);
  // A new Review is not a new opening, so that cards stay where they are when a plan changes a little.
  const opening = useMemo(() => {
    const focus = on === undefined || hops === undefined ? undefined : { on, hops };
    return { question: { ...asked, focus }, room, fits };
  }, [asked, on, hops, room, fits]);
  const [zoomed, setZoomed] = useState<{ opening: object; detail: Detail }>();
  const last = useRef<DrawingRequest["kept"] & { opening: object }>(undefined);

  const wanted = useMemo(() => ({ opening, folds, openCause, zoomed }), [opening, folds, openCause, zoomed]);
  const latest = useAnswer(
    useCallback(
      async (queries) => {
        const { opening, folds, openCause, zoomed } = wanted;
        if (!opening.room) return undefined;
        const { frame, detail } =
          last.current?.opening === opening ? last.current : { frame: undefined, detail: undefined };
        const kept = frame && { frame, detail: zoomed?.opening === opening ? zoomed.detail : detail };
        const question = { ...opening.question, folds: folds ?? {} };
        const { cause, selection } = useChoices.getState();
        const lit = cause ?? selection;
        const { light, ...drawing } = await queries.drawing(question, { room: opening.room, openCause, kept }, lit);
        last.current = { opening, detail: drawing.detail, frame: drawing.frame };
        return { wanted, opening, drawing, light, lit, question: { ...question, usual: drawing.detail.folds } };
      },
      [wanted],
    ),
  );
  // A drawing comes with the light of the selection. Only a later selection needs another question.
  const relit = useAnswer(
    useCallback(
      async (queries) => {
        if (!latest || latest.lit === selected) return undefined;
        return { of: latest, shown: { ...latest, light: await queries.light(latest.question, selected) } };
      },
      [latest, selected],
    ),
  );
  const shown = relit && relit.of === latest && latest.lit !== selected ? relit.shown : latest;
  return {
    shown,
    isBusy: shown?.wanted !== wanted,
    setDetail: (detail) => setZoomed({ opening, detail }),
    refit: () => setFits(fits + 1),
  };
}
