import { type ReactNode, useCallback, useEffect, useLayoutEffect, useMemo, useRef } from "react";
import { createPortal } from "react-dom";
import type { Box, Card, Light, Picture, Placement, Point, Rectangle } from "../../query/graph/picture.ts";
import { visible } from "../../report/phrase.ts";
import { explain, explainCause, setGroupsOpen } from "../state/choices.ts";
import { Icon } from "../ui/Icon.tsx";
import type { PictureQuestion } from "../worker/protocol.ts";
import { CardView, type Emphasis, onPress } from "./CardView.tsx";
import type { Stage } from "./stage.ts";

const NOWHERE: Rectangle = { x: 0, y: 0, width: 0, height: 0 };
/** An edge shorter than this joins neighbouring columns, with little room for its label. */
const SHORT_EDGE = 130;
/** And this one has none, so its label stands over the card that it leads to. */
const TIGHT_EDGE = 64;
const TITLE_LETTER_WIDTH = 6.6;

/** A picture with its layout: all that is needed to draw or export it. */
export interface Drawing {
  question: PictureQuestion;
  picture: Picture;
  placement: Placement;
}

function BoxTitle({ box, shape, close }: { box: Box; shape: Rectangle; close(): void }): ReactNode {
  const isLong = box.title.length * TITLE_LETTER_WIDTH > shape.width - 36;
  return (
    <button
      type="button"
      data-shape={box.id}
      aria-expanded
      aria-label={visible(box.title)}
      title={`Fold ${visible(box.title)}`}
      className="absolute flex w-max select-none items-center gap-1 rounded-md px-1.5 py-0.5 font-semibold text-xs text-muted hover:bg-inset hover:text-ink"
      style={{ left: shape.x + 3, top: shape.y + 2, maxWidth: shape.width - 8 }}
      {...onPress(close)}
    >
      <span className="truncate">{visible(isLong ? box.title.replace(/^module\./, "") : box.title)}</span>
      <Icon name="down" className="size-3" />
    </button>
  );
}

function labelPlace(route: Point[], target: Rectangle | undefined): { at: Point; look: string } {
  const [start = NOWHERE, at = NOWHERE, end = NOWHERE] = [route[0], route[route.length >> 1], route.at(-1)];
  const [across, down] = [Math.abs(end.x - start.x), Math.abs(end.y - start.y)];
  if (target && end.x === target.x + target.width)
    return { at: { x: end.x, y: target.y }, look: "-ml-4 max-w-24 -translate-x-full -translate-y-3" };
  if (across < 8 && down < TIGHT_EDGE) return { at, look: "ml-2 max-w-28 -translate-y-1/2" };
  if (target && end.x === target.x && across < TIGHT_EDGE)
    return { at: target, look: "-ml-3 max-w-24 -translate-y-2.5" };
  // On a level edge the label would hide the whole line.
  const lift = down < 50 && across > down ? "-translate-y-[calc(100%+6px)]" : "-translate-y-1/2";
  return { at, look: `-translate-x-1/2 ${lift} ${across < SHORT_EDGE && across > down ? "max-w-22" : "max-w-36"}` };
}

function EdgeLabel({ label, route, target }: { label: string; route: Point[]; target?: Rectangle }): ReactNode {
  const { at, look } = labelPlace(route, target);
  return (
    <code
      title={visible(label)}
      className={`pointer-events-none absolute w-max truncate rounded-md border border-line bg-surface px-1 text-[11px] leading-3.5 ${look}`}
      style={{ left: at.x, top: at.y }}
    >
      {visible(label)}
    </code>
  );
}

function emphasisOf({ id }: Card, light: Light | undefined, { undimmed }: Picture): Emphasis {
  if (!light?.selected.length) return "normal";
  if (light.selected.includes(id)) return "selected";
  return undimmed || light.edges.length === 0 || light.cards.includes(id) ? "normal" : "dim";
}

export function Canvas({ stage, drawing, light }: { stage: Stage; drawing: Drawing; light?: Light }): ReactNode {
  const { picture, placement } = drawing;
  const toggled = useRef<{ group: string; byKeyboard: boolean }>(undefined);
  const framed = useRef<Drawing>(undefined);
  const shapeOf = (id: string): Rectangle => placement.shapes[id] ?? NOWHERE;
  // Tab then runs from cause to effect.
  const cards = useMemo(() => {
    const at = ({ id }: Card): Point => placement.shapes[id] ?? NOWHERE;
    return picture.cards.toSorted((a, b) => at(a).x - at(b).x || at(a).y - at(b).y);
  }, [picture, placement]);

  const toggle = useCallback(
    (group: string, open: boolean): void => {
      toggled.current = { group, byKeyboard: stage.layer.querySelector(":focus-visible") !== null };
      setGroupsOpen({ [group]: open });
    },
    [stage],
  );
  const activate = useCallback(
    ({ id, group, cause, instance }: Card): void => {
      if (group !== undefined) toggle(group, true);
      else if (cause) explainCause(cause.id);
      else explain(light?.entries[id] ?? instance);
    },
    [toggle, light],
  );

  useLayoutEffect(() => {
    if (framed.current === drawing) {
      stage.light(light);
      stage.reveal(light?.selected ?? []);
      return;
    }
    const { group, byKeyboard } = toggled.current ?? {};
    const changed = [...picture.boxes, ...picture.cards].find((shape) => group && shape.group === group)?.id;
    framed.current = drawing;
    toggled.current = undefined;
    stage.draw(picture, placement);
    stage.light(light);
    // Causes, waves and roles are read from their start, wherever the neighbours of the selection lie.
    const focus = picture.cards[0]?.cause ? [] : picture.mayTurn ? light?.selected.slice(0, 1) : light?.cards;
    stage.frame(changed ? [changed] : (focus ?? []));
    stage.reveal(changed ? [changed] : (light?.selected ?? []), true);
    if (byKeyboard) stage.layer.querySelector<HTMLElement>(`[data-shape="${changed}"]`)?.focus();
  }, [stage, drawing, picture, placement, light]);

  useEffect(() => {
    function follow({ target }: FocusEvent): void {
      if (target instanceof HTMLElement && target.matches(":focus-visible"))
        stage.reveal([target.dataset.shape ?? ""], true);
    }
    stage.layer.addEventListener("focusin", follow);
    return () => stage.layer.removeEventListener("focusin", follow);
  }, [stage]);

  return createPortal(
    <>
      {picture.boxes.map((box) => (
        <BoxTitle key={box.id} box={box} shape={shapeOf(box.id)} close={() => toggle(box.group, false)} />
      ))}
      {cards.map((card) => (
        <CardView
          key={card.id}
          card={card}
          shape={shapeOf(card.id)}
          emphasis={emphasisOf(card, light, picture)}
          activate={activate}
        />
      ))}
      {(picture.labelled ? picture.edges : light?.edges)?.map(({ id, label }) => {
        const route = placement.routes[id];
        const target = placement.shapes[picture.edges.find((edge) => edge.id === id)?.to ?? ""];
        return label && route && <EdgeLabel key={id} label={label} route={route} target={target} />;
      })}
    </>,
    stage.layer,
  );
}
