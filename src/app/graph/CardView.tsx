import { type ButtonHTMLAttributes, memo, type ReactNode } from "react";
import { breakablePieces, faceOf } from "../../query/graph/card-size.ts";
import type { Card, Point, Rectangle } from "../../query/graph/picture.ts";
import { formatCount, visible } from "../../report/phrase.ts";
import { actionWord, Glyph } from "../ui/Action.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Breakable } from "../ui/PhraseView.tsx";

const DRAG_DISTANCE = 6;
const LINES = "wrap-anywhere line-clamp-4 shrink-0";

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

function describe({ name, caption, counts, size, tag, severity, cause }: Card): string {
  const actions = counts.map(({ action, count }) => (size > 1 ? `${count} ` : "") + actionWord(action));
  const about = cause ? [`Cause: ${name}`, caption, cause.change] : [name, ...actions, tag];
  return visible([...about, severity].filter(Boolean).join(", "));
}

function Text({ text }: { text: string }): ReactNode {
  return <Breakable pieces={breakablePieces(visible(text))} />;
}

interface FaceProps {
  card: Card;
  isDim: boolean;
  width: number;
}

function CauseFace({ card, width }: FaceProps): ReactNode {
  const { caption, title, group } = card;
  return (
    <span className="flex min-w-0 flex-1 flex-col justify-center bg-tone-faint px-2">
      <span className={`${LINES} font-medium text-tone-ink text-xs`}>
        <Text text={caption} />
      </span>
      <span className={`${LINES} font-semibold`}>
        <Text text={title} /> {group && <Icon name="plus" className="inline align-[-2px] text-muted" />}
      </span>
      <code className="shrink-0 whitespace-pre text-xs">{faceOf(card, width).change.map(visible).join("\n")}</code>
    </span>
  );
}

function GroupFace({ card, isDim }: FaceProps): ReactNode {
  return (
    <span className="flex min-w-0 flex-1 flex-col justify-center gap-0.75 px-2">
      <span className={`flex justify-between font-semibold ${isDim ? "text-muted" : ""}`}>
        <span className={`${LINES} flex-1`}>
          <Text text={card.name} />
        </span>
        <Icon name="plus" className="mt-px text-muted" />
      </span>
      <span className="flex flex-wrap gap-0.75">
        {card.counts.map(({ action, count }) => (
          <span
            key={action}
            data-tone={action}
            className="rounded-full bg-tone-soft px-1.25 font-semibold text-[11px] text-tone-ink"
          >
            <Glyph action={action} /> {formatCount(count)}
          </span>
        ))}
      </span>
    </span>
  );
}

function ResourceFace({ card, isDim }: FaceProps): ReactNode {
  const isPale = isDim || card.tone === "no-op" || card.action === "no-op";
  return (
    <>
      <span
        className={`grid w-5.5 shrink-0 place-items-center font-bold text-[15px] ${isPale ? "bg-tone-soft text-tone-ink" : "bg-tone text-white"}`}
      >
        <Glyph action={card.action} />
      </span>
      <span className="flex min-w-0 flex-1 flex-col justify-center pr-1 pl-1.5">
        <span className={`${LINES} text-muted text-xs`}>
          <Text text={card.caption} />
        </span>
        <span className={`${LINES} font-semibold ${isDim ? "text-muted" : ""}`}>
          <Text text={card.title} />
          {card.size > 1 && <span className="font-normal text-muted"> ×{formatCount(card.size)}</span>}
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
  const Face = card.cause ? CauseFace : isGroup ? GroupFace : ResourceFace;
  return (
    <button
      type="button"
      data-shape={card.id}
      data-tone={card.tone}
      aria-label={describe(card)}
      aria-current={emphasis === "selected"}
      aria-expanded={isGroup ? false : undefined}
      title={describe(card)}
      className="group absolute select-none rounded-[10px] text-left text-[13px] leading-4 outline-offset-4"
      style={{ left: shape.x, top: shape.y, width: shape.width, height: shape.height }}
      {...onPress(() => activate(card))}
    >
      {card.size > 1 && <span className={`${frame} translate-1`} />}
      <span className={`${frame} ${ring} flex overflow-hidden shadow-xs group-hover:shadow-md`}>
        <Face card={card} isDim={isDim} width={shape.width} />
      </span>
      {card.tag && (
        <span
          className={`absolute -top-3.25 left-2 whitespace-nowrap rounded-full px-2 font-semibold text-[11px] leading-4.25 ${isDim ? "bg-line text-muted" : "bg-ink text-surface"}`}
        >
          {card.tag}
        </span>
      )}
      {card.severity && (
        <span
          data-tone={card.severity}
          className="absolute -top-2.5 -right-1.5 grid size-4.5 place-items-center rounded-full bg-tone text-white ring-2 ring-surface"
        >
          <Icon name={card.severity === "note" ? "info" : "warning"} className="size-3!" />
        </span>
      )}
    </button>
  );
});
