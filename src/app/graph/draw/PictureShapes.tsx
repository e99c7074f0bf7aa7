import { memo, type ReactNode } from "react";
import { groupBy } from "../../../model/collections.ts";
import { cutTo, FONT_SIZE, widthOf } from "../../../query/graph/card-size.ts";
import { BOX_TITLE_HEIGHT } from "../../../query/graph/layout/index.ts";
import type { Box, Card, Edge, Light, Picture, Placement, Rectangle } from "../../../query/graph/picture.ts";
import { visible } from "../../../report/phrase.ts";
import { CardShape, type Emphasis, LEAST_SCALE_FOR_NAMES } from "./CardShape.tsx";
import { EdgeShape, pathOf } from "./EdgeShape.tsx";
import { placeLabels } from "./labels.ts";
import { MONOSPACE, PAINT } from "./paint.ts";

/*
 * The one drawing of a picture, for the screen and for an export. It has no hooks and no handlers: an export writes it
 * out as text, and the pane finds what was pressed by `data-shape` and `data-edge`.
 */

export interface PictureProps {
  picture: Picture;
  placement: Placement;
  light?: Light;
  /** The ids of the cards and edges on the path under the pointer. */
  path?: ReadonlySet<string>;
  /** Below 1, the picture is seen from afar. */
  scale?: number;
  /** Its edges can be pressed. */
  isLive?: boolean;
}

/** The id of the card, box or edge that an event is on. */
export function idAt({ target }: { target: EventTarget }): string | undefined {
  const { shape, edge } = (target as Element).closest<SVGElement>("[data-shape],[data-edge]")?.dataset ?? {};
  return shape ?? edge;
}

function BoxTitle({ box, shape, scale }: { box: Box; shape: Rectangle; scale: number }): ReactNode {
  const room = shape.width * scale - 28;
  const name = widthOf(box.title, "title") > room ? box.title.replace(/^module\./, "") : box.title;
  const text = cutTo(name, room, "title");
  // From afar the title outgrows its strip, and rises above it.
  const y = shape.y + BOX_TITLE_HEIGHT - 3 - (BOX_TITLE_HEIGHT - 5) / scale;
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button
    <g
      role="button"
      tabIndex={0}
      className="shape"
      data-shape={box.id}
      aria-expanded
      aria-label={visible(box.title)}
      transform={`translate(${shape.x + 3} ${y}) scale(${1 / scale})`}
    >
      <title>{`Fold ${visible(box.title)}`}</title>
      <rect width={widthOf(text, "title") + 20} height={18} rx={5} fill={PAINT.surface} fillOpacity={0.85} />
      <path d="m5 7.5 3.5 3.5L12 7.5" fill="none" stroke={PAINT.muted} strokeWidth={1.4} strokeLinecap="round" />
      <text x={17} y={13.5} fill={PAINT.muted} fontWeight={600}>
        {visible(text)}
      </text>
    </g>
  );
}

function emphasisOf({ id }: Card, { picture, light, path }: PictureProps): Emphasis {
  if (path && !path.has(id)) return "faded";
  if (light?.selected.includes(id)) return "selected";
  return path || picture.undimmed || !light?.edges.length || light.cards.includes(id) ? "normal" : "dim";
}

export const PictureShapes = memo(function PictureShapes(props: PictureProps): ReactNode {
  const { picture, placement, light, path, scale = 1, isLive } = props;
  const { shapes, routes, look } = placement;
  const shapeOf = ({ id }: Card | Box): Rectangle => shapes[id] as Rectangle;
  const chain = new Map(light?.edges.map(({ id, label }) => [id, label]));
  const byLight = groupBy(picture.edges, ({ id }) => (path ?? chain).has(id));
  const [lit = [], unlit = []] = [byLight.get(true), byLight.get(false)];
  const endOf = ({ id }: Edge): string => JSON.stringify(routes[id]?.at(-1));
  const ends = groupBy(picture.edges, endOf);
  const edgeShapes = (edges: Edge[], isLit: boolean): ReactNode =>
    edges.map((edge) => (
      <EdgeShape
        key={edge.id}
        route={routes[edge.id] ?? []}
        style={edge.style}
        isLit={isLit}
        joins={ends.get(endOf(edge))?.length !== 1}
      />
    ));
  const labelled = [
    ...lit.map((edge) => (path ? edge : { ...edge, label: chain.get(edge.id) })),
    ...(picture.labelled && !path ? picture.edges : []),
  ];
  // Tab then runs from cause to effect.
  const cards = picture.cards.toSorted((a, b) => shapeOf(a).x - shapeOf(b).x || shapeOf(a).y - shapeOf(b).y);
  return (
    <g fontSize={FONT_SIZE}>
      {picture.boxes.map((box) => (
        <rect key={box.id} {...shapeOf(box)} rx={10} fill={PAINT.surface} fillOpacity={0.65} stroke={PAINT.line} />
      ))}
      <g opacity={path ? 0.15 : lit.length > 0 && !picture.undimmed ? 0.75 : undefined}>{edgeShapes(unlit, false)}</g>
      <g data-lit={lit.length}>{edgeShapes(lit, true)}</g>
      {isLive && (
        <g fill="none" strokeWidth={8} pointerEvents="stroke" className="cursor-pointer">
          {picture.edges.map(({ id }) => (
            <path key={id} data-edge={id} d={pathOf(routes[id] ?? [])} />
          ))}
        </g>
      )}
      {scale >= LEAST_SCALE_FOR_NAMES / 2 &&
        picture.boxes.map((box) => <BoxTitle key={box.id} box={box} shape={shapeOf(box)} scale={scale} />)}
      {cards.map((card) => (
        <CardShape key={card.id} {...{ card, look, scale }} {...shapeOf(card)} emphasis={emphasisOf(card, props)} />
      ))}
      {placeLabels(scale < 1 ? [] : labelled, picture, placement).map(({ id, text, ...place }) => (
        <g key={id} pointerEvents="none">
          <rect {...place} rx={4} fill={PAINT.surface} stroke={PAINT.line} strokeWidth={0.75} />
          <text
            {...{ x: place.x + place.width / 2, y: place.y + 11.5, fill: PAINT.ink }}
            fontFamily={MONOSPACE}
            textAnchor="middle"
          >
            {visible(text)}
          </text>
        </g>
      ))}
    </g>
  );
});
