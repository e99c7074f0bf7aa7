import { memo, type ReactNode } from "react";
import { glyphOf } from "../../../query/actions.ts";
import {
  BAND_WIDTH,
  CARD_PADDING,
  countLines,
  countText,
  cutTo,
  FONT_SIZE,
  type Font,
  indentOf,
  LINE_HEIGHTS,
  type Line,
  type Look,
  linesOf,
} from "../../../query/graph/card-size.ts";
import type { Card, Rectangle } from "../../../query/graph/picture.ts";
import { visible } from "../../../report/phrase.ts";
import { actionWord } from "../../ui/Action.tsx";
import { KindIcon } from "./icons.tsx";
import { MONOSPACE, PAINT } from "./paint.ts";

/** `dim` is beside the selection's chain, and `faded` beside the path under the pointer. */
export type Emphasis = "selected" | "normal" | "dim" | "faded";

const RADIUS = 7;
/** From further away, a card has too little room for a name. */
export const LEAST_SCALE_FOR_NAMES = 0.5;

const FONTS: Record<Font, { fill: string; fontWeight?: number; fontFamily?: string }> = {
  caption: { fill: PAINT.muted },
  title: { fill: PAINT.ink, fontWeight: 600 },
  code: { fill: PAINT.ink, fontFamily: MONOSPACE },
  tag: { fill: PAINT.toneInk, fontWeight: 600 },
};

function describe({ name, caption, counts, size, tag, severity, cause, notes = [] }: Card): string {
  const actions = counts.map(({ action, count }) => (size > 1 ? `${count} ` : "") + actionWord(action));
  const about = cause ? [`Cause: ${name}`, caption, cause.change] : [name, ...actions, tag];
  return visible([...about, ...notes.map(({ text }) => text), severity].filter(Boolean).join(", "));
}

interface FaceProps {
  card: Card;
  width: number;
  height: number;
  look: Look;
  isDim: boolean;
}

/** The lines that the card has room for, or else its one most telling word. */
function Face({ card, width, height, look, isDim }: FaceProps): ReactNode {
  const [all, counts, x] = [linesOf(card, width, look), countLines(card, width), indentOf(card)];
  const pitch = Math.min(LINE_HEIGHTS[look], height / (all.length + counts.length));
  const isWhole = pitch >= 12;
  const lines: Line[] = isWhole ? all : [{ text: cutTo(card.short, width - x - 2, "title"), font: "title" }];
  const rows = isWhole ? lines.length + counts.length : 1;
  // A group's counts stand under its name.
  const names = isWhole && counts.length > 0 ? lines.findLastIndex(({ font }) => font === "title") + 1 : lines.length;
  const baseline = (row: number): number => Math.round(height / 2 + (row - (rows - 1) / 2) * pitch + 4.2);
  return (
    <>
      {lines.map(({ text, font }, row) => (
        <text
          // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity beyond its position
          key={row}
          x={x}
          y={baseline(row < names ? row : row + counts.length)}
          data-tone={font === "tag" && card.isAlarm ? "danger" : undefined}
          {...FONTS[font]}
          {...(isDim && font === "title" && FONTS.caption)}
        >
          {visible(text)}
        </text>
      ))}
      {(isWhole ? counts : []).map((line, row) => (
        <text key={line[0]?.action} x={x} y={baseline(names + row)} fontWeight={600}>
          {line.map(({ action, count }, at) => (
            <tspan key={action} data-tone={action} dx={at > 0 ? CARD_PADDING : 0} fill={PAINT.toneInk}>
              {cutTo(countText({ action, count }, card), width - x - 1, "title")}
            </tspan>
          ))}
        </text>
      ))}
    </>
  );
}

