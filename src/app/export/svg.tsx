import { FONT_SIZE, widthOf } from "../../query/graph/card-size.ts";
import { EdgeShape } from "../graph/draw/EdgeShape.tsx";
import { EDGE_LOOKS, stylesIn } from "../graph/draw/edge-styles.ts";
import { PictureShapes } from "../graph/draw/PictureShapes.tsx";
import { PAINT } from "../graph/draw/paint.ts";
import { captionOf, type Figure } from "./figure.ts";
import { markupOf } from "./markup.ts";

const MARGIN = 24;
/** The room for the caption above the graph, and for the legend below it. */
const BAND = 36;
const SAMPLE_WIDTH = 28;

export interface Svg {
  text: string;
  width: number;
  height: number;
}

/** The whole picture as the screen draws it, with no script, style sheet or outside resource. */
export function svgOf(figure: Figure): Svg {
  const { picture, placement } = figure;
  const caption = captionOf(figure);
  let legendWidth = 0;
  const legend = stylesIn(picture).map((style) => {
    const [x, y] = [legendWidth, placement.height + BAND - 8];
    legendWidth += SAMPLE_WIDTH + widthOf(EDGE_LOOKS[style].meaning, "caption") + 22;
    return (
      <g key={style}>
        <EdgeShape style={style} route={[x, x + SAMPLE_WIDTH].map((at) => ({ x: at, y }))} />
        <text x={x + SAMPLE_WIDTH + 6} y={y + 4}>
          {EDGE_LOOKS[style].meaning}
        </text>
      </g>
    );
  });
  const width = Math.ceil(Math.max(placement.width, legendWidth, widthOf(caption, "caption")) + 2 * MARGIN);
  const height = Math.ceil(placement.height + BAND * (legend.length > 0 ? 2 : 1) + 2 * MARGIN);
  const sheet = { x: -MARGIN, y: -MARGIN - BAND, width, height };
  const text = markupOf(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      {...{ width, height, fontSize: FONT_SIZE, fill: PAINT.muted }}
      viewBox={Object.values(sheet).join(" ")}
      fontFamily="Inter, Helvetica, Arial, sans-serif"
    >
      <title>{caption}</title>
      <rect {...sheet} fill={PAINT.surface} />
      <text y={12 - BAND}>{caption}</text>
      <PictureShapes picture={picture} placement={placement} light={figure.light} />
      {legend}
    </svg>,
  );
  return { text: `${text}\n`, width, height };
}
