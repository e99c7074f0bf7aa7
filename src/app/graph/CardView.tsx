import { type ButtonHTMLAttributes, memo, type ReactNode } from "react";
import type { Card, Point, Rectangle } from "../../query/graph/picture.ts";
import { formatCount, visible } from "../../report/phrase.ts";
import { actionWord, Glyph } from "../ui/Action.tsx";
import { Icon } from "../ui/Icon.tsx";

const DRAG_DISTANCE = 6;

export type Emphasis = "selected" | "normal" | "dim";

let pressedAt: Point | undefined;

/** Cytoscape swallows a touch's click, and a drag that starts on a card would end in one: so presses are told here. */
export function onPress(act: () => void): ButtonHTMLAttributes<HTMLButtonElement> {
  return {
    onPointerDown: ({ clientX, clientY, button }) => {
      pressedAt = button === 0 ? { x: clientX, y: clientY } : undefined;
    },
    onPointerUp: ({ clientX, clientY }) => {
      if (pressedAt && Math.hypot(clientX - pressedAt.x, clientY - pressedAt.y) < DRAG_DISTANCE) act();
      pressedAt = undefined;
    },
    // The keyboard's click has no count.
    onClick: ({ detail }) => detail === 0 && act(),
  };
}

function describe({ name, counts, size, tag, severity }: Card): string {
  const actions = counts.map(({ action, count }) => (size > 1 ? `${count} ` : "") + actionWord(action));
  return [visible(name), ...actions, tag, severity].filter(Boolean).join(", ");
}

function GroupFace({ card, isDim }: { card: Card; isDim: boolean }): ReactNode {
  return (
    <span className="flex min-w-0 flex-1 flex-col justify-center gap-1 px-2.5">
      <span className={`flex items-center gap-1 font-semibold leading-4 ${isDim ? "text-muted" : ""}`}>
        <span className="flex-1 truncate">
          <span className="font-normal text-[11px] text-muted">{visible(card.caption)} </span>
          {visible(card.title)}
        </span>
        <Icon name="plus" className="text-muted" />
      </span>
      <span className="flex h-4 flex-wrap gap-1 overflow-hidden">
        {card.counts.map(({ action, count }) => (
          <span
            key={action}
            data-tone={action}
            className="rounded-full bg-tone-soft px-1.5 font-semibold text-[10.5px] text-tone-ink leading-4"
          >
            <Glyph action={action} /> {formatCount(count)}
          </span>
        ))}
      </span>
    </span>
  );
}

function ResourceFace({ card, isDim }: { card: Card; isDim: boolean }): ReactNode {
  const isPale = isDim || card.tone === "no-op" || card.action === "no-op";
  return (
    <>
      <span
        className={`grid w-7 shrink-0 place-items-center font-bold text-[15px] ${isPale ? "bg-tone-soft text-tone-ink" : "bg-tone text-white"}`}
      >
        <Glyph action={card.action} />
      </span>
      <span className="flex min-w-0 flex-1 flex-col justify-center pr-1.5 pl-2">
        <span className="truncate text-[11px] text-muted leading-4">{visible(card.caption)}</span>
        <span className={`flex gap-1 leading-5 ${isDim ? "text-muted" : ""}`}>
          <span className="truncate font-semibold">{visible(card.title)}</span>
          {card.size > 1 && <span className="text-muted">×{formatCount(card.size)}</span>}
        </span>
      </span>
    </>
  );
}

interface CardProps {
  card: Card;
  shape: Rectangle;
  emphasis: Emphasis;
  activate(card: Card): void;
}

export const CardView = memo(function CardView({ card, shape, emphasis, activate }: CardProps): ReactNode {
  const isDim = emphasis === "dim";
  const isGroup = card.group !== undefined;
  const border = isGroup || card.tone === "no-op" ? "border-line-strong" : isDim ? "border-tone/45" : "border-tone";
  const frame = `absolute inset-0 rounded-[10px] border bg-surface ${border} ${card.isData ? "border-dashed" : ""}`;
  const ring = emphasis === "selected" ? "ring-[2.5px] ring-accent" : "";
  return (
    <button
      type="button"
      data-shape={card.id}
      data-tone={card.tone}
      aria-label={describe(card)}
      aria-current={emphasis === "selected"}
      aria-expanded={isGroup ? false : undefined}
      title={describe(card)}
      className="group absolute select-none rounded-[10px] text-left outline-offset-4"
      style={{ left: shape.x, top: shape.y, width: shape.width, height: shape.height }}
      {...onPress(() => activate(card))}
    >
      {card.size > 1 && <span className={`${frame} translate-1.5`} />}
      <span className={`${frame} ${ring} flex overflow-hidden shadow-xs group-hover:shadow-md`}>
        {isGroup ? <GroupFace card={card} isDim={isDim} /> : <ResourceFace card={card} isDim={isDim} />}
      </span>
      {card.tag && (
        <span
          className={`absolute -top-3 left-2 rounded-full px-2 font-semibold text-[10.5px] leading-4.25 ${isDim ? "bg-line text-muted" : "bg-ink text-surface"}`}
        >
          {card.tag}
        </span>
      )}
      {card.severity && (
        <span
          data-tone={card.severity}
          className="absolute -top-3 right-2.5 grid size-5 place-items-center rounded-full bg-tone text-white ring-2 ring-surface"
        >
          <Icon name={card.severity === "note" ? "info" : "warning"} className="size-3" />
        </span>
      )}
    </button>
  );
});