/** The kind of resource above its action. */
function Band({
  card,
  height,
  isDim,
  scale,
}: Pick<FaceProps, "card" | "height" | "isDim"> & { scale: number }): ReactNode {
  const { kind = "other", action, tone, isGroup } = card;
  const [x, y] = [BAND_WIDTH / 2 + 0.5, height / 2];
  if (isGroup) return <KindIcon kind={kind} x={x + 3} y={y} colour={PAINT.muted} />;
  const isPale = isDim || tone === "no-op" || action === "no-op";
  const colour = isPale ? PAINT.toneInk : "#fff";
  const corner = `a${RADIUS} ${RADIUS} 0 0 0`;
  const outline = `M${BAND_WIDTH} 0H${RADIUS}${corner} ${-RADIUS} ${RADIUS}V${height - RADIUS}${corner} ${RADIUS} ${RADIUS}H${BAND_WIDTH}z`;
  return (
    <>
      <path d={outline} fill={PAINT.tone} fillOpacity={isPale ? 0.16 : 1} />
      <KindIcon kind={kind} x={x} y={action === "no-op" ? y : y - 7} colour={colour} />
      {action !== "no-op" && (
        <text
          x={x}
          y={y + 12.5}
          fill={colour}
          fontSize={Math.max(13, FONT_SIZE / scale)}
          fontWeight={700}
          textAnchor="middle"
        >
          {glyphOf(action)}
        </text>
      )}
    </>
  );
}

function Badge({ severity, x }: { severity: string; x: number }): ReactNode {
  return (
    <g data-tone={severity} transform={`translate(${x} 0)`}>
      <circle r={7.5} fill={PAINT.tone} stroke={PAINT.surface} strokeWidth={1.5} />
      <path
        d={severity === "note" ? "M0 -3.4v.01M0 -.5v4" : "M0 -3.5v4M0 3.4v.01"}
        stroke="#fff"
        strokeWidth={1.9}
        strokeLinecap="round"
      />
    </g>
  );
}

interface CardProps extends Rectangle {
  card: Card;
  look: Look;
  emphasis: Emphasis;
  /** Below 1, the picture is seen from afar, and its text grows to keep its size on screen. */
  scale: number;
}

export const CardShape = memo(function CardShape(props: CardProps): ReactNode {
  const { card, x, y, width, height, look, emphasis, scale } = props;
  const isDim = emphasis === "dim";
  const isPlain = card.isGroup || card.tone === "no-op";
  const frame = {
    ...{ width, height, rx: RADIUS, fill: PAINT.surface },
    stroke: isPlain ? PAINT.line : PAINT.tone,
    strokeOpacity: isDim && !isPlain ? 0.5 : undefined,
    strokeDasharray: card.isDashed ? "4 3" : undefined,
  };
  const hasNames = scale >= LEAST_SCALE_FOR_NAMES;
  const face = { card, look, isDim, width: width * scale, height: height * scale };
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button
    <g
      role="button"
      tabIndex={0}
      className="shape"
      data-shape={card.id}
      data-tone={card.tone}
      aria-label={describe(card)}
      aria-current={emphasis === "selected"}
      aria-expanded={card.group === undefined ? undefined : false}
      transform={`translate(${x} ${y})`}
      opacity={emphasis === "faded" ? 0.3 : undefined}
    >
      <title>{describe(card)}</title>
      {card.size > 1 && <rect {...frame} x={3} y={3} />}
      <rect {...frame} data-frame />
      {(card.cause || !hasNames) && (
        <rect width={width} height={height} rx={RADIUS} fill={PAINT.tone} fillOpacity={hasNames ? 0.1 : 0.45} />
      )}
      {card.kind && hasNames && <Band card={card} height={height} isDim={isDim} scale={scale} />}
      {hasNames && (
        <g transform={scale < 1 ? `translate(${indentOf(card) * (1 - 1 / scale)} 0) scale(${1 / scale})` : undefined}>
          <Face {...face} width={face.width + indentOf(card) * (1 - scale)} />
        </g>
      )}
      {emphasis === "selected" && (
        <rect
          {...{ x: -1.5, y: -1.5, width: width + 3, height: height + 3, rx: RADIUS + 1.5 }}
          {...{ fill: "none", stroke: PAINT.accent, strokeWidth: 2.5 / scale }}
        />
      )}
      {card.severity && <Badge severity={card.severity} x={width - 3} />}
    </g>
  );
});
